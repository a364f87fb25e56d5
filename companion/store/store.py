"""The store that the daemon and the command line use."""

import errno
import sqlite3
import uuid
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from companion.problem import Problem
from companion.store.clips import Clips
from companion.store.database import GamesFile
from companion.store.faults import FAULTS, Alarm, Newer, Taken, cause, is_damage, sqlite_code
from companion.store.folder import DATABASE, Folder
from companion.store.records import BOX, Entry, Pages, SavedGame, Title
from companion.store.shelf import Book, Shelf

_NEVER_A_FOLDER = (errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG, errno.ELOOP)


class Store:
    """Writes never raise: what the disk refuses waits in memory, where reads see it."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._alarm = Alarm(report)
        self._shelf = Shelf()
        self._folder: Folder | None = None  # a view has none
        self._file: GamesFile | None = None
        self.clips = Clips(path / "clips", self._alarm)

    @classmethod
    def open(cls, folder: Path, report: Callable[[str], None]) -> Self:
        """Take the folder for a daemon. `report` is given sentences to say about faults."""
        store = cls(folder, report)
        store._folder = Folder(folder, report)
        try:
            store._folder.claim()
        except Taken:
            raise Problem(f"Another companion is already using {folder}.") from None
        except OSError as fault:
            if fault.errno in _NEVER_A_FOLDER:
                raise Problem(f"I can't keep games in {folder}: it is not a folder.") from None
        store._catch_up()
        if not store._file:
            store._read_meanwhile(store._folder)
        return store

    @classmethod
    def read(cls, folder: Path) -> Self:
        """The games as they are at this moment, whether or not a daemon is running."""
        store = cls(folder, lambda _: None)
        with ExitStack() as on_failure:
            on_failure.callback(store.close)
            try:
                store._file = GamesFile.for_reading(folder / DATABASE)
                store._file.check()
                store._shelf.match(store._file)
            except FileNotFoundError:
                pass
            except NotADirectoryError:
                raise Problem(f"There are no games in {folder}: it is not a folder.") from None
            except Newer:
                raise Problem(
                    f"The games in {folder} were saved by a newer version; upgrade to read them."
                ) from None
            except FAULTS as fault:
                remedy = "; playing restores the latest backup" if is_damage(fault) else ""
                raise Problem(f"I can't read {folder}, because {cause(fault)}{remedy}.") from None
            on_failure.pop_all()
        return store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if folder := self._folder:
            self.clips.catch_up()
            self._catch_up(lambda _: folder.backups.finish())
            folder.close()
        if self._file:
            self._file.close()
        self._folder = self._file = None

    @property
    def saving(self) -> bool:
        return self._folder is not None and not self._alarm.raised

    def games(self) -> list[SavedGame]:
        return [
            SavedGame(game_id, book.title.game, book.title.started, book.length)
            for game_id, book in self._shelf.books.items()
            if game_id != BOX
        ]

    def current(self) -> int | None:
        return self._shelf.current

    def entries(self, game_id: int) -> list[Entry]:
        """Raises Problem if the game is not in play and the disk will not give it up."""
        return list(self._pages(game_id).entries)

    def notes(self, game_id: int) -> dict[str, str]:
        return dict(self._pages(game_id).notes)

    def start(self, game: str, first: Entry) -> int:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        game_id = self._shelf.add(Book(Title(uuid.uuid4().hex, game, started), whole=Pages()))
        self._shelf.current = game_id
        self.save(game_id, first)
        return game_id

    def make_current(self, game_id: int) -> None:
        if game_id != BOX and game_id in self._shelf.books:
            self._shelf.current = game_id
            self._catch_up(lambda file: self._shelf.hold(game_id, file))

    def save(self, game_id: int, entry: Entry | None, notes: Mapping[str, str] = {}) -> None:
        """Add an entry and overwrite notes, together, and durably if the disk allows."""
        self._shelf.books[game_id].add(Pages([entry] if entry else [], dict(notes)))
        self._catch_up(lambda file: self._shelf.hold(game_id, file))

    def tend(self, now: float) -> None:
        """Retry the backlog and keep the backups rolling. Call it about once a second."""
        if folder := self._folder:
            self._catch_up(lambda _: folder.backups.tend(now))
            self.clips.catch_up()

    def _pages(self, game_id: int) -> Pages:
        for last_try in (False, True):
            if not (book := self._shelf.books.get(game_id)):
                break
            if book.whole or not self._file:
                if book.saved and not book.whole:
                    raise Problem("I can't read that game just now.")
                return book.whole or book.backlog or Pages()
            try:
                return book.read(self._file)
            except FAULTS as fault:
                if last_try or not self._folder or not is_damage(fault):
                    raise Problem(f"I can't read that game, because {cause(fault)}.") from None
                self._folder.condemn()
                self._catch_up()
        return Pages()

    def _catch_up(self, then: Callable[[GamesFile], None] = lambda _: None) -> None:
        """Write the backlog, replacing the file if it turns out to be damaged."""
        if not (folder := self._folder):
            return
        for last_try in (False, True):
            try:
                file = self._writable(folder)
                folder.backups.stale |= self._shelf.write(file)
                then(file)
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
            file = folder.open()
        except FAULTS:
            self._read_meanwhile(folder)
            raise
        self._shelf.match(file)
        self._file = file
        return file

    def _read_meanwhile(self, folder: Folder) -> None:
        self._file = folder.peek()
        with suppress(*FAULTS):
            if self._file:
                self._shelf.match(self._file)
