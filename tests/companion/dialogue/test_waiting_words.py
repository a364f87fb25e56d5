"""Words wait in memory through any question, and reach the disk only with their action."""

import numpy as np
import pytest

from companion.command import WORDS, command
from companion.events import FreeWords, Heard, HoldEnded, NotUnderstood
from drivers.sound import Sound

NAMING = "my character is called Quillon"
SENTENCE = "the lighthouse keeper was weeping when we left him on the rocks"
OFFER = "Keep that as a note?"


@pytest.fixture
def table(sit):
    return sit("storynite", "Abel,Beth")


def is_on_disk(table, word):
    files = (path for path in table.settings.data_dir.rglob("*") if path.is_file())
    return any(word.lower().encode() in path.read_bytes().lower() for path in files)


def hold(table, button, said, speech=None, transcript=""):
    table.daemon.handle(HoldEnded.over(button, said, speech, transcript))
    return table.said()


def guess_a_note(table, button):
    words = FreeWords("Quillon lied")
    guess = Heard("jot Quillon lied", command("make_note", note=WORDS), False, free_words=words)
    return hold(table, button, guess)


def speech(seconds):
    return Sound(np.full(int(16_000 * seconds), 999, dtype=np.int16), 16_000)


def test_words_outlast_a_question_and_are_saved_with_its_answer(table):
    assert table(NAMING).endswith("?")
    table("/wait 60", "where are we")
    assert not is_on_disk(table, "Quillon")
    assert "Quillon" in table("Beth")
    assert is_on_disk(table, "Quillon")


@pytest.mark.parametrize("instead", ["never mind", "Abel takes one damage", "new game, storynite"])
@pytest.mark.parametrize("words", [NAMING, "I have a talent called Quillon lore"])
def test_words_whose_command_is_dropped_are_never_written(table, words, instead):
    assert table(words).endswith("?")
    table(instead)
    assert not is_on_disk(table, "Quillon")


def test_a_restart_drops_the_question_with_its_words_and_says_so(table):
    table(NAMING)
    assert "say them again" in table.restart()
    assert not table.daemon.box.conversation.asking and not is_on_disk(table, "Quillon")
    assert "say them again" not in table.restart()


def test_a_guess_about_words_waits_for_its_answer(table):
    assert guess_a_note(table, 1).startswith("Did you")
    table("/wait 60", "how long have we been playing")
    assert not is_on_disk(table, "Quillon")
    assert table("yes", "read the notes") == "Quillon lied."


def test_a_guess_does_not_read_out_a_secret_note(table):
    assert "Quillon" not in guess_a_note(table, 3) + table("where are we")
    assert "Quillon" in table("yes", "/hold 3 read the notes")


@pytest.mark.parametrize("consent", ["/tap 1", "yes"])
def test_a_held_sentence_that_is_no_command_can_be_kept(table, consent):
    assert table(f"/hold 1 {SENTENCE}").endswith(OFFER)
    assert not is_on_disk(table, "weeping")
    assert table(consent) == "Noted."
    assert table("read the notes").lower() == f"{SENTENCE}."


@pytest.mark.parametrize("instead", ["/tap 1 2", "no", "/wait 60", "/tap 2", "roll plain"])
def test_otherwise_it_is_never_written(table, instead):
    table(f"/hold 1 {SENTENCE}", instead)
    table.restart()
    assert not is_on_disk(table, "weeping")


def test_a_spoken_sentence_needs_no_transcript(table):
    assert hold(table, 1, NotUnderstood(), speech(3)).endswith(OFFER)
    assert "[clip" in table("/tap 1", "read the notes")


def test_a_word_or_two_is_not_worth_the_offer(table):
    assert OFFER not in hold(table, 1, NotUnderstood(), speech(0.5))
    assert OFFER not in hold(table, 1, NotUnderstood(), transcript="um blah")


def test_the_offer_does_not_push_out_a_question(table):
    table(NAMING)
    assert OFFER not in hold(table, 1, NotUnderstood(), transcript=SENTENCE)
    assert "Quillon" in table("Beth")
