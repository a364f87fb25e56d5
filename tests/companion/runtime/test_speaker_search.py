"""A greeting that nobody answers is followed by a call on each of the other outputs."""

import pytest

from companion.runtime import kept_output
from companion.runtime.speaker_search import AFTER_CALL, AFTER_GREETING, FOUND

OUTPUTS = ("socket", "hdmi", "headset")


@pytest.fixture
def table(sit):
    table = sit()
    speaker = table.daemon.rig.speaker
    speaker.fitted = OUTPUTS
    speaker.open()
    table.sounded, play = [], speaker.play
    speaker.play = lambda *sound: (table.sounded.append(speaker.outputs[0]), play(*sound))
    return table


def after(table, line):
    """What is said after a line, and at which outputs."""
    table.sounded.clear()
    return table(line), set(table.sounded)


def kept(table):
    return kept_output.recall(table.settings.data_dir)


def test_each_other_output_is_called_once_and_then_the_sound_goes_back(table):
    assert after(table, f"/wait {AFTER_GREETING - 1}") == ("", set())
    said, where = after(table, "/wait 1")
    assert ("If you can hear me" in said, where) == (True, {"hdmi"})
    assert after(table, f"/wait {AFTER_CALL}") == (said, {"headset"})
    assert [table(f"/wait {AFTER_GREETING}") for _ in range(2)] == ["", ""]
    assert after(table, "hello") == ("I'm here.", {"socket"})
    assert kept(table) == ""


@pytest.mark.parametrize("answer", ["/tap 2 3", "companion, I can hear you"])
def test_the_output_that_is_answered_is_kept_and_gets_the_greeting(table, answer):
    game = table.game
    table(f"/wait {AFTER_GREETING}", f"/wait {AFTER_CALL}")
    assert after(table, answer) == (f"{FOUND} {table.greeting}", {"headset"})
    assert (kept(table), table.game) == ("headset", game)
    assert table("/wait 60") == ""
    assert after(table, "hello")[1] == {"headset"}


@pytest.mark.parametrize("act", ["/tap 1", "/hold 1", "roll challenge, two against one"])
def test_a_table_that_was_only_slow_to_start_is_answered_where_it_heard_the_greeting(table, act):
    table(f"/wait {AFTER_GREETING}")
    assert after(table, act)[1] == {"socket"}
    assert (table("/wait 60").count("hear me"), kept(table)) == (0, "")


def test_a_fault_is_not_told_to_an_output_that_is_on_trial(table):
    table(f"/wait {AFTER_GREETING}")
    said, where = after(table, "/unplug mic")
    assert ("microphone" in said, where) == (True, {"socket"})


def test_a_greeting_that_is_answered_needs_no_search(table):
    assert table("hello", "/wait 60") == ""


def test_with_one_output_there_is_nothing_to_try(sit):
    assert sit()("/wait 60") == ""
