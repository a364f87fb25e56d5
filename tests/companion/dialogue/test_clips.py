import numpy as np
import pytest

from tests.support.sitting import model
from tests.support.speech import say


@pytest.fixture
def table(sit):
    table = sit(model=model())
    table("skip introductions", "next scene")
    return table


@pytest.fixture
def words(tmp_path):
    (path := tmp_path / "words.wav").write_bytes(say("the old man is afraid of water").as_wav())
    return path


def clips(table):
    return list((table.settings.data_dir / "clips").glob("*"))


def test_a_hold_after_a_prompt_is_kept_and_played_back_next_week(table, words):
    assert table("Beth spends on a fact", f"/hold 2 /audio {words}") == "Recorded."
    assert "Previously: [clip: a fact]" in table.restart()
    (clip,) = (table.daemon.store.clips.sound(path.stem) for path in clips(table))
    assert clip.seconds == pytest.approx(say("the old man is afraid of water").seconds, abs=0.6)
    played = table.daemon.rig.speaker.played
    assert any(abs(sound.seconds - clip.seconds) < 0.2 for sound in played)


def test_nothing_else_is_ever_recorded(table, words):
    table(f"/audio {words}", f"/hold 2 /audio {words}")
    table("Beth spends on a fact", f"/audio {words}", f"/hold 3 /audio {words}")
    table("/wait 60", f"/hold 2 /audio {words}")
    assert clips(table) == []


def test_a_clip_stops_at_fifteen_seconds(table, tmp_path):
    speech = say("the old man is afraid of water")
    (long := tmp_path / "long.wav").write_bytes(type(speech)(np.tile(speech.samples, 12)).as_wav())
    table("record the premise", f"/hold 1 /audio {long}")
    (path,) = clips(table)
    assert 14 < table.daemon.store.clips.sound(path.stem).seconds <= 15


def test_erasing_asks_once_and_is_final(table, words):
    table("Beth spends on a fact", f"/hold 2 /audio {words}", "erase that clip", "no")
    assert len(clips(table)) == 1
    assert table("erase that clip", "/tap 1") == "Erased."
    assert (table("undo", "redo", "list the facts"), clips(table)) == ("a fact.", [])
