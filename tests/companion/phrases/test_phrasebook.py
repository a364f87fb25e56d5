import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.dialogue.lexicon import focus_for
from companion.game_api.game import REQUIRED_HANDLERS
from companion.games.catalogue import PHRASED
from companion.phrases.words import words_of
from companion.prose import spell
from companion.settings import Settings
from tests.support.chatter import filled
from tests.support.checkout import ROOT
from training.material import under_way

PLAYERS = ["Abel", "Beth", "Carl"]


@pytest.mark.parametrize("game", PHRASED)
def test_every_wording_of_a_phrase_gives_its_own_command(game):
    book, chance = focus_for(game, PLAYERS).phrasebook, Random(1)
    stolen = set()
    for pattern in book.patterns:
        # A run of one verdict is rightly the phrase for a single one.
        if words := filled(pattern, book.lists, chance, shortest_run=2):
            match = book.match(words_of(words))
            if not match or match.command.name != pattern.phrase.command:
                stolen.add(words)
    assert stolen == set()


@pytest.mark.parametrize("game", PHRASED)
def test_every_example_is_a_wording_of_its_phrase(game):
    book = under_way(focus_for(game, PLAYERS).phrasebook, Random(0))
    examples = {p.example: p for p in book.phrases if p.command != "switch_rule"}
    matches = {e: book.match(words_of(e)) or book.match_opening(words_of(e))[0] for e in examples}
    assert {e: match.pattern.phrase for e, match in matches.items()} == examples


@pytest.mark.parametrize("game", PHRASED.values(), ids=PHRASED)
def test_a_game_supplies_what_the_shared_phrases_need(game):
    assert set(game.handlers) >= REQUIRED_HANDLERS


def test_the_daemon_names_no_game_but_in_the_catalogue():
    daemon = [path for path in ROOT.glob("companion/**/*.py") if "games" not in path.parts[-3:-1]]
    naming = re.compile(r"chance.encounters|storynite|quick.start", re.IGNORECASE)
    assert [path.name for path in daemon if naming.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("hands_free", "accepted"),
    [("all", [1, 1, 0, 1]), ("roll challenge", [1, 0, 0, 1]), ("none", [0, 0, 0, 1])],
)
def test_the_hands_free_setting_narrows_what_needs_no_wake_word(hands_free, accepted):
    focus = focus_for("chance-encounters", PLAYERS, Settings(hands_free=hands_free))
    said = ("roll challenge", "next scene", "undo", "companion, undo")
    assert [bool(focus.overheard(words_of(text))) for text in said] == accepted


@pytest.mark.parametrize(
    "talk",
    ["in the next scene", "Beth counters his offer", "we roll challenge later", "yes", "six"],
)
def test_talk_that_holds_a_command_is_not_one(talk):
    assert focus_for("chance-encounters", PLAYERS).overheard(words_of(talk)) is None


@given(st.integers(0, 999))
def test_digits_and_spelt_numbers_mean_the_same(number):
    book = focus_for("storynite", PLAYERS).phrasebook
    for written in (number, spell(number)):
        assert (
            book.match(words_of(f"BETH takes {written} damage.")).command.slots["amount"] == number
        )


@given(st.lists(st.sampled_from("faces one two and Beth is a master in heal 9 ² roll".split())))
def test_any_words_match_or_do_not(words):
    book, words = focus_for("storynite", PLAYERS).phrasebook, words_of(" ".join(words * 5))
    for length in range(len(words)):
        if book.match(words[: length + 1]):
            assert book.could_go_on(words[:length])


@pytest.mark.parametrize(
    ("said", "waits"),
    [
        ("roll challenge", True),
        ("roll challenge four against", True),
        ("roll challenge four against twenty", True),
        ("roll challenge four against three", False),
        ("undo that", False),
    ],
)
def test_it_waits_only_for_words_that_are_likely_and_would_matter(said, waits):
    assert focus_for("chance-encounters", PLAYERS).phrasebook.could_go_on(words_of(said)) is waits
