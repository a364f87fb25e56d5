"""Walking the traits, several answers to a breath."""

import pytest

from tests.support.sitting import model
from tests.support.speech import say

PLAYERS = "Abel,Beth,Carl,Diana"
BREATHS = (
    "first second neither first second",
    "second second first neither first",
    "neither first and the rest second",
    "first neither neither second first",
)
PREPARED = """
[[location]]
name = "the diner"
traits = ["tempers run short", "old memories resurface"]
""" + "".join(
    f"""
[[player]]
name = "{player}"
character = "{character}"
traits = ["loyal", "proud", "curious", "timid"]
mask = "tells loud jokes"
masks = "loyal"
"""
    for player, character in zip(PLAYERS.split(","), ("Tom", "Nadia", "Ida", "Sam"), strict=True)
)


def in_a_scene(table):
    table("skip introductions", "next scene")
    return table


@pytest.fixture
def table(sit):
    return in_a_scene(sit(players=PLAYERS))


def pools(table):
    return table.status["challenge"]["dice"]


def cost(table, lines):
    """Inputs and spoken words, for a walk that these lines must finish."""
    words = sum(len(table(line).split()) for line in lines)
    assert not table.journal.state.challenge.walking
    return len(lines), words


def test_four_characters_on_paper_take_eight_inputs_and_eighty_words(table):
    lines = ["walk the traits with Beth, Carl and Diana", "two", "first, neither", *BREATHS]
    inputs, words = cost(table, [*lines, "two, three, one, one"])
    assert inputs <= 8 and words <= 80
    assert pools(table) == [6, 7]  # three of the four masks share a die


def test_four_prepared_characters_take_eight_inputs_and_eighty_words(sit, tmp_path):
    (file := tmp_path / "table.toml").write_text(PREPARED)
    table = in_a_scene(sit(players=None, table_file=file))
    lines = ["walk the traits", "the diner", "first, neither", BREATHS[0], "everybody"]
    inputs, words = cost(table, [*lines, *BREATHS[1:]])
    assert inputs <= 8 and words <= 80
    assert pools(table) == [7, 8]


def test_breaths_come_to_the_same_as_single_answers(table):
    table("Abel masks trait two", "walk the traits", "zero", BREATHS[0], "no")
    at_once = pools(table)
    table("walk the traits", "zero", *BREATHS[0].split(), "no")
    assert pools(table) == at_once == [2, 1]


def test_a_walk_survives_a_pause_an_undo_a_wrong_answer_and_a_restart(table):
    table("walk the traits with Beth and Carl", "first, second", "/wait 300", "all first")
    assert pools(table) == [5, 1]
    assert table("all second", "undo").endswith("Beth's four traits, and mask?")
    assert "too many" in table(" ".join(["first"] * 11))
    table("purple monkey dishwasher")
    assert "Beth's" in table.restart()
    table("second, neither, neither", "neither, first, none of them")
    assert pools(table) == [6, 2]
    assert "side wins" in table("roll challenge")


def test_a_roll_in_the_middle_of_a_walk_first_settles_a_mask(table):
    table("walk the traits", "zero", "first, neither, second, neither, first")
    assert "mask cover" in table("roll challenge")
    table("one")
    assert pools(table) == [1, 1]


def test_a_breath_of_answers_is_heard_with_no_wake_word(sit, tmp_path):
    table = in_a_scene(sit(players=PLAYERS, model=model()))
    table("Abel masks trait three", "walk the traits", "zero")
    (path := tmp_path / "breath.wav").write_bytes(say(BREATHS[0].replace(" ", ", ")).as_wav())
    table(f"/audio {path}")
    assert pools(table) == [2, 2]


@pytest.fixture
def named(sit):
    """At the first of Abel's traits, with his mask over the last."""
    table = sit()
    table("Abel's traits are loyal, proud, too curious, quietly bitter", "Abel masks trait four")
    table("Beth has the trait vain", "skip introductions", "next scene", "walk the traits", "zero")
    return table


@pytest.mark.parametrize(
    ("said", "dice"),
    [
        (["curious counts for the second side", "first"], [1, 1]),
        (["first", "loyal, second"], [0, 1]),
        (["first", "loyal, neither"], [0, 0]),
        (["the mask, first", "bitter, first"], [1, 0]),
        (["the mask, first", "bitter, first", "bitter, second"], [1, 1]),
        (["the proud one", "second"], [0, 1]),
        (["vain, second"], [0, 1]),
        (["first", "skip the rest", "proud, first"], [2, 0]),
    ],
)
def test_a_trait_is_counted_once_by_its_words_in_any_order(named, said, dice):
    named(*said)
    assert named.status["challenge"]["dice"] == dice


def test_skip_the_rest_ends_the_walk_for_everyone(named):
    assert "?" not in named("Beth is involved", "first", "skip the rest")
    assert not named.journal.state.challenge.walking


def test_a_masks_trait_may_be_named_by_a_word_of_it(sit):
    table = sit()
    table("Abel's traits are loyal, proud, too curious, quietly bitter", "skip introductions")
    table("next scene", "walk the traits", "zero", "first, neither, neither, second", "second")
    assert table("the bitter one").startswith("The mask and its trait share one die.")
