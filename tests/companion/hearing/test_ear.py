"""Holds, its own voice, and changes of focus, through real Vosk."""

import threading

import numpy as np
import pytest

from companion.dialogue.lexicon import focus_for
from companion.events import HoldEnded
from companion.game_api.free_text import LONGEST_CLIP
from companion.hearing import decoders, rough_transcripts
from companion.hearing.decoders import Decoders
from companion.hearing.ear import Ear
from companion.understanding.tagger import tagger
from tests.support.hearing import (
    PLAYERS,
    ear_for,
    focus,
    hold,
    meaning,
    obeyed,
    recogniser,
    scene,
    seconds,
)

TABLE = focus()
NEXT_SCENE = meaning(TABLE, "next scene")


def test_a_hold_needs_no_wake_word_and_keeps_a_word_begun_before_the_press():
    ended = hold(ear_for(TABLE), scene("Set Oscar to four story dice.", 0.2), pressed=0.2)
    assert obeyed([ended.heard]) == [meaning(TABLE, "set oscar to four story dice")]
    assert ended.heard.addressed


@pytest.mark.parametrize("said", ["how many story dice", "undo"])
@pytest.mark.parametrize("talk", ["We should all go and find him", "I do not think we trust Oscar"])
def test_talk_that_runs_up_to_the_press_is_no_part_of_a_hold(talk, said):
    before = scene(talk, voice="awb")
    sound = np.concatenate([before, scene(0.1, said, 0.3)])
    ended = hold(ear_for(TABLE), sound, pressed=len(before) / seconds(1))
    assert obeyed([ended.heard]) == [meaning(TABLE, said)]


def test_a_held_command_that_trails_off_is_not_taken_for_its_beginning():
    sound = np.concatenate([scene("Undo,"), scene("the last two things.", 0.3) // 8])
    assert obeyed([hold(ear_for(TABLE), sound).heard]) == [
        meaning(TABLE, "undo the last two things")
    ]


def test_a_hands_free_command_in_a_hold_is_heard_once():
    ear = ear_for(TABLE)
    assert obeyed([hold(ear, scene("Next scene.", 1.0)).heard]) == [NEXT_SCENE]
    assert ear.finish() == []


def test_a_silent_hold_has_no_speech_in_spite_of_its_click():
    sound = scene(1.5)
    sound[1000:1300] = 9000 * np.sin(np.arange(300) / 2)
    assert hold(ear_for(TABLE), sound) == HoldEnded(1)


def test_other_words_in_a_hold_are_kept_as_sound_without_the_silence():
    words = "The lighthouse keeper is afraid of water."
    ended = hold(ear_for(TABLE), scene(1.0, words, 2.0))
    assert ended.heard is None
    assert 0 <= len(ended.speech.samples) - len(scene(words)) < seconds(0.7)


def test_two_holds_at_once_get_one_command_between_them_and_it_is_asked_about():
    ear = ear_for(TABLE)
    ear.begin_hold(1, 0)
    ear.begin_hold(2, 0)
    ear.hear(scene(0.2, "New character.", 0.3))
    first, second = ear.end_hold(1) + ear.end_hold(2)
    assert (first.heard.command, first.heard.sure) == (meaning(TABLE, "new character"), False)
    assert (second.button, second.heard) == (2, None)


def test_a_stuck_button_stops_neither_hearing_nor_its_own_end():
    ear = ear_for(TABLE)
    ear.begin_hold(1, 0)
    assert obeyed(ear.hear(scene(LONGEST_CLIP + 1, "Next scene.", 1.0))) == [NEXT_SCENE]
    assert ear.end_hold(1) == [HoldEnded(1)]
    assert ear.end_hold(1) == [HoldEnded(1)]


def test_its_own_voice_is_not_obeyed_and_a_prompt_reply_is():
    ear = ear_for(TABLE)
    ear.deafen()
    assert ear.hear(scene("Roll challenge.", 1.0, "Time out.")) == []
    ear.undeafen()
    assert obeyed(ear.hear(scene(0.3, "Next scene.", 1.0))) == [NEXT_SCENE]


def test_the_tail_of_a_sentence_begun_while_it_spoke_is_no_command():
    ear = ear_for(TABLE)
    ear.deafen()
    ear.hear(scene("I'll tell you in the"))
    ear.undeafen()
    assert ear.hear(scene("next scene.", 1.0)) == []


def test_a_hold_that_cuts_it_off_has_none_of_its_words():
    ear = ear_for(TABLE)
    ear.deafen()
    ear.hear(scene("Say, roll challenge"))
    ear.undeafen()
    ended = hold(ear, scene(0.1, "Where are we?", 0.3))
    assert obeyed([ended.heard]) == [meaning(TABLE, "where are we")]


def test_a_command_survives_a_question_opening_and_lapsing_in_the_middle_of_it():
    ear = ear_for(TABLE)
    first, middle, last = np.array_split(scene("Roll challenge, six against two.", 1.0), 3)
    heard = ear.hear(first)
    ear.attend(focus(answers="yes_or_no"))
    heard += ear.hear(middle)
    ear.attend(TABLE)
    assert obeyed(heard + ear.hear(last)) == [meaning(TABLE, "roll challenge six against two")]


def test_a_word_said_before_a_question_does_not_answer_it():
    ear = ear_for(TABLE)
    ear.hear(scene("Yes.", 0.2))
    ear.attend(focus(answers="yes_or_no"))
    assert ear.hear(scene(1.0)) == []
    assert len(ear.hear(scene("Yes.", 1.0))) == 1


def test_words_either_side_of_lost_sound_are_not_joined():
    ear = ear_for(TABLE)
    ear.hear(scene("Next"))
    ear.skip()
    assert ear.hear(scene("scene.", 1.0)) == []


def test_a_silent_room_is_not_decoded(mocker):
    ear = ear_for(TABLE)
    ear.hear(scene(1.0))
    fed = mocker.spy(type(recogniser().decoder(["hello"])), "feed")
    ear.hear(scene(30.0))
    assert not fed.called
    ear.hear(scene("Hello."))
    assert fed.called


def test_a_hold_is_not_turned_up_and_decoded_until_somebody_speaks(mocker):
    ear = ear_for(TABLE)
    fed = mocker.spy(type(recogniser().decoder(["hello"])), "feed")
    ear.begin_hold(1, 0)
    ear.hear(scene(2.0))
    assert not fed.called
    ear.hear(scene("Next scene.", 0.2))
    assert fed.called
    assert obeyed(ended.heard for ended in ear.end_hold(1)) == [NEXT_SCENE]


def test_decoders_are_kept_across_questions_and_replaced_when_they_have_grown(mocker):
    kept = Decoders(recogniser())
    asking = focus(answers="number")
    spotting, addressed = kept.use(TABLE, addressed=False), kept.use(TABLE, addressed=True)
    assert kept.use(asking, addressed=False) is not spotting
    assert kept.use(asking, addressed=True) is addressed
    assert kept.use(TABLE, addressed=False) is spotting
    mocker.patch.object(decoders, "LIFETIME", 2)
    assert kept.use(TABLE, addressed=False) is not spotting


def test_at_a_live_table_a_call_does_not_wait_for_the_grammar_of_a_new_name(mocker):
    ear, said = Ear(recogniser(), live=True), scene(2.0, "Companion, next scene.", 1.0)
    ear.attend(TABLE)
    assert obeyed(ear.hear(said)) == [NEXT_SCENE]
    make, threads, may_finish = recogniser().decoder, [], threading.Event()

    def held_up(sentences, **how):
        assert may_finish.wait(60)
        threads.append(threading.current_thread())
        return make(sentences, **how)

    mocker.patch.object(recogniser(), "decoder", held_up)
    ear.attend(joined := focus_for("chance-encounters", (*PLAYERS, "Barnaby")))
    assert (obeyed(ear.hear(said)), threads) == ([NEXT_SCENE], [])
    may_finish.set()
    for workshop in decoders._WORKSHOPS.values():
        workshop.submit(int).result()
    heard = ear.hear(scene("Companion, set Barnaby to six story dice.", 1.0))
    assert obeyed(heard) == [meaning(joined, "set Barnaby to six story dice")]
    assert threading.current_thread() not in threads


def test_at_a_live_table_the_tagger_is_loaded_before_anybody_calls():
    tagger.cache_clear()
    Decoders(recogniser(), live=True).use(TABLE, addressed=True)
    assert tagger.cache_info().currsize == 1


def test_a_call_is_heard_while_a_button_is_stuck():
    ear = ear_for(TABLE)
    ear.begin_hold(1, 0)
    said = scene(LONGEST_CLIP + 1, "Companion, next scene.", 1.0)
    assert obeyed(ear.hear(said)) == [NEXT_SCENE]


@pytest.mark.parametrize("said", ["Next scene.", "The lighthouse keeper is afraid of water."])
def test_a_hold_always_gives_its_speech(said):
    assert hold(ear_for(TABLE), scene(0.2, said, 0.3)).speech.seconds > 0.5


@pytest.mark.parametrize(("longest", "is_decoded_again"), [(10, True), (1, False)])
def test_a_long_recording_has_words_without_being_decoded_again(mocker, longest, is_decoded_again):
    ear = ear_for(focus(may_record=True))
    mocker.patch.object(rough_transcripts, "LONGEST", longest)
    ear.begin_hold(1, 0)
    again = mocker.spy(rough_transcripts, "_transcript")
    ear.hear(scene(0.2, "The old man is afraid of water.", 0.3))
    (ended,) = ear.end_hold(1)
    assert ended.transcript.endswith("afraid of water")
    assert again.called == is_decoded_again
