"""A count of saved entries, kept beside the database: SQLite never says that its log lost any."""

from contextlib import suppress
from pathlib import Path

from companion.store.files import drafted

_STOPPED = b"stopped"


class Tally:
    """It is written after the database and may lag behind it, but never runs ahead."""

    def __init__(self, database: Path) -> None:
        self._path = database.with_suffix(".tally")

    @property
    def stopped(self) -> bool:
        """Whether the last daemon stopped cleanly, and so left no log to lose."""
        return _STOPPED in self._read()

    @property
    def entries(self) -> int:
        return next((int(word) for word in self._read() if word.isdigit()), 0)

    def begin(self, entries: int) -> None:
        self._replace(_padded(entries))

    def update(self, entries: int) -> None:
        # In place and with no sync, so that the table does not wait for the disk twice.
        with suppress(OSError), self._path.open("rb+") as file:
            file.write(_padded(entries))
            file.truncate()

    def stop(self) -> None:
        self._replace(_padded(self.entries) + _STOPPED)

    def _read(self) -> list[bytes]:
        try:
            with self._path.open("rb") as file:
                return file.read(len(_padded(0) + _STOPPED)).split()
        except OSError:
            return []

    def _replace(self, content: bytes) -> None:
        with suppress(OSError), drafted(self._path) as draft:
            draft.write_bytes(content)


def _padded(entries: int) -> bytes:
    return b"%12d\n" % entries
