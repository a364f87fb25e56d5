"""A name is whatever its owner says it is."""

import numpy as np
import pytest

from companion.command import WORDS, command
from companion.dialogue.long_names import shortened
from companion.dialogue.soundalikes import joined
from companion.events import FreeWords, Heard, HoldEnded
from drivers.sound import Sound
from tests.support.sitting import model
from tests.support.speech import say

A_VOICE = Sound(np.full(8000, 999, dtype=np.int16), 16_000)

TO_SPELL = "For the keepsake, you can say: my name is spelt, and spell it."


@pytest.fixture
def table(sit):
    return sit("storynite", "Abel,Beth", model=model())


def record(table, button, name, taken_for):
    words = FreeWords(taken_for, A_VOICE)
    heard = Heard(taken_for, command(name, note=WORDS), addressed=True, free_words=words)
    table.daemon.handle(HoldEnded.over(button, heard))
    return table.said()


def audio(folder, text, voice):
    (path := folder / "said.wav").write_bytes(say(text, voice).as_wav())
    return f"/audio {path}"


def soundalikes_on_disk(table):
    return list(table.settings.data_dir.rglob("*.soundalikes.json"))


def test_a_spoken_name_is_played_and_never_said_as_another(table):
    assert record(table, 1, "take_name", "maria") == f"Abel is now [clip: Red]. {TO_SPELL}"
    assert table("maria takes two damage").startswith("[clip: Red] takes two")


def test_each_player_who_says_a_name_aloud_is_told_once_that_it_can_be_spelt(table):
    said = [(1, "maria"), (1, "mario"), (2, "oliver")]
    told = [TO_SPELL in record(table, button, "take_name", name) for button, name in said]
    assert told == [True, False, True]
    assert TO_SPELL not in table("/hold 3 call me Priya")


def test_a_doubtful_command_is_read_back_with_the_name_itself(table):
    record(table, 1, "take_name", "maria")
    damage = command("take_damage", fighter="p1", amount=2)
    table.daemon.handle(Heard("maria takes two damage", damage, sure=False, addressed=True))
    assert table.said() == "Did you say: [clip: the name] takes two damage?"


def test_a_spelling_takes_the_place_of_the_clip_until_it_is_undone(table):
    record(table, 1, "take_name", "maria")
    assert table("that's P R I Y A").startswith("P, R, I, Y, A, for [clip")
    table("yes")
    table.restart()
    assert table("Priya takes two damage").startswith("Priya takes two")
    table("undo", "undo")
    assert table("red takes two damage").startswith("[clip: Red] takes two")


def test_a_spelling_reaches_an_enemy_that_was_named_earlier(table):
    record(table, 3, "named_enemy", "gore wrath")
    record(table, 1, "take_name", "maria")
    table("Beth takes one damage", "that's G O double R A T H", "yes")
    assert table("enemy one takes two damage").startswith("Gorrath takes two")


def test_two_seats_cannot_be_spelt_alike(table):
    record(table, 1, "take_name", "bess")
    assert "called Beth already" in table("that's B E T H", "yes")


def test_a_name_that_is_heard_as_anothers_can_be_spelt(table):
    assert "my name is spelt" in record(table, 1, "take_name", "beth")


def test_an_erased_name_leaves_the_colour_and_no_spelling(table):
    record(table, 1, "take_name", "maria")
    table("that's P R I Y A", "yes", "erase that clip", "yes")
    assert table("red takes two damage").startswith("Red takes two")


def test_a_written_name_that_vosk_lacks_is_heard(sit, tmp_path):
    table = sit("storynite", "Thalgrim,Legolas", model=model())
    assert "can't hear" not in table.greeting
    said = table(audio(tmp_path, "companion, Legolas takes three damage", "rms"))
    assert said.startswith("Legolas takes three")
    table.restart()
    assert not table.daemon.box.current.names.lacking_soundalikes(lambda word: word != "legolas")


def test_a_spoken_name_answers_to_another_voice_until_it_is_erased(table, tmp_path):
    assert "[clip" in table("/hold 1 " + audio(tmp_path, "call me Ingrid", "slt"))
    said = table(audio(tmp_path, "companion, Ingrid takes three damage", "rms"))
    assert said.startswith("[clip: Red] takes three") and soundalikes_on_disk(table)
    table("erase that clip", "yes")
    assert not soundalikes_on_disk(table)


def test_a_soundalike_takes_nothing_from_another_name():
    lists = {"player": {"Keiko": "p1", "Cato": "p2", "Kaito": "p3"}, "enemy": {"keiko two": "e2"}}
    found = {"keiko": ["cato", "kay koh", "kato"], "kaito": ["kato", "kite oh"]}
    assert joined(lists, found, set()) == {
        "player": lists["player"] | {"kay koh": "p1", "kite oh": "p3"},
        "enemy": {"keiko two": "e2", "kay koh two": "e2"},
    }


def test_a_name_that_was_heard_as_a_commands_word_gives_it_back():
    assert joined({"player": {"when": "p1"}}, {"when": ["wen"]}, {"when"}) == {
        "player": {"wen": "p1"}
    }


def test_a_long_name_is_said_in_full_once(table):
    table("Beth's character is called Mira of the Marsh")
    said = "Mira of the Marsh hits. Mira of the Marsh's turn is over."
    assert shortened(said, table.daemon.box.phrasebook) == (
        "Mira of the Marsh hits. Mira's turn is over."
    )


@pytest.mark.parametrize("said", ["I'm Sanjay", "you can call me Yasmin"])
def test_a_name_can_be_given_in_the_usual_ways(table, tmp_path, said):
    assert (
        table("/hold 1 " + audio(tmp_path, said, "rms")) == f"Abel is now [clip: Red]. {TO_SPELL}"
    )


def test_typed_words_stay_whole_when_their_owners_name_is_a_clip(sit):
    record(table := sit("chance-encounters", "Abel,Beth"), 1, "take_name", "maria")
    assert table("/hold 1 my character is called Tariq") == "[clip: Red] plays Tariq."


def test_any_character_is_named_at_once_but_an_instrument_is_asked_about(sit):
    table = sit("storynite", "Abel,Beth")
    assert table("Beth is playing Oluwaseun") == "Beth plays Oluwaseun."
    assert table("Abel is playing the lute") == "Is Abel's character called the lute?"


def test_letters_are_heard_as_letters_and_not_as_words(table, tmp_path):
    said = table("/hold 1 " + audio(tmp_path, "my name is spelt P, R, I, Y, A", "rms"))
    assert said.startswith("P, R, I, Y, A. Is that right?")
