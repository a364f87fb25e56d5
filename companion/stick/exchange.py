"""What is done with one stick, or with any folder: first it is read, and then perhaps written."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.problem import Problem
from companion.prose import plain
from companion.settings import Settings
from companion.shelf import Shelf
from companion.stick import files, replies
from companion.stick.shelving import Shelving
from companion.stick.writing import Writing
from companion.store import Store

DOCTORS_REPORT, FILES_CHECKED = "Doctor's report.txt", "Files checked.txt"
# A board writes this file to its own drive each time that it starts.
BOOT_OUT, CIRCUITPYTHON = "boot_out.txt", b"Adafruit CircuitPython"


@dataclass(frozen=True)
class Outcome:
    said: str
    went_well: bool = False
    fault: str = ""  # for the fault log, so it names no file and no story
    shelving: Shelving | None = None  # if the stick could be read


def take_in(stick: Path, settings: Settings) -> Outcome:
    """Shelve its table files, and write nothing to it."""
    if _is_a_board(stick):
        return Outcome(replies.A_BOARD)
    shelving = Shelving(stick, Shelf(settings.data_dir))
    try:
        shelving.take_all()
    except OSError as fault:
        raise Problem(f"I can't read {plain(str(stick))}: {fault.strerror}.") from fault
    went_well = not (shelving.faulty or shelving.is_incomplete)
    return Outcome(" ".join(replies.shelved(shelving)), went_well, shelving=shelving)


def write_out(
    shelving: Shelving, settings: Settings, store: Store | None, report: str, *, every_game: bool
) -> Outcome:
    """Write our folder, and the notes of mistakes. `report` is the doctor's."""
    writing = Writing(shelving.stick, settings, every_game)
    checked = "\n".join(replies.in_full(shelving)) or "No table file was found."
    noted = shelving.write_notes()
    writing.write_all(store, {DOCTORS_REPORT: report, FILES_CHECKED: f"{checked}\n"})
    return Outcome(
        " ".join(
            [*replies.written(writing), *replies.noted(shelving, noted), replies.CAN_COME_OUT]
        ),
        went_well=not (writing.fault or writing.unreadable),
        fault=(writing.fault and writing.fault.strerror) or "",
    )


def check_folder(name: str, settings: Settings) -> Path:
    """The folder that somebody has named in place of a stick."""
    if not settings.usb_sticks:
        raise Problem(replies.TURNED_OFF)
    if not name:
        raise Problem("Give the name of a folder after /stick.")
    if not os.path.isdir(name):  # noqa: PTH112  (Path.is_dir raises for a name that is too long)
        raise Problem(f"There is no folder {plain(name)}.")
    return Path(name)


def _is_a_board(drive: Path) -> bool:
    """A dice reader may be one, and it restarts whenever its drive is written to."""
    with suppress(OSError):
        return files.read(drive / BOOT_OUT, len(CIRCUITPYTHON)) == CIRCUITPYTHON
    return False
