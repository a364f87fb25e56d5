"""Whatever is said to it, it answers, and nonsense changes nothing."""

from random import Random

import pytest

from companion.games.catalogue import PHRASED
from companion.understanding.wordings import Blank, wordings_of

NONSENSE = [
    "purple monkeys juggle soup",
    "Könntest du bitte das Fenster öffnen",
    "ベスは三ダメージを受ける",
    "¿dónde está la biblioteca?",
    "and and and then",
    "no wait no wait no wait",
    "'s 's Beth's",
    "9" * 500,
    "²³ ½ ٣",
    "%s {player} $(x) <b>",
    "\ue000abc\ue001def\ue002",
    "Beth and " * 100,
    "la " * 330,
    "word " * 1000,
    "...",
]


@pytest.mark.parametrize("game", PHRASED)
def test_nonsense_changes_nothing_and_gets_a_short_answer(sit, game):
    table = sit(game)
    before = table.game
    for said in NONSENSE:
        for line in (said, f"/hold 2 {said}"):
            assert 0 < len(table(line).split()) <= 25, line
            assert table.game == before, line
            table("never mind")


@pytest.mark.parametrize("game", PHRASED)
def test_wordings_cut_up_and_run_together_never_break_it(sit, game):
    """A sitting fails the test if a handler raises."""
    table, chance = sit(game), Random(1)
    wordings = [wording for _, wording in wordings_of(PHRASED[game].phrases)]
    lists = [list(found.values) for found in table.daemon.box.phrasebook.lists.values()]
    fillers = [*filter(None, lists), *[[("beth",), ("carl",), ("i",), ("two",), ("0",)]] * 20]

    def clause():
        parts = chance.choice(wordings)[chance.choice((0, 0, 0, 1, 2)) :]
        filled = (chance.choice(chance.choice(fillers)) for _ in parts)
        return [
            " ".join(f) if isinstance(p, Blank) else p for p, f in zip(parts, filled, strict=True)
        ]

    states = set()
    for _ in range(300):
        joint = chance.choice(("and", "then", "no wait", "", None, None))
        words = clause() if joint is None else [*clause(), joint, *clause()]
        said = table(chance.choice(("", "/hold 2 ")) + " ".join(words))
        said += table("no" if "for good" in said else chance.choice(("yes", "two", "Beth", "#")))
        table.daemon.box.conversation.carry_on()
        if "The old game is kept" in said:  # or the rest would try another game, with no players
            table("resume game one")
        states.add(repr(table.game))
    assert len(states) > 10  # so it did not pass by refusing everything
