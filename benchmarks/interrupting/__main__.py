"""`python -m benchmarks.interrupting --help`. Linux only."""

import click

from benchmarks.interrupting.daemon import daemon
from benchmarks.interrupting.simulated import heard, itself
from benchmarks.interrupting.slow import slow

click.Group(commands=[heard, itself, daemon, slow])()
