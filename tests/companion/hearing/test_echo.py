"""Hearing over its own voice, in a simulated room, with real Vosk."""

import numpy as np
import pytest

from companion.hearing.audio_buffer import level_of
from companion.hearing.echo import Canceller, Frame, canceller
from drivers.sound import Sound
from drivers.speaker import Played
from tests.support.echo import EchoPath, Table
from tests.support.hearing import ear_for, focus, meaning, obeyed, scene
from tests.support.speech import say

TABLE = focus()
GREETING = [say("Welcome back to the story, where the night is young and the dice are cold.")]
STORY = [say("The ferry drifts past the last of the lanterns."), say("Nobody is at the oars.")]
COMMANDS = [say("Companion, next scene.", "rms"), say("Time out.", "rms"), say("Nora counters.")]


def greeted(path, ear=None):
    table = Table(ear or ear_for(TABLE), path)
    assert table.speak(GREETING) == []
    return table


def heard(reports):
    return obeyed([report for _, report in reports])


class Meter:
    """Stands where the ear would, and keeps what the canceller gives it."""

    def __init__(self):
        self.canceller, self.speaking, self.raw, self.frames = Canceller(), False, [], []
        self.played = self.canceller.played

    def deafen(self):
        self.speaking, self.raw, self.frames = True, [], []

    def undeafen(self):
        self.speaking = False

    def hear(self, samples):
        self.raw.append(samples)
        self.frames += self.canceller.hear(samples, self.speaking)
        return []

    def decibels_removed(self, since=0):
        left = np.concatenate([frame.samples for frame in self.frames[since:]])
        return 20 * np.log10(np.concatenate(self.raw[since:]).std() / left.std())


@pytest.mark.parametrize(
    "path",
    [EchoPath(), EchoPath(10, 100, delay=1.1), EchoPath(10, -100, distortion=0.7), EchoPath(-100)],
    ids=["as loud", "louder, late and drifting", "distorted", "no echo"],
)
def test_a_player_is_heard_over_its_voice_and_its_own_commands_are_not(path):
    table = greeted(path)
    for words in ("Companion, stop.", "Time out."):
        assert heard(table.speak(STORY, say(words, "awb"), at=1.2 + path.delay)) == [
            meaning(TABLE, words)
        ]
    assert table.speak(COMMANDS) == []


@pytest.mark.parametrize(
    "path",
    [EchoPath(mishap="jump"), EchoPath(mishap="move"), EchoPath(drift=30_000)],
    ids=["a gap in the sound", "the speaker is moved", "at the wrong speed"],
)
def test_an_echo_that_it_cannot_cancel_is_not_obeyed(path):
    table = greeted(path)
    assert table.speak([*COMMANDS, *STORY]) == []


@pytest.mark.parametrize("delay", [1.3, 2.2])
def test_a_first_reply_that_is_over_before_its_echo_comes_is_not_obeyed(delay):
    table = Table(ear_for(TABLE), EchoPath(delay=delay))
    assert table.speak([say("Time out.", "rms").trimmed()]) == []


@pytest.mark.parametrize(("under", "is_obeyed"), [(15, True), (35, False)])
def test_a_voice_far_below_the_echo_is_what_cancelling_left_of_it(mocker, under, is_obeyed):
    def cancelled(samples, speaking):
        return [Frame(samples, speaking, echo=level_of(samples) + under)]

    ear = ear_for(TABLE)
    mocker.patch.object(Canceller, "hear", side_effect=cancelled)
    ear.deafen()
    ear.played(Played(0, COMMANDS[1], 0, 0.0))
    assert obeyed(ear.hear(scene("Time out.", 1.0))) == [meaning(TABLE, "time out")] * is_obeyed


@pytest.mark.parametrize("drift", [0, 100, -300])
def test_each_reply_is_cancelled_from_its_start_and_no_frame_is_lost(drift):
    table = greeted(EchoPath(10, drift), meter := Meter())
    table.speak(STORY)
    assert meter.decibels_removed() > 25
    assert [frame.usable for frame in meter.frames] == [True] * len(meter.raw)


def test_it_finds_its_place_again_after_a_gap_in_the_sound_and_loses_no_frame():
    table = greeted(EchoPath(10), meter := Meter())
    table.path = EchoPath(10, mishap="jump")
    table.speak([*STORY, *STORY])
    assert [frame.usable for frame in meter.frames] == [True] * len(meter.raw)
    assert meter.decibels_removed(since=100) > 25


def test_it_recovers_from_a_spell_at_the_wrong_speed():
    table = greeted(EchoPath(drift=3_000), meter := Meter())
    table.speak([*STORY, *STORY])
    table.path = EchoPath()
    table.speak(STORY)
    table.speak(STORY)
    assert all(frame.usable for frame in meter.frames)


def test_no_echo_is_looked_for_in_a_room_that_has_none(mocker):
    table = greeted(EchoPath(-100), Meter())
    search = mocker.spy(canceller, "find_delay")
    table.speak(STORY)
    search.assert_not_called()


def test_an_echo_that_comes_when_there_was_none_is_found():
    table = greeted(EchoPath(-100), meter := Meter())
    table.path = EchoPath()
    table.speak(STORY)
    assert not meter.canceller.echoless
    table.speak(STORY)
    assert meter.decibels_removed() > 20


def test_while_it_is_silent_the_sound_is_untouched():
    greeted(EchoPath(), meter := Meter())
    samples = scene("Hello.")[:480]
    assert [frame.samples is samples for frame in meter.canceller.hear(samples, False)] == [True]


def test_a_hold_that_cuts_it_off_before_its_echo_is_found_is_heard_whole():
    ear = greeted(EchoPath()).ear
    ear.deafen()
    ear.played(Played(99, STORY[0], run=99, at=0))
    ear.hear(scene(0.1))
    ear.undeafen()
    ear.played(Played(99, Sound(STORY[0].samples[:1_600]), run=99, at=0))
    said = scene(0.1, "Walk the traits.", 0.1)
    ear.hear(said[:6_400])
    ear.begin_hold(1, 0.5)
    ear.hear(said[6_400:])
    (ended,) = ear.end_hold(1)
    assert obeyed([ended.heard]) == [meaning(TABLE, "walk the traits")]
