"""Players think for minutes."""

import pytest

from companion.phrases.words import words_of

QUESTION = "How many dice for the first side?"


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene", "set Beth to five story dice")
    assert table("new challenge").endswith(QUESTION)
    return table


def first_side(table):
    return (challenge := table.status["challenge"]) and challenge["dice"][0]


def test_after_a_while_talk_cannot_answer_but_the_wake_word_can(table):
    attention = table.daemon.host.attention
    assert attention.focus().overheard(("four",))
    assert table("/wait 300") == ""
    assert not attention.focus().overheard(("four",))
    assert attention.focus().overheard(words_of("companion four"))


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["/wait 300"],
        ["how many story dice"],
        ["marmalade"],
        ["time out", "/wait 300", "carry on"],
        ["take a break", "/hold 1"],
        ["seven", "undo"],
    ],
)
def test_a_question_stays_open(table, meanwhile):
    table(*meanwhile, "/hold 2 four")
    assert first_side(table) == 4


def test_a_question_is_asked_again_after_a_restart(table):
    assert table.restart().endswith(QUESTION)
    table("four")
    assert first_side(table) == 4


@pytest.mark.parametrize(("taps", "side", "dice"), [(1, 3, 5), (2, None, 2)])
def test_a_late_tap_is_asked_about(table, taps, side, dice):
    assert table("/wait 60", "/tap 2 3").startswith(f"Was that your answer to: {QUESTION}")
    assert table.each("story_dice")[1] == 5
    table(f"/tap 2 {taps}")
    assert (first_side(table), table.each("story_dice")[1]) == (side, dice)


def test_a_menu_lapses_and_a_tap_just_after_is_too_late(table):
    table("never mind", "menu")
    table(f"/wait {table.daemon.box.gate.asking.question.patience + 0.5}")
    assert table("/tap 2") == "Too late, Beth: that question has lapsed."
