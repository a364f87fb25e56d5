"""The store that the daemon and the command line use."""

import errno
import logging
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from companion.problem import Problem
from companion.store.backlog import Backlog, HeldGame
from companion.store.backups import Backups
from companion.store.clips import CLIPS, Clips
from companion.store.database import GamesFile
from companion.store.erasures import ERASED, Erasures
from companion.store.faults import FAULTS, Alarm, Newer, Taken, cause, is_damage, sqlite_code
from companion.store.folder import DATABASE, Folder
from companion.store.records import BOX, Entry, Pages, SavedGame, Title

# Each try at a disk that refuses holds the table up. The next comes after this long, or later
# if trying would otherwise take more than this share of the time.
RETRY_SECONDS = 3
RETRY_SHARE = 0.1

_NEVER_A_FOLDER = (errno.ENOTDIR, errno.ENAMETOOLONG, errno.ELOOP)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    """What a daemon has in memory, for another process to read the games as the table has them."""

    folder: Path
    database: Path | None
    games: Backlog
    clips: Mapping[str, bytes]  # those that the disk has refused


class Store:
    """Writes never raise: what the disk refuses waits in memory, where reads see it."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path = path
        self._alarm = Alarm(report)
        self._backlog = Backlog()
        self._folder: Folder | None = None  # a view has none
        self._file: GamesFile | None = None
        self._retry_at = float("-inf")
        self.clips = Clips(path / CLIPS, self._alarm)
        self.erasures = Erasures(path / ERASED)

    @classmethod
    def open(cls, folder: Path, report: Callable[[str], None]) -> Self:
        """Take the folder for a daemon. `report` is given sentences to say about faults."""
        _require_folder(folder)
        store = cls(folder, report)
        store._folder = Folder(folder, report)
        try:
            store._folder.claim()
        except Taken:
            raise Problem(f"Another companion is already using {folder}.") from None
        except OSError:
            pass  # catching up meets the same fault, and reports it
        store.clips.take_stock()
        store._catch_up()
        if not store._file:
            store._read_meanwhile(store._folder)
        return store

    @classmethod
    def read(cls, folder: Path) -> Self:
        """The games as they are at this moment, whether or not a daemon is running."""
        _require_folder(folder)
        store = cls(folder, lambda _: None)
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            try:
                if backup := Backups(folder / DATABASE).overtaking():
                    log.warning("The saved games are damaged, so this is from the latest backup.")
                store._file = GamesFile.for_reading(backup or folder / DATABASE)
                store._file.check()
                store._backlog.match(store._file, to_play=False)
            except FileNotFoundError:
                pass
            except Newer:
                raise Problem(
                    f"The games in {folder} were saved by a newer version; upgrade to read them."
                ) from None
            except FAULTS as fault:
                remedy = "; playing restores the latest backup" if is_damage(fault) else ""
                raise Problem(f"I can't read {folder}, because {cause(fault)}{remedy}.") from None
            on_failure.pop_all()
        return store

    @classmethod
    def as_of(cls, snapshot: Snapshot) -> Self:
        """The game in play can be read whatever has become of the disk."""
        store = cls(snapshot.folder, lambda _: None)
        store._backlog = snapshot.games
        store.clips = Clips(snapshot.folder / CLIPS, store._alarm, snapshot.clips)
        if snapshot.database:
            with suppress(*FAULTS):
                store._file = GamesFile.for_reading(snapshot.database)
        return store

    def snapshot(self) -> Snapshot:
        database = self._file.path if self._file else None
        return Snapshot(self._path, database, self._backlog.copy(), self.clips.unsaved())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if folder := self._folder:
            self.clips.catch_up()
            self._catch_up(folder.backups.finish)
            folder.close()
            if not self.saving:
                log.error("Stopping with play that could not be saved.")
        if self._file:
            self._file.close()
        self._folder = self._file = None

    @property
    def saving(self) -> bool:
        return self._folder is not None and not self._alarm.raised

    def games(self) -> list[SavedGame]:
        return [
            SavedGame(game_id, held.title.game, held.title.started, held.length, held.title.key)
            for game_id, held in self._backlog.games.items()
            if game_id != BOX
        ]

    def current(self) -> int | None:
        return self._backlog.current

    def entries(self, game_id: int) -> list[Entry]:
        """Raises Problem if the game is not in play and the disk will not give it up."""
        return list(self.each_entry(game_id))

    def each_entry(self, game_id: int) -> Iterator[Entry]:
        if file := self._only_on_file(game_id):
            with _reading():
                yield from file.entries(self.key(game_id))
        else:
            yield from list(self._pages(game_id).entries)

    def notes(self, game_id: int) -> dict[str, str]:
        if file := self._only_on_file(game_id):
            with _reading():
                return file.notes(self.key(game_id))
        return dict(self._pages(game_id).notes)

    def length(self, game_id: int) -> int:
        """How many entries the game has."""
        return self._backlog.games[game_id].length

    def key(self, game_id: int) -> str:
        return self._backlog.games[game_id].title.key

    def entries_kept_apart(self) -> Iterator[Entry]:
        """Those in the folder's other databases. Raises Problem if one cannot be read."""
        for path in self._folder.other_databases() if self._folder else ():
            try:
                with closing(GamesFile.for_reading(path)) as file:
                    for title in file.titles():
                        yield from file.pages(title.key).entries
            except FAULTS as fault:
                raise Problem(f"I can't read {path.name}.") from fault

    def start(self, game: str, first: Entry) -> int:
        game_id = self._backlog.add(HeldGame(Title.new(game), whole=Pages()))
        self._backlog.current = game_id
        self.save(game_id, first)
        return game_id

    def make_current(self, game_id: int) -> None:
        if game_id != BOX and self._in_play(game_id):
            self._backlog.current = game_id
            self._write()

    def save(self, game_id: int, entry: Entry | None, notes: Mapping[str, str] = {}) -> None:
        """Add an entry and overwrite notes, together, and durably if the disk allows."""
        if held := self._in_play(game_id):
            held.add(Pages([entry] if entry else [], dict(notes)))
            self._write()

    def tend(self, now: float) -> None:
        """Retry the backlog and keep the backups rolling. Call it about once a second."""
        if (folder := self._folder) and now >= self._retry_at:
            began = time.monotonic()
            self.clips.catch_up()  # first, so that no saved action lacks its words
            self._catch_up(lambda: folder.backups.tend(now))
            if not self.saving:
                self._retry_at = now + max(RETRY_SECONDS, (time.monotonic() - began) / RETRY_SHARE)

    def _in_play(self, game_id: int) -> HeldGame | None:
        """The game, with all of it in memory from now on if it can be read."""
        if (held := self._backlog.games.get(game_id)) and not held.whole:
            with suppress(Problem):
                held.whole = self._pages(game_id)
        if game_id not in self._backlog.games:
            log.error("There is no saved game %s.", game_id)
        return self._backlog.games.get(game_id)

    def _only_on_file(self, game_id: int) -> GamesFile | None:
        """The file, if this is a view with none of the game in memory. It then keeps none."""
        held = self._backlog.games.get(game_id)
        return self._file if held and not (self._folder or held.whole or held.backlog) else None

    def _pages(self, game_id: int, *, may_mend: bool = True) -> Pages:
        if not (held := self._backlog.games.get(game_id)):
            return Pages()
        if held.whole:
            return held.whole
        if not self._file:
            if held.saved:
                raise Problem("I can't read that game just now.")
            return Pages()
        try:
            return held.read(self._file)
        except FAULTS as fault:
            if not (may_mend and self._folder and is_damage(fault)):
                raise Problem(f"I can't read that game, because {cause(fault)}.") from None
        self._folder.condemn()
        self._catch_up()
        return self._pages(game_id, may_mend=False)

    def _write(self) -> None:
        # Once a write has failed, trying again is left to `tend`, so that commands stay quick.
        if not self._alarm.is_about(self):
            self._catch_up()

    def _catch_up(self, then: Callable[[], None] = lambda: None) -> None:
        """Write the backlog, replacing the file if it turns out to be damaged."""
        if not (folder := self._folder):
            return
        for last_try in (False, True):
            try:
                file = self._writable(folder)
                if self._backlog.write(file):
                    folder.backups.stale = True
                    folder.tally.update(self._backlog.saved)
                then()
            except FAULTS as fault:
                if is_damage(fault):
                    folder.condemn()
                    if not last_try:
                        continue
                elif sqlite_code(fault) == sqlite3.SQLITE_READONLY:
                    folder.close_file()  # it would stay read-only after the disk was mended
                    self._read_meanwhile(folder)
                self._alarm.failed(self, fault)
            else:
                self._alarm.caught_up(self)
            return

    def _writable(self, folder: Folder) -> GamesFile:
        folder.claim()
        if folder.is_open() and self._file:
            return self._file
        folder.prove_writable()
        if self._file and not folder.has(self._file):
            self._file.close()
        self._file = None
        try:
            file = folder.open(self._backlog.lengths_in_memory())
        except FAULTS:
            self._read_meanwhile(folder)
            raise
        self._backlog.match(file)
        self._file = file
        return file

    def _read_meanwhile(self, folder: Folder) -> None:
        if self._file:
            self._file.close()
        self._file = folder.peek()
        with suppress(*FAULTS):
            if self._file:
                self._backlog.match(self._file)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        raise Problem(f"I can't read that game, because {cause(fault)}.") from None


def _require_folder(path: Path) -> None:
    """Refuse a path that is not a folder and could not be made one on any disk."""
    try:
        possible = stat.S_ISDIR(path.stat().st_mode)
    except OSError as fault:
        possible = fault.errno not in _NEVER_A_FOLDER
    except ValueError:
        possible = False
    if not possible:
        raise Problem(f"Games can't be kept in {path}: it is not a folder.")
