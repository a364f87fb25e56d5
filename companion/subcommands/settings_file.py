"""Which settings file a command is using."""

import os
from pathlib import Path

from companion.settings import default_settings_file


def settings_file(config: Path | None) -> Path:
    """The one that `load_settings` reads, or would if it existed."""
    return config or Path(os.environ.get("COMPANION_CONFIG") or default_settings_file())
