"""Natural wordings, long commands and calls, through real Vosk."""

from dataclasses import replace

import numpy as np
import pytest

from companion.events import Woken
from drivers.sound import HEARING_RATE, Sound
from tests.support.hearing import ear_for, focus, meaning, obeyed, scene
from tests.support.sitting import model

STORYNITE = focus("storynite")


@pytest.fixture
def aloud(sit, tmp_path):
    def seat(game):
        table = sit(game, "Nora,Oscar,Wendy", model=model())
        turns = iter(range(1000))

        def say(text, hold=None):
            path = tmp_path / f"{next(turns)}.wav"
            sound = scene(0.3, text, 0.3) if hold else scene(1.8, text, 1.5)
            path.write_bytes(Sound(sound, HEARING_RATE).as_wav())
            return table(f"/hold {hold} /audio {path}" if hold else f"/audio {path}")

        return table, say

    return seat


def test_a_scene_of_chance_encounters_in_a_newcomers_words(aloud):
    table, say = aloud("chance-encounters")
    table("skip introductions")
    say("Companion, let's get on with the next scene.")
    say("Companion, can you give Oscar two more dice?")
    say("I want to bring in a new character.", hold=2)
    say("Companion, sorry, take that back.")
    say("Companion, Wendy would like to pay for a fact.")
    assert table.each("story_dice")[1:] == [3, 0]
    say("Companion, please roll five dice versus two.")
    say("Companion, go ahead and roll it.")
    assert list(map(len, table.status["last_roll"]["sides"])) == [5, 2]


def test_dice_expressions_are_heard_whole(aloud):
    _, say = aloud("quick-start")
    assert "on three d eight plus two d four." in say(
        "Companion, roll three D eight plus two D four."
    )
    assert "with advantage plus seven." in say("Roll a D twenty with advantage plus seven.", hold=1)
    assert "keeping the highest four." in say("Companion, roll five D six, drop the lowest.")


def test_a_scene_of_storynite_in_a_newcomers_words(aloud):
    table, say = aloud("storynite")
    table("Oscar is untrained in the rest")
    say("Companion, Oscar wants to make a history check.")
    assert table.status["last_roll"]["by"] == "Oscar"
    say("Companion, knock three points off Nora.")
    say("Companion, no, that was Wendy.")
    say("I get hit for five damage.", hold=2)
    say("Companion, what if Nora takes six damage?")
    assert table.each("health") == [10, 5, 7]


def test_a_name_in_the_same_breath_is_cut_out_as_a_clip(aloud):
    table, say = aloud("chance-encounters")
    table("skip introductions", "next scene", "set Oscar to five story dice")
    say("Companion, Oscar wants a new character named Margaret.")
    (clip,) = table.settings.data_dir.glob("clips/*.wav")
    assert table.each("story_dice")[1] == 3
    assert 0.3 < Sound.read(clip).seconds < 0.9


def test_spoken_faces_are_read_back_with_their_result_and_typed_ones_are_not(aloud):
    table, say = aloud("chance-encounters")
    table("skip introductions", "next scene", "real dice", "roll challenge two against two")
    table("roll challenge")
    assert table("six six") == "Second side, throw two."
    assert say("Three, five.").startswith("Three, five. First side wins")
    table("roll challenge two against two", "roll challenge", "six six")
    assert say("Companion, the dice show four, one.").startswith("Four, one. First side wins")


def test_a_natural_wording_is_not_hands_free():
    assert ear_for(STORYNITE).hear(scene("Knock three points off Nora.", 1.5)) == []


def test_it_hears_the_whole_sentence_before_it_acts():
    said = scene("Companion, Nora takes three damage.", 0.4, "Never mind.", 1.5)
    assert [command.name for command in obeyed(ear_for(STORYNITE).hear(said))] == ["withdrawn"]


def test_a_phrase_with_no_name_or_number_can_be_taken_back_too():
    said = scene("Companion, end combat.", 0.4, "Never mind.", 1.5)
    assert [command.name for command in obeyed(ear_for(STORYNITE).hear(said))] == ["withdrawn"]


def test_it_waits_at_a_comma():
    ear = ear_for(STORYNITE)
    said = scene("Companion, Nora is going to take three damage.", 0.55, "Never mind.", 1.5)
    assert [command.name for command in obeyed(ear.hear(said))] == ["withdrawn"]


def test_a_change_of_heart_is_heard_in_any_words():
    said = scene("Companion, Nora takes three damage, actually no, leave it.", 1.5)
    assert [command.name for command in obeyed(ear_for(STORYNITE).hear(said))] == ["withdrawn"]


def test_a_second_thought_is_taken_although_no_sounds_like_note():
    said = scene("Companion, Wendy takes five damage, no, four damage.", 1.5)
    (heard,) = ear_for(STORYNITE).hear(said)
    assert heard.command == meaning(STORYNITE, "Wendy takes four damage")


def test_an_answer_may_have_small_words_around_it():
    ear = ear_for(focus(answers="number"))
    assert ear.hear(scene("I have seen four of them.", 1.5)) == []
    (heard,) = ear.hear(scene("Well, it's five, I think.", 1.5))
    assert (heard.command.slots, heard.addressed) == ({"number": 5}, False)


@pytest.mark.parametrize(("softer", "is_obeyed"), [(1, True), (8, False)])
def test_after_the_wake_word_a_murmur_is_no_command(softer, is_obeyed):
    def in_noise(sound):
        return (sound + np.random.default_rng(0).normal(0, 150, len(sound))).astype(np.int16)

    ear = ear_for(STORYNITE)
    assert ear.hear(in_noise(scene(9.0, "Companion.", 1.0))) == [Woken()]
    ear.attend(replace(STORYNITE, woken=True))
    heard = ear.hear(in_noise(scene("Start combat.", 1.5) / softer))
    assert obeyed(heard) == [meaning(STORYNITE, "start combat")] * is_obeyed


def test_a_place_with_an_uncommon_name_is_transcribed(aloud):
    table, say = aloud("chance-encounters")
    say("Companion, add a location called the graveyard.")
    (heard,) = table.settings.data_dir.glob("clips/*.heard.txt")
    assert heard.read_text().split()[-1:] == ["graveyard"]
