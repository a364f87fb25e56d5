"""The second listen, given a real sound and a first listen that lost its name."""

from dataclasses import replace

from companion.command import command
from companion.events import Heard
from companion.hearing.audio_buffer import FRAME_SAMPLES, AudioBuffer
from companion.hearing.calls import Call
from companion.hearing.known_names import KnownNames, may_lack_a_name
from drivers.recogniser import Word
from tests.support.hearing import focus, recogniser, scene

TABLE = focus("storynite")
TO_OSCAR = command("take_damage", fighter="p2", amount=3)


def again(said, taken_for, listening_for=TABLE):
    buffer, sound = AudioBuffer(), scene(0.6, said, 0.6)
    for at in range(0, len(sound) - FRAME_SAMPLES, FRAME_SAMPLES):
        buffer.add(sound[at : at + FRAME_SAMPLES])
    words = [Word(text, 0.6, buffer.now - 0.6) for text in taken_for.split()]
    return KnownNames(recogniser(), buffer).listen_again(listening_for, Call(0, 0), [words])


def test_a_name_that_was_taken_for_another_word_is_found_and_asked_about():
    heard = again("three damage to Oscar", "three damage to ulster")
    assert (heard.command, heard.sure) == (TO_OSCAR, False)


def test_a_name_that_was_all_that_was_heard_gets_its_sentence_back():
    heard = again("Oscar steps out", "oscar")
    assert (heard.command, heard.sure) == (command("step_out", player="p2"), False)


def test_a_name_that_was_all_that_was_said_is_no_command():
    assert again("Oscar", "oscar") is None


def test_words_that_are_like_no_name_are_not_made_into_one():
    said = "the enormous chandelier takes three damage"
    assert again(said, said) is None


def test_only_the_lists_with_the_tables_own_names_are_tried():
    nameless = replace(TABLE, named=())
    assert again("three damage to Oscar", "three damage to ulster", nameless) is None


def test_a_command_that_has_its_name_is_not_heard_again():
    assert not may_lack_a_name(TABLE, Heard("", TO_OSCAR, chance=0.6))
    assert may_lack_a_name(TABLE, Heard("", command("take_damage", amount=3), chance=0.9))


def test_a_command_that_has_no_place_for_a_name_is_not_heard_again():
    scenes = focus("chance-encounters")
    assert not may_lack_a_name(scenes, Heard("", command("next_scene"), chance=0.9))
