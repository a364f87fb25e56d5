"""The wake word with no pause around it, through real Vosk, in synthetic voices."""

import math

import pytest

from companion.events import Heard, NotUnderstood
from companion.hearing.audio_buffer import FRAME_SAMPLES, AudioBuffer
from companion.hearing.calls import calls_among
from companion.hearing.candidates import CandidateFinder, texts
from companion.hearing.decoders import Decoders
from companion.hearing.pauses import gap_at
from companion.hearing.replay import Replay
from drivers.recogniser import Guess, Word
from drivers.sound import HEARING_RATE
from tests.support.hearing import ear_for, focus, meaning, obeyed, recogniser, scene


@pytest.mark.parametrize("phrase", ["read the dice", "undo", "first side four dice"])
def test_the_wake_word_is_found_in_running_talk_before_the_talk_ends(phrase):
    ear = ear_for(table := focus())
    said = scene(f"so anyway companion {phrase} and then we can all go and look for the others")
    assert obeyed(ear.hear(said)) == [meaning(table, phrase)]
    assert ear.finish() == []


@pytest.mark.parametrize(
    "talk",
    [
        "and so the ranger's companion stops at the gate and waits for us",
        "and then that strange companion times out after a while",
        "Look, the companion continues up the stairs.",
        "Look, the companion rests under a tree.",
        "so then one companion rolls down the hill",
    ],
)
def test_a_companion_in_the_story_does_not_call_it(talk):
    assert obeyed(ear_for(focus()).hear(scene(talk, 1.5))) == []


@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_a_phrase_whose_speaker_runs_on_is_asked_about(voice):
    said = scene("so anyway companion, Oscar takes three damage from the big club", voice=voice)
    ear = ear_for(focus("storynite"))
    (heard,) = ear.hear(said) + ear.finish()
    assert (heard.text, heard.sure) == ("oscar takes three damage", False)


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize(
    "rest",
    [
        "add a goblin with a very big club in his hand",
        "Oscar takes three damage no sorry make that four damage",
    ],
)
def test_only_the_beginning_of_a_sentence_is_not_obeyed(rest, voice):
    ear = ear_for(focus("storynite"))
    heard = ear.hear(scene(f"so anyway companion, {rest}", voice=voice)) + ear.finish()
    assert not any(isinstance(each, Heard) and each.sure for each in heard)


def test_a_phrase_is_taken_when_another_speaker_comes_in_straight_after_it():
    ear = ear_for(table := focus())
    ear.hear(scene("That was the best story of the evening.", 0.3, voice="awb"))
    heard = ear.hear(scene("Companion, first side, four dice.", 0.05))
    heard += ear.hear(scene("Somebody ought to put the kettle on before dark.", 1.5, voice="awb"))
    assert obeyed(heard) == [meaning(table, "first side four dice")]


@pytest.mark.parametrize(("between", "calls"), [("Companion, undo.", 1), ("Pass the salt.", 0)])
def test_speech_that_the_first_listen_had_no_words_for_is_heard_again(between, calls):
    parts = (2.0, "Anyway", 0.06, between, 0.06, "then", 1.0)
    ends = [len(scene(*parts[: n + 1])) / HEARING_RATE for n in range(len(parts))]
    sound, buffer = scene(*parts), AudioBuffer()
    for end in range(FRAME_SAMPLES, len(sound), FRAME_SAMPLES):
        buffer.add(sound[end - FRAME_SAMPLES : end])
    first = Guess((Word("anyway", *ends[0:2]), Word("then", *ends[4:6])), 0.0)
    replay = Replay(Decoders(recogniser()), buffer, focus())
    found = calls_among(replay, CandidateFinder(focus(), buffer, 0.0), [first])
    assert [texts(call)[:2] for call in found] == [("companion", "undo")] * calls


@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_a_phrase_is_not_picked_out_of_a_short_remark_made_in_quiet(voice):
    said = scene("Companion, next scene was lovely.", 2.0, voice=voice)
    assert [type(heard) for heard in ear_for(focus()).hear(said)] == [NotUnderstood]


@pytest.mark.parametrize(
    ("moment", "gap"), [(0.0, math.inf), (1.0, 0.0), (2.0, 0.5), (2.6, 0.5), (3.0, math.inf)]
)
def test_a_gap_is_measured_at_the_nearest_join_between_words(moment, gap):
    words = [Word("one", 0.0, 1.0), Word("two", 1.0, 2.0), Word("three", 2.5, 3.0)]
    assert gap_at(words, moment) == gap
