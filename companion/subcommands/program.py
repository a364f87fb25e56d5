"""How any command ends when it cannot go on: with one sentence, and no traceback."""

import sys
from contextlib import suppress
from typing import Any

import click

from companion.problem import Problem


class Program(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """What the system refuses, such as room for the output, gets a sentence too."""
        try:
            try:
                return super().main(*args, **options)
            finally:
                _flush()
        except BrokenPipeError:
            sys.exit(1)
        except OSError as error:
            cause = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
            click.ClickException(f"I couldn't finish: {cause or error}.").show()
        except (MemoryError, RuntimeError) as error:
            if isinstance(error, RuntimeError) and str(error) != "can't start new thread":
                raise
            click.ClickException("I couldn't finish: there is too little memory.").show()
        sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from problem


def _flush() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits, and complain
        raise
