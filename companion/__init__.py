"""The daemon that joins the rules to the hardware, and its command line."""

import sys

from companion.old_paths import OldPaths

sys.meta_path.insert(0, OldPaths())
