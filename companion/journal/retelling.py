"""A saved game that is only being read, in memory that does not grow with its actions."""

import json
import sqlite3
import weakref
from collections.abc import Iterator
from dataclasses import replace

from companion.game_api.turn import Moment, S
from companion.journal.journal import Journal, moments_in
from companion.problem import Problem
from companion.store import Entry

_TABLES = """
    CREATE TABLE done (place INTEGER PRIMARY KEY, moments, correction);
    CREATE TABLE standing (place INTEGER PRIMARY KEY, moments);
    CREATE TABLE told (place INTEGER PRIMARY KEY, about UNIQUE, moment, dice);
"""
# As `as_they_ended` does: in the first's place, with the last's words and the last dice thrown.
_TELL = """
    INSERT INTO told (about, moment, dice) VALUES (?, ?, ?) ON CONFLICT (about)
    DO UPDATE SET moment = excluded.moment, dice = coalesce(excluded.dice, dice)
"""


class Retelling(Journal[S]):
    """It keeps no entries. Their moments go to a scratch database, which SQLite removes."""

    def moments(self, *labels: str, secrets: bool = False, last: int = 0) -> Iterator[Moment]:
        assert not (labels or last), "it keeps no entries"
        for saved, dice in self._scratch.execute("SELECT moment, dice FROM told ORDER BY place"):
            (moment,) = moments_in(f"[{saved}]")
            if dice and not moment.dice:
                moment = replace(moment, dice=tuple(map(tuple, json.loads(dice))))
            if moment.text and (secrets or not moment.is_secret):
                yield moment

    def _read(self, checkpoint: str) -> None:
        self._scratch = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._scratch.close)
        self._depth = self._deepest = 0  # the entries between these were undone
        try:
            self._scratch.executescript(_TABLES)
            super()._read(checkpoint)
            self._apply_corrections()
            self._scratch.executemany(_TELL, self._told())
        except sqlite3.OperationalError as fault:
            raise Problem(f"I can't use the folder for temporary files: {fault}.") from fault

    def _file(self, entry: Entry) -> None:
        if entry.kind in ("do", "correct"):
            self._depth = self._deepest = self._depth + 1
            row = self._depth, entry.moments, entry.commands * (entry.kind == "correct")
            self._scratch.execute("REPLACE INTO done VALUES (?, ?, ?)", row)
        elif entry.kind == "undo":
            self._depth = max(self._depth - 1, 0)
        elif entry.kind == "redo":
            self._depth = min(self._depth + 1, self._deepest)

    def _apply_corrections(self) -> None:
        run = self._scratch.execute
        done = "SELECT moments, correction FROM done WHERE place <= ? ORDER BY place"
        latest = "SELECT place FROM standing ORDER BY place DESC LIMIT ?"
        for moments, correction in run(done, [self._depth]):
            standing = [moments]
            if correction:
                replaces, instead = json.loads(correction)
                run(f"DELETE FROM standing WHERE place IN ({latest})", [replaces])
                standing = [Entry(*fields).moments for fields in instead]
            self._scratch.executemany("INSERT INTO standing (moments) VALUES (?)", zip(standing))

    def _told(self) -> Iterator[tuple[str | None, str, str | None]]:
        for (moments,) in self._scratch.execute("SELECT moments FROM standing ORDER BY place"):
            for moment in json.loads(moments):
                dice = json.dumps(moment["dice"]) if moment.get("dice") else None
                yield moment.get("about") or None, json.dumps(moment), dice
