"""Only a tap that can be an answer to "Save tonight's story to it?" writes to the stick."""

import pytest

from companion.command import command
from companion.events import Heard
from tests.support.stick import stick_with


@pytest.fixture
def stick(tmp_path):
    return stick_with(tmp_path / "stick", {})


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene")
    return table


def plug_in(table, stick):
    """The question is open, and the voice has not yet come to it."""
    table.console.verbs["/stick"](str(stick))


def is_written(stick):
    return any(stick.iterdir())


def test_a_tap_before_the_question_is_spoken_is_play_and_leaves_it_open(table, stick):
    plug_in(table, stick)
    table("/tap 1")
    assert not is_written(stick)
    table("/tap 1")
    assert is_written(stick)


def test_a_question_that_was_stopped_before_it_was_spoken_takes_no_tap(table, stick):
    plug_in(table, stick)
    table.daemon.announcer._next()  # the news of the stick is under way
    table("stop", "/tap 1")
    assert not is_written(stick)


def test_a_tap_that_is_under_way_is_no_answer(table, stick):
    table.console.edge(1, down=True)
    plug_in(table, stick)
    table.console.edge(1, down=False)
    table("/wait 1")
    assert not is_written(stick)


def test_a_late_tap_is_asked_about_and_talk_cannot_answer_for_it(table, stick):
    assert table(f"/stick {stick}", "/wait 60", "/tap 1").startswith("Was that your answer")
    table.daemon.handle(Heard("yes", command("answer", yes=True), addressed=False))
    assert not is_written(stick)
    table("/tap 1")
    assert is_written(stick)
