"""What can go wrong with storage, and how the table is told."""

import errno
import sqlite3
from collections.abc import Callable


class Damaged(Exception):
    """The file is not what was written."""


class Newer(Exception):
    """The file is in a format that a later version wrote."""


class Taken(Exception):
    """Another daemon has the folder."""


# UnicodeDecodeError is how sqlite3 fails when a damaged schema is quoted in an error message.
FAULTS = (OSError, sqlite3.Error, UnicodeDecodeError, Damaged, Newer, Taken)

_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # our SQL is fixed, so the tables are not ours
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
}


def is_damage(fault: Exception) -> bool:
    if isinstance(fault, sqlite3.OperationalError) and sqlite_code(fault) is None:
        return True  # text that is not UTF-8
    return isinstance(fault, Damaged | UnicodeDecodeError) or sqlite_code(fault) in _DAMAGE


def sqlite_code(fault: Exception) -> int | None:
    extended: int | None = getattr(fault, "sqlite_errorcode", None)
    return None if extended is None else extended & 0xFF


def cause(fault: Exception) -> str:
    code, number = sqlite_code(fault), getattr(fault, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "the disk is full"
    if code == sqlite3.SQLITE_READONLY or number == errno.EROFS:
        return "the disk is read-only"
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) or isinstance(fault, Taken):
        return "another program is using the saved games"
    if isinstance(fault, PermissionError):
        return "I'm not allowed into the games folder"
    if is_damage(fault):
        return "the saved games are damaged"
    return "the disk is full or faulty"


class Alarm:
    """Tells the table once when saving stops, and once when all of it has caught up."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._stuck: set[object] = set()

    @property
    def raised(self) -> bool:
        return bool(self._stuck)

    def is_about(self, part: object) -> bool:
        return part in self._stuck

    def failed(self, part: object, fault: Exception) -> None:
        known = self.raised
        self._stuck.add(part)
        if not known:
            self._report(f"I can't save, because {cause(fault)}; play on, and leave me plugged in.")

    def caught_up(self, part: object) -> None:
        if part in self._stuck:
            self._stuck.remove(part)
            if not self._stuck:
                self._report("I can save again, and have caught up.")
