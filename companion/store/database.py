"""One SQLite file of saved games: its format, and all the SQL."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database, Migrations

from companion.store.faults import FAULTS, Damaged, Newer, is_damage
from companion.store.files import drafted, with_logs
from companion.store.records import BOX, Entry, Pages, Title

FORMAT = 2
# How long to wait for another program's lock. The table waits too.
LOCK_SECONDS = 0.1

THE_BOX = Title(key="box", game="", started="")
_ENTRY = "kind, label, said, changes, moments, {commands}, checksum"

migrations = Migrations("table-companion")


@migrations()
def format_1(db: Database) -> None:
    title = dict.fromkeys(("key", "game", "started"), str)
    db.table("games").create({"id": int, **title, "checksum": int}, pk="id")
    db.table("games").create_index(["key"], unique=True)
    db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", [BOX, *_sealed(astuple(THE_BOX))])
    text = dict.fromkeys(("kind", "label", "said", "changes", "moments"), str)
    db.table("journal").create({"id": int, "game_id": int, **text, "checksum": int}, pk="id")
    db.table("journal").create_index(["game_id"])
    db.table("notes").create(
        {"game_id": int, "name": str, "value": str, "checksum": int}, pk=("game_id", "name")
    )
    db.table("current").create({"id": int, "key": str}, pk="id")
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    db.execute("ALTER TABLE journal ADD COLUMN commands TEXT NOT NULL DEFAULT ''")
    db.execute("PRAGMA user_version = 2")


class GamesFile:
    def __init__(self, path: Path, options: str) -> None:
        self.path = path
        uri = f"{path.absolute().as_uri()}?{options}"
        link = sqlite3.connect(uri, uri=True, timeout=LOCK_SECONDS, check_same_thread=False)
        self._db = Database(link, execute_plugins=False)

    @classmethod
    def create(cls, path: Path) -> None:
        """Made whole and then named, so that an empty file always means damage."""
        with drafted(path) as draft, closing(cls(draft, "mode=rwc")) as new:
            migrations.apply(new._db)
            new._db.enable_wal()

    @classmethod
    def for_writing(cls, path: Path) -> Self:
        file = cls(path, "mode=rw")
        try:
            file._db.enable_wal()
            file._db.execute("PRAGMA synchronous = FULL")
            file._db.execute("PRAGMA fullfsync = ON")  # macOS otherwise trusts the drive's cache
            if file._format() < FORMAT:
                migrations.apply(file._db)
        except BaseException:
            file.close()
            raise
        return file

    @classmethod
    def for_reading(cls, path: Path) -> Self:
        """The file as it is at this moment. Nothing on the disk changes."""
        if path.stat().st_size == 0 or path.is_dir():
            raise Damaged  # SQLite would call it new, and delete its log
        if not with_logs(path)[1].exists():
            return cls._snapshot(path, "immutable=1")  # or SQLite would leave a log behind
        try:
            return cls._snapshot(path, "mode=ro")
        except sqlite3.OperationalError as fault:
            if is_damage(fault):
                raise
            return cls._snapshot(path, "mode=ro&readonly_shm=1")  # needs no room on the disk

    @classmethod
    def _snapshot(cls, path: Path, options: str) -> Self:
        file = cls(path, options)
        try:
            file._db.begin()
            version = file._format()
            if version > FORMAT:
                raise Newer
            if version < 1 or _columns(file._db) != _columns_as_made(version):
                raise Damaged
        except BaseException:
            file.close()
            raise
        return file

    def close(self) -> None:
        self._db.close()

    def check(self) -> None:
        """Raise unless every page is in its place. A game's text is checked when it is read."""
        if self._db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged
        if not {THE_BOX.key, self.current() or THE_BOX.key} <= {t.key for t in self.titles()}:
            raise Damaged

    def check_every_game(self) -> None:
        self.check()
        for title in self.titles():
            self.check_game(title.key)

    def copy_to(self, path: Path) -> None:
        """Make a copy, which takes the name only if it proves sound."""
        with drafted(path) as draft, closing(GamesFile(draft, "mode=rwc")) as copy:
            self._db.conn.backup(copy._db.conn)
            copy.check_every_game()

    def titles(self) -> dict[Title, int]:
        """The row number of each game, oldest first."""
        rows = self._db.execute("SELECT id, key, game, started, checksum FROM games ORDER BY id")
        return {Title(*_unsealed(title)): row for row, *title in rows}

    def lengths(self) -> dict[str, int]:
        return dict(
            self._db.execute(
                "SELECT key, (SELECT count(*) FROM journal WHERE game_id = games.id) FROM games"
            )
        )

    def current(self) -> str | None:
        row = self._db.execute("SELECT key FROM current").fetchone()
        return str(row[0]) if row else None

    def pages(self, key: str) -> Pages:
        return Pages(list(self.entries(key)), self.notes(key))

    def entries(self, key: str) -> Iterator[Entry]:
        columns = _ENTRY.format(commands="commands" if self._format() > 1 else "''")
        query = f"SELECT {columns} FROM journal WHERE game_id = ? ORDER BY id"
        with closing(self._db.execute(query, [self._row(key)])) as rows:
            yield from (Entry(*_unsealed(row, place)) for place, row in enumerate(rows))

    def notes(self, key: str) -> dict[str, str]:
        query = "SELECT name, value, checksum FROM notes WHERE game_id = ?"
        return dict(map(_unsealed, self._db.execute(query, [self._row(key)]).fetchall()))

    def check_game(self, key: str) -> None:
        """Raise unless all its text is as it was written."""
        self.notes(key)
        for _ in self.entries(key):
            pass

    def append(self, games: Mapping[Title, Pages], current: str | None) -> None:
        """Add to these games, and note which is current, all or nothing."""
        with self._db.atomic():
            for title, pages in games.items():
                self._append(title, pages)
            if current:
                self._db.execute("REPLACE INTO current VALUES (1, ?)", [current])

    def salvage(self, damaged: "GamesFile") -> None:
        """Take the later play of every game that can still be read whole from a damaged file."""
        games = {}
        for title, row in damaged.titles().items():
            with suppress(*FAULTS):
                if damaged._row(title.key) != row:
                    raise Damaged  # its index points at another game
                if later := damaged.pages(title.key).beyond(self.pages(title.key)):
                    games[title] = later
        current = None
        with suppress(*FAULTS):
            current = damaged.current()
        self.append(games, current if current in {title.key for title in games} else None)

    def _append(self, title: Title, pages: Pages) -> None:
        # Write first: SQLite waits for a lock only if the transaction has not yet read.
        self._db.execute(
            "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?)", _sealed(astuple(title))
        )
        row, columns = self._row(title.key), _ENTRY.format(commands="commands")
        for place, entry in enumerate(pages.entries, pages.after):
            fields = (
                entry.kind,
                entry.label,
                entry.said,
                entry.changes,
                entry.moments,
                entry.commands,
            )
            self._db.execute(
                f"INSERT INTO journal (game_id, {columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [row, *_sealed(fields, place)],
            )
        for note in pages.notes.items():
            self._db.execute("REPLACE INTO notes VALUES (?, ?, ?, ?)", [row, *_sealed(note)])

    def _format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _row(self, key: str) -> int | None:
        row = self._db.execute("SELECT id FROM games WHERE key = ?", [key]).fetchone()
        return int(row[0]) if row else None


def _columns(db: Database) -> list[Any]:
    tables = ("games", "journal", "notes", "current")
    return [db.execute(f"PRAGMA table_info({table})").fetchall() for table in tables]


@cache
def _columns_as_made(version: int) -> list[Any]:
    with Database(memory=True, execute_plugins=False) as db:
        migrations.apply(db, stop_before=f"format_{version + 1}")
        return _columns(db)


def _sealed(fields: Sequence[str], place: int = 0) -> list[str | int]:
    """A row with its checksum, for SQLite checks the shape of its pages but not their text."""
    # A name typed in the wrong encoding has lone surrogates, which SQLite refuses.
    texts = [text.encode(errors="backslashreplace").decode() for text in fields]
    return [*texts, _checksum(texts, place)]


def _unsealed(row: Sequence[Any], place: int = 0) -> Any:
    with suppress(TypeError):
        if _checksum(texts := row[:-1], place) == row[-1]:
            return texts
    raise Damaged


def _checksum(texts: Sequence[str], place: int) -> int:
    # Starting from an entry's place in its game shows up a gap before it too.
    # An entry with no commands is summed as format 1 summed it.
    texts = texts[:-1] if len(texts) > 5 and texts[-1] == "" else texts
    return zlib.crc32("\n".join(texts).encode(), place)
