"""Players think for minutes."""

import re

import pytest

from companion.command import UNSAID, command
from companion.events import Heard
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
    attention = table.daemon.dispatcher.attention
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


def test_a_late_tap_about_a_late_tap_gets_the_same_question_again(table):
    asked = table("/wait 60", "/tap 2 3")
    assert table("/wait 60", "/tap 2") == asked
    table("/tap 2")
    assert first_side(table) == 3


@pytest.mark.parametrize("fleeting", ["menu", "shut down"])
@pytest.mark.parametrize("seconds", [11, 300])
def test_a_tap_after_a_question_has_lapsed_is_a_spend_only_if_they_say_so(table, fleeting, seconds):
    table("never mind", fleeting, f"/wait {seconds}")
    assert table("/tap 2").startswith("Was that your answer to")
    assert table.each("story_dice")[1] == 5
    table("/tap 2 2")
    assert table.each("story_dice")[1] == 4


def test_a_late_tap_at_a_menu_names_only_the_choice_that_it_would_be(table):
    table("never mind")
    first, second = re.findall(r"(?:One|Two), (.+?)\.", table("menu"))
    asked = table("/wait 60", "/tap 2")
    assert asked.startswith(f"Was that your answer to the menu: {first}? ")
    assert second not in asked


def test_a_lapsed_question_can_still_be_answered_by_taps(table):
    table("never mind", "shut down", "/wait 60", "/tap 2 2")
    assert table("/tap 2") == table("shut down", "/tap 2 2")
    assert table.each("story_dice")[1] == 5


def test_a_lapsed_question_is_forgotten_once_play_moves_on(table):
    table("never mind", "menu", "/wait 60", "set Carl to one story die")
    assert table("/tap 2").startswith("Beth spends one")


@pytest.mark.parametrize("first", [[], ["/hold 2 record that"]])
def test_two_buyers_each_record_their_own_purchase(table, first):
    table("never mind", "Beth spends on a fact", "Carl spends on a fact", *first)
    table("/hold 2 the door is open", *["/hold 3 record that"] * len(first))
    table("/hold 3 the car is red")
    facts = table("list the facts").lower()
    assert facts.index("the door is open") < facts.index("the car is red")


def test_a_purchase_can_be_recorded_after_an_undo_and_a_redo(table):
    table("never mind", "Beth spends on a fact", "undo", "undo", "redo", "redo")
    assert table("/hold 2 the door is open") == "Recorded."


def test_an_old_question_does_not_swallow_a_command(sit):
    table = sit("quick-start")
    table("roll plain", "undo")
    table.daemon.handle(Heard("help with", command("help_with", topic=UNSAID), addressed=True))
    assert table.said().endswith("?")
    assert table("/wait 60", "redo").startswith("Redone")


def test_undo_does_not_bring_back_a_question_about_a_mere_request_for_help(sit):
    table = sit("quick-start")
    table.daemon.handle(Heard("help with", command("help_with", topic=UNSAID), addressed=True))
    assert table("roll plain", "undo") == "Undone: the plain roll."
