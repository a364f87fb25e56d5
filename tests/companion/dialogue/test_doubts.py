"""Who answers a "did you mean", and what is left open after it."""

from dataclasses import replace

import pytest

from companion.command import command
from companion.events import Heard, HoldEnded

UNSURE = Heard("on we go", command("next_scene"), addressed=True, sure=False, chance=0.5)


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene", "challenge, four against three")
    return table


def test_a_doubt_about_a_hold_is_for_that_button(table):
    table.daemon.dispatcher.hold_ended(HoldEnded(2, UNSURE, transcript=UNSURE.text))
    assert table.said() == "Did you mean: next scene?"
    assert "Carl backs the first side" in table("/tap 3")
    assert "Beth tells" in table("/tap 2")


def test_a_doubt_about_words_with_no_hold_is_for_anybody(table):
    table.daemon.dispatcher.heard(UNSURE)
    assert table.said() == "Did you mean: next scene?"
    assert "Beth tells" in table("/tap 3")


def test_a_no_goes_back_to_the_question_that_was_open(sit):
    table = sit("storynite")
    assert table("Beth rolls magic").endswith("What is Beth's level in magic?")
    table.daemon.dispatcher.heard(replace(UNSURE, command=command("never_mind")))
    assert table.said() == "Did you mean: never mind?"
    assert table("no") == "All right. What is Beth's level in magic?"
    assert table("expert").startswith("Beth's magic")
