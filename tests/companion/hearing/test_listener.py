"""The thread between the microphone and the daemon. A backlog is made by starting it late."""

import queue
import threading

import numpy as np
import pytest

from companion.events import HoldEnded
from companion.hearing.listener import TOO_SLOW, Listener
from companion.hearing.listening import Listen
from tests.support.hearing import ear_for, focus, meaning, obeyed, scene

TABLE = focus()
PATIENCE = 60


@pytest.fixture
def ear():
    return ear_for(TABLE)


@pytest.fixture
def posted():
    return queue.SimpleQueue()


@pytest.fixture
def listener(ear, posted):
    listener = Listener(ear, posted.put)
    yield listener
    listener.stop()
    assert not listener.alive


def feed(listener, sound):
    for block in np.array_split(sound, len(sound) // 480):
        listener.feed(block)


def everything(listener, posted):
    """The end of a hold that never began marks the end of the queue."""
    listener.end_hold(9)
    listener.start()
    return list(iter(lambda: posted.get(timeout=PATIENCE), HoldEnded(9)))


def test_calls_take_effect_in_order_with_the_sound(listener, posted):
    listener.attend(focus(answers="yes_or_no"))
    listener.deafen()
    feed(listener, scene("No."))
    listener.undeafen()
    feed(listener, scene(0.3, "Yes.", 0.7))
    assert [heard.text for heard in everything(listener, posted)] == ["yes"]


def test_when_it_is_behind_it_drops_the_old_command_and_hears_the_new(listener, posted):
    feed(listener, scene("Time out.", 4.0))
    listener.feed(scene(0.5, "Next scene.", 0.5))
    assert obeyed(everything(listener, posted)) == [meaning(TABLE, "next scene")]


def test_a_hold_is_never_dropped_however_far_behind_it_is(listener, posted):
    said = scene("Walk the traits.", 0.2)
    feed(listener, np.concatenate([scene(5.0), said[:8000]]))
    listener.begin_hold(2, 0.5)
    feed(listener, said[8000:])
    listener.end_hold(2)
    feed(listener, scene("Time out.", 40.0))
    (ended,) = everything(listener, posted)
    assert (ended.button, obeyed([ended.heard])) == (2, [meaning(TABLE, "walk the traits")])


def test_a_fault_in_decoding_still_ends_the_hold_and_logs_no_words(
    listener, posted, ear, mocker, caplog
):
    secret = "the butler did it"
    mocker.patch.object(ear, "end_hold", side_effect=KeyError(secret))
    listener.end_hold(1)
    assert everything(listener, posted) == [HoldEnded(1)]
    assert "KeyError" in caplog.text
    assert secret not in caplog.text


def test_a_slow_machine_is_reported_once_and_its_holds_stay_whole(listener, posted, ear, mocker):
    hear, stalled, freed = ear.hear, threading.Event(), threading.Event()

    def slowly(samples):
        stalled.set()
        freed.wait(PATIENCE)
        return hear(samples)

    mocker.patch.object(ear, "hear", slowly)
    listener.start()
    listener.feed(scene(0.03))
    assert stalled.wait(PATIENCE)
    feed(listener, scene(20.0))
    listener.begin_hold(2, 0)
    feed(listener, scene(0.2, "Walk the traits.", 0.2))
    listener.end_hold(2)
    feed(listener, scene(20.0))
    freed.set()
    assert posted.get(timeout=PATIENCE) is TOO_SLOW
    assert obeyed([posted.get(timeout=PATIENCE).heard]) == [meaning(TABLE, "walk the traits")]


def test_shedding_leaves_long_talk_undecoded_and_still_hears_a_command(ear, mocker):
    talk = "So we walk down to the river and look for a boat but the ferryman has gone home"
    ear.shed_long_talk(True)
    ear.hear(scene(2.0))
    decoded = mocker.spy(Listen, "finish")
    assert (ear.hear(scene(talk, 1.0)), decoded.call_count) == ([], 0)
    command = "roll challenge, four against three"
    assert obeyed(ear.hear(scene(command, 1.0))) == [meaning(TABLE, command)]
