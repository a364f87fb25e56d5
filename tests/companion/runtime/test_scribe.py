"""Transcripts, from the hold to the export. The real model is tried in the first test alone."""

import threading

import pytest

from companion.command import WORDS, command
from companion.events import FreeWords, Heard, HoldEnded
from companion.export.evening import Evening
from companion.export.formats import as_markdown
from companion.runtime.gestures import LONGEST_HOLD
from companion.runtime.scribe import LINGER, RETRY
from drivers import cues
from drivers.transcriber import MockTranscriber
from tests.support.sitting import transcriber
from tests.support.speech import say

SOUND = cues.chime()


def hearing(table, *words):
    table.daemon.scribe.transcriber = mock = MockTranscriber(*words)
    return mock


def note(table, rough="", sound=SOUND):
    table("/hold 1 make a note")
    table.daemon.handle(HoldEnded(1, speech=sound, transcript=rough))


def tell(table, rough, name, **slots):
    """A command with spoken free words."""
    heard = Heard(name, command(name, note=WORDS, **slots), free_words=FreeWords(rough, SOUND))
    table.daemon.handle(HoldEnded(1, heard))


def story(table):
    table.said()
    return "".join(as_markdown(Evening.of(table.daemon.store, None)))


def files(tmp_path):
    return sorted("".join(path.suffixes) for path in tmp_path.glob("games/clips/*"))


def test_a_clip_from_before_there_was_a_model_is_transcribed_at_the_next_start(sit):
    with sit() as table:
        note(table, "the old fridge", say("The old bridge is closed until the morning."))
        assert "The old fridge" in story(table)
    table = sit(None, None, transcriber=transcriber())
    assert "> The old bridge is closed until the morning.†" in story(table)


def test_the_model_is_loaded_only_while_there_is_work(sit):
    mock = hearing(table := sit(), "It rains.")
    table("make a note that it is typed")
    assert not mock.working
    note(table)
    assert "It rains" in story(table) and mock.working
    table.wait(LINGER)
    assert not mock.working


def test_after_a_failure_the_clip_is_played_and_is_transcribed_later(sit):
    (mock := hearing(table := sit(), "It rains.")).unplug()
    note(table, "at reins")
    assert table.said() == "Noted."
    assert table("play that back") == "[clip: a note]."
    mock.plug()
    assert "At reins" in story(table)
    table.wait(RETRY)
    assert "It rains" in story(table)


def test_play_goes_on_meanwhile_and_a_transcript_that_outlives_its_clip_is_thrown_away(
    sit, tmp_path
):
    mock, erased = hearing(table := sit()), threading.Event()
    mock.transcribe = lambda *_: erased.wait(60) and "It rains."
    note(table)
    table.wait(0)
    table.daemon.handle(Heard("erase", command("erase_clip"), addressed=True))
    table.daemon.handle(Heard("yes", command("answer", yes_or_no=True), addressed=True))
    assert table.daemon.scribe.busy
    erased.set()
    assert table.said().endswith("Erased.")
    assert files(tmp_path) == []


def test_erasing_a_clip_erases_its_transcript(sit, tmp_path):
    hearing(table := sit(), "It rains.")
    note(table, "at reins")
    table.said()
    assert files(tmp_path) == [".heard.txt", ".transcript.txt", ".wav"]
    table("erase that clip", "yes")
    assert files(tmp_path) == []


def test_noise_keeps_none_of_the_words_that_the_recogniser_guessed(sit):
    hearing(table := sit(), "")
    note(table, "huh")
    assert "uh" not in story(table)


def test_names_are_spelt_as_the_table_has_them_even_if_that_comes_later(sit):
    hearing(table := sit(), "Both Karl and Yookie owe Tim a coin.")
    note(table)
    assert "Both Carl and Yookie owe Tim" in story(table)
    table("Abel is playing Yuki", "Beth is playing Tom")
    assert "Both Carl and Yuki owe Tim" in story(table)


def test_a_name_that_the_transcriber_made_nothing_of_is_shown_as_it_was_first_heard(sit):
    hearing(table := sit(), "")
    tell(table, "maria", "name_character")
    assert "Maria" in story(table)


def test_a_name_is_written_without_a_full_stop(sit):
    hearing(table := sit(), "Priya.")
    tell(table, "maria", "name_character")
    assert "Priya†" in story(table) and "Priya.†" not in story(table)


def test_what_was_cut_from_the_rough_transcript_is_found_in_the_true_one(sit):
    hearing(table := sit(), "That Yuki flies home to Osaka.")
    tell(table, "that you key flies hum to sock a", "record_detail", detail="issue")
    assert "Issue: Yuki flies home to Osaka" in story(table)


def test_a_spoken_list_is_parted_at_the_transcribers_commas(sit):
    hearing(table := sit(), "Proud, always tired and kind.")
    tell(table, "proud all ways tired and kind", "record_traits")
    assert table.said().endswith("Abel's traits: Proud; always tired; kind.")
    table.restart()
    assert "Proud; always tired; kind" in table("tell me about Abel")


def test_with_no_transcriber_a_spoken_list_is_still_kept(sit):
    tell(table := sit(), "proud all ways tired", "record_traits")
    assert "I kept that as one trait" in table.said()


@pytest.mark.parametrize("given", ["undo", "never_mind"])
def test_a_list_that_is_taken_back_in_time_never_touches_the_disk(sit, tmp_path, given):
    hearing(table := sit(), "Proud, kind.")
    tell(table, "proud kind", "record_traits")
    table.daemon.handle(Heard(given, command(given), addressed=True))
    assert table.said().endswith("I won't keep those.")
    assert files(tmp_path) == []


def test_a_hold_that_was_cut_short_is_said_to_be(sit):
    table = sit()
    table("/hold 1 make a note")
    table.daemon.ears.end_hold = lambda button: table.daemon.post(HoldEnded(button, speech=SOUND))
    table.console.edge(1, down=True)
    table.wait(LONGEST_HOLD - 1)
    assert table.said() == ""
    table.wait(1)
    assert table.said().startswith("Noted. A hold lasts")
