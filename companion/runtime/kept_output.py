"""The sound output that the table said it could hear. It is a file, so the doctor can read it."""

import logging
from pathlib import Path

from companion.store.files import drafted

FILE = "speaker"  # in the data folder

log = logging.getLogger(__name__)


def recall(folder: Path) -> str:
    try:
        return (folder / FILE).read_text("utf-8", "replace").strip()
    except OSError:
        return ""


def remember(folder: Path, output: str) -> None:
    try:
        with drafted(folder / FILE) as draft:
            draft.write_text(f"{output}\n", "utf-8")
    except OSError as error:
        log.warning("The speaker could not be remembered: %s", error.strerror)
