"""The sound outputs that the table chose by ear. Each is a file, so the doctor can read it."""

import logging
from pathlib import Path

from companion.settings import Settings
from companion.store.files import drafted
from drivers.sound_ranking import Kind

log = logging.getLogger(__name__)


def recall(folder: Path, kind: Kind = "speaker") -> str:
    try:
        return (folder / kind).read_text("utf-8", "replace").strip()
    except OSError:
        return ""


def remember(folder: Path, output: str, kind: Kind = "speaker") -> None:
    try:
        with drafted(folder / kind) as draft:
            draft.write_text(f"{output}\n", "utf-8")
    except OSError as error:
        log.warning("The %s could not be remembered: %s", kind, error.strerror)


def earpiece(settings: Settings) -> str:
    """The name of its output, if there is one."""
    return settings.earpiece.name.strip() or recall(settings.data_dir, "earpiece")
