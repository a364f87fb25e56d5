"""Dice being read out, through real Vosk, in synthetic voices."""

import numpy as np
import pytest

from tests.support.hearing import ear_for, focus, hold, meaning, obeyed, scene, seconds


def wanting(dice, **changes):
    return focus(answers="faces", dice_wanted=dice, **changes)


def faces(hearings):
    return [command.slots["faces"] for command in obeyed(hearings)]


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize(
    ("said", "thrown"),
    [
        ("Six.", (6,)),
        ("Two, six.", (2, 6)),
        ("Two sixes.", (6, 6)),
        ("Snake eyes.", (1, 1)),
        ("I got a four and a six.", (4, 6)),
        ("A pair of fives and a three.", (5, 5, 3)),
    ],
)
def test_a_throw_is_heard_as_people_read_it_out(said, thrown, voice):
    assert faces(ear_for(wanting(len(thrown))).hear(scene(said, 1.5, voice=voice))) == [thrown]


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize(
    "remark", ["Nice one.", "One second.", "Go for it.", "We won.", "Two minutes."]
)
def test_a_remark_that_sounds_like_faces_is_no_throw(remark, voice):
    assert ear_for(wanting(2)).hear(scene(remark, 2.0, voice=voice)) == []


@pytest.mark.parametrize("first", ["Three, five.", "I got a three and a five."])
def test_it_waits_for_the_rest_of_a_throw(first):
    heard = ear_for(wanting(4)).hear(scene(first, 0.9, "Six, one.", 1.5))
    assert faces(heard) == [(3, 5, 6, 1)]


def test_the_first_faces_are_taken_when_the_rest_is_long_in_coming():
    assert faces(ear_for(wanting(4)).hear(scene("Three, five.", 2.0))) == [(3, 5)]


def test_it_asks_about_the_first_faces_when_a_sound_that_it_made_nothing_of_followed():
    blurred = np.random.default_rng(0).normal(0, 1500, seconds(0.4)).astype(np.int16)
    said = np.concatenate([scene("Three, five.", 0.5), blurred, scene(2.0)])
    (heard,) = ear_for(wanting(4)).hear(said)
    assert (heard.text, heard.sure) == ("three five", False)


@pytest.mark.parametrize(
    ("said", "thrown"), [("Three, nine.", (3, 9)), ("Six, one, four.", (6, 1, 4))]
)
def test_faces_that_cannot_be_right_are_passed_on_as_said_to_be_refused(said, thrown):
    assert faces(ear_for(wanting(2)).hear(scene(said, 2.0))) == [thrown]


def test_a_throw_that_has_waited_long_needs_the_wake_word_or_a_hold():
    ear = ear_for(wanting(2, bare_answers=False))
    assert ear.hear(scene("Two sixes.", 2.0)) == []
    assert faces(ear.hear(scene("Companion, two sixes.", 2.0))) == [(6, 6)]
    assert faces([hold(ear, scene("Both fives.", 0.2)).heard]) == [(5, 5)]


def test_commands_are_still_heard_while_dice_are_wanted():
    ear = ear_for(table := wanting(2))
    heard = ear.hear(scene("Time out.", 1.0, "Companion, first side, four dice.", 1.5))
    assert obeyed(heard) == [meaning(table, "time out"), meaning(table, "first side four dice")]


@pytest.mark.parametrize(
    ("answers", "remark", "answer"),
    [("faces", "Fine.", "Five."), ("number", "Fine.", "Five."), ("yes_or_no", "Now.", "No.")],
)
def test_a_lone_word_is_not_the_answer_that_it_sounds_like(answers, remark, answer):
    ear = ear_for(table := focus(answers=answers, dice_wanted=int(answers == "faces")))
    assert ear.hear(scene(remark, 1.5, voice="slt")) == []
    assert obeyed(ear.hear(scene(answer, 1.5, voice="slt"))) == [meaning(table, answer)]


@pytest.mark.parametrize(
    ("roll", "said", "opening"),
    [
        ("roll a d twenty", "Seventeen.", "Seventeen. Seventeen"),
        ("roll three fate dice", "Plus, minus, blank.", "Plus, minus, blank. Zero"),
    ],
)
def test_other_dice_are_read_back_and_talk_is_not_taken_for_them(sit, roll, said, opening):
    table = sit("open")
    table("real dice", roll)
    ear = ear_for(table.daemon.dispatcher.attention.focus())
    for remark in ("Nice one.", "One second.", "Go for it.", "Me too.", "Ten, I hope."):
        assert ear.hear(scene(remark, 2.0)) == [], remark
    (heard,) = ear.hear(scene(said, 2.0))
    table.daemon.handle(heard)
    assert table("repeat that").startswith(opening)
