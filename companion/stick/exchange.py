"""All that is done with one stick, or with any folder."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from companion.dialogue.shelf import Shelf
from companion.problem import Problem
from companion.prose import plain
from companion.settings import Settings
from companion.stick import wording
from companion.stick.shelving import Shelving
from companion.stick.writing import Writing
from companion.store import Store

DOCTORS_REPORT, FILES_CHECKED = "Doctor's report.txt", "Files checked.txt"


@dataclass(frozen=True)
class Outcome:
    said: str
    went_well: bool = False
    fault: str = ""  # for the fault log, so it names no file and no story
    mistakes: tuple[str, ...] = ()  # in the table files, in full


def exchange(stick: Path, settings: Settings, report: str) -> Outcome:
    """Shelve its table files, and write our folder. `report` is the doctor's."""
    shelving, writing = Shelving(stick, Shelf(settings.data_dir)), Writing(stick, settings)
    try:
        shelving.take_all()
    except OSError as fault:
        raise Problem(f"I can't read {plain(str(stick))}: {fault.strerror}.") from fault
    checked = "\n".join(wording.in_full(shelving)) or "No table file was found."
    trouble = []
    with ExitStack() as stack:
        try:
            store = stack.enter_context(Store.read(settings.data_dir))
        except Problem as problem:
            store, trouble = None, [str(problem)]
        writing.write_all(store, {DOCTORS_REPORT: report, FILES_CHECKED: f"{checked}\n"})
    news = [*wording.shelved(shelving), *wording.written(writing), *trouble]
    faults = shelving.faulty, shelving.is_incomplete, writing.fault, writing.unreadable, trouble
    return Outcome(
        " ".join([*news, wording.CAN_COME_OUT]),
        went_well=not any(faults),
        fault=(writing.fault and writing.fault.strerror) or "",
        mistakes=tuple(mistake for faulty in shelving.faulty for mistake in faulty.mistakes),
    )


def check_folder(name: str, settings: Settings) -> Path:
    """The folder that somebody has named in place of a stick."""
    if not settings.usb_sticks:
        raise Problem(wording.TURNED_OFF)
    if not name:
        raise Problem("Give the name of a folder after /stick.")
    if not os.path.isdir(name):  # noqa: PTH112  (Path.is_dir raises for a name that is too long)
        raise Problem(f"There is no folder {plain(name)}.")
    return Path(name)
