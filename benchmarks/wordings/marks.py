"""Does a wording leave the game as the manual's phrase for the same thing does?"""

import csv
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.support.sitting import Sitting

SMALL_WORDS = set("a an and the is are has have i to of it that you your say ask can what".split())


@dataclass(frozen=True)
class Row:
    said: str
    means: tuple[str, ...]  # none, for words that must change nothing
    game: str
    players: str
    setup: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    game: str
    reply: str
    asked: bool


def rows_in(path: Path) -> list[Row]:
    def lines(cell: str) -> tuple[str, ...]:
        return tuple(
            line.strip() for line in cell.split("|") if line.strip() not in ("", "nothing")
        )

    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            Row(r["said"], lines(r["means"]), r["game"], r["players"], lines(r["setup"]))
            for r in rows
        ]


def mark(row: Row, said: str, **settings: Path) -> tuple[str, str]:
    """Right, asked, missed or wrong, and the reply. `said` is the row's words, typed or spoken."""
    table = row.game, row.players, row.setup
    before, got = played(*table, ()), played(*table, (said,), **settings)
    unchanged = got.game == before.game
    if not row.means:
        return "asked" if got.asked else "right" if unchanged else "wrong", got.reply
    wanted = played(*table, row.means)
    if got.game == wanted.game and (not unchanged or _tells_the_same(got.reply, wanted.reply)):
        return "asked" if got.asked else "right", got.reply
    return "missed" if unchanged or got.asked else "wrong", got.reply


@cache
def played(
    game: str,
    players: str,
    setup: tuple[str, ...],
    lines: tuple[str, ...],
    model: Path = Path("none"),
) -> Outcome:
    """A question about what was meant is answered with yes."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Sitting(Path(folder), game, players, model=model) as table,
    ):
        table("#", *setup)
        reply = table("#", *lines)
        asked = bool(re.search("Did you (mean|say)", reply))
        reply += f" [yes] {table('yes')}" if asked else ""
        return Outcome(re.sub(r"ue000\w{12}|\\ue005\d+:\d+", "", repr(table.game)), reply, asked)


def _tells_the_same(reply: str, wanted: str) -> bool:
    a, b = (
        set(re.findall(r"[a-z']+", t.split("[yes]")[-1].lower())) - SMALL_WORDS
        for t in (reply, wanted)
    )
    return a == b or (bool(a and b) and len(a & b) >= min(len(a), len(b)) / 2)
