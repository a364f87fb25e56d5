"""Both ways of calling it, and stories about a companion: real Vosk, in synthetic voices."""

import pytest

from companion.events import Heard, Woken
from companion.hearing.listening import Listen
from companion.hearing.run_ons import opening_phrase
from companion.phrases.words import words_of
from tests.support.hearing import ear_for, focus, meaning, obeyed, scene

TALK = "Somebody ought to put the kettle on before it gets too dark to see."


def commands(hearings):
    return [heard.command for heard in hearings if isinstance(heard, Heard) and heard.sure]


@pytest.mark.parametrize("phrase", ["read the dice", "undo", "first side four dice"])
def test_okay_companion_is_obeyed_in_running_talk_before_the_talk_ends(phrase):
    ear = ear_for(table := focus())
    heard = ear.hear(scene(f"so anyway okay companion {phrase}", 0.03))
    heard += ear.hear(scene(TALK, voice="awb"))
    assert obeyed(heard) == [meaning(table, phrase)]
    assert ear.finish() == []


def test_okay_goes_before_any_other_wake_word_too():
    ear = ear_for(table := focus(wake_word=("wizard",)))
    heard = ear.hear(scene("so anyway okay wizard real dice", 1.5))
    assert obeyed(heard) == [meaning(table, "real dice")]


def test_a_natural_wording_may_follow_a_call_in_running_talk():
    said = scene("and so we all run okay companion Nora gets hit for three damage", 1.5)
    ear = ear_for(table := focus("storynite"))
    assert obeyed(ear.hear(said)) == [meaning(table, "Nora takes three damage")]


@pytest.mark.parametrize(
    "talk",
    [
        "and so the ranger's companion stops at the gate and waits for us",
        "so anyway companion next scene",
        "Look, the companion continues up the stairs.",
        "Their companion flips a coin.",
        "My companion rolls the dice.",
        "Companionship is all that she wants.",
    ],
)
def test_the_wake_word_within_a_sentence_is_part_of_the_story(talk):
    assert ear_for(focus()).hear(scene(talk, 1.5)) == []


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize(
    "rest",
    [
        "add a goblin with a very big club in his hand",
        "Oscar takes three damage no sorry make that four damage",
    ],
)
def test_only_the_beginning_of_a_sentence_is_not_obeyed(rest, voice):
    ear = ear_for(table := focus("storynite"))
    heard = ear.hear(scene(f"so anyway okay companion, {rest}", voice=voice)) + ear.finish()
    assert heard
    assert commands(heard) in ([], [meaning(table, "Oscar takes four damage")])


@pytest.mark.parametrize(
    ("rest", "sure"),
    [
        ("somebody put the kettle on", True),
        ("from the big club", False),
        ("reduced to one by his armour", False),
        ("and is knocked over", False),
        ("never mind about it", False),
        ("halved", False),
    ],
)
def test_a_phrase_is_asked_about_if_what_follows_may_be_more_of_it(rest, sure):
    heard = opening_phrase(focus("storynite"), words_of(f"Oscar takes three damage {rest}"))
    assert (heard.text, heard.sure) == ("oscar takes three damage", sure)


def test_it_chimes_when_talk_runs_on_and_it_cannot_tell_where_the_command_ended():
    ear = ear_for(focus())
    heard = ear.hear(scene("so anyway okay companion would you kindly", 0.03))
    assert heard + ear.hear(scene(TALK, 1.5, voice="awb")) == [Woken()]


def test_a_short_pause_is_enough_before_the_wake_word_alone():
    ear = ear_for(table := focus())
    ear.hear(scene("That was the best story of the evening.", 0.3, voice="awb"))
    heard = ear.hear(scene("Companion, first side, four dice.", 0.05))
    heard += ear.hear(scene(TALK, 1.5, voice="awb"))
    assert obeyed(heard) == [meaning(table, "first side four dice")]


@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_a_phrase_is_not_picked_out_of_a_short_remark_made_in_quiet(voice):
    said = scene("Companion, next scene was lovely.", 2.0, voice=voice)
    heard = ear_for(focus()).hear(said)
    assert (len(heard), commands(heard)) == (1, [])


def test_a_sentence_is_decoded_while_it_is_said_and_not_again_afterwards(mocker):
    ear = ear_for(focus("storynite"))
    begun = mocker.spy(Listen, "__init__")
    ear.hear(scene("Companion could you knock three points off Nora for me"))
    assert begun.call_count == 2  # spotting, and then the addressed listen
    assert len(commands(ear.hear(scene(1.5)))) == 1
    assert begun.call_count == 2


@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_a_call_is_heard_when_its_command_starts_with_an_s(voice):
    ear = ear_for(table := focus(answers="yes_or_no"))
    for phrase in ("stop", "skip introductions"):
        heard = ear.hear(scene(f"Companion {phrase}.", 1.5, voice=voice))
        assert obeyed(heard) == [meaning(table, phrase)]
