"""`companion demo`: a short scene on mock hardware, aloud if there is a speaker."""

from collections.abc import Sequence

from companion.game_api.seats import table_of
from companion.games.catalogue import DEFAULT_GAME
from companion.runtime.printer import Printer
from companion.settings import Settings
from companion.subcommands.play import Opening, mock_table

PLAYERS = ("Abel", "Beth", "Carl")  # the rulebook's own
SCENE = (
    ("Abel says", "skip introductions"),
    ("Abel says", "next scene"),
    ("Carl says", "Carl spends on a fact"),
    ("Beth says", "Beth counters"),
    ("Beth thinks again", "undo"),
    ("Abel says", "roll challenge, four against three"),
    ("Beth taps her button twice", "/tap 2 2"),
    ("Carl asks", "what are the odds"),
    ("Abel says", "roll challenge"),
    ("Beth asks", "why"),
    ("Abel says", "next scene"),
)


class _Transcript(Printer):
    def said(self, text: str, transcripts: Sequence[str] = (), *, private: bool = False) -> None:
        super().said(f"    {text}", transcripts, private=private)


def demo(settings: Settings, seed: int | None) -> None:
    opening = Opening(DEFAULT_GAME, table_of(PLAYERS), seed)
    with mock_table(settings, opening, _Transcript(), aloud=True) as console:
        for who, line in SCENE:
            print(f"{who}." if line.startswith("/") else f'{who}: "{line}"', flush=True)
            console.take(line)
