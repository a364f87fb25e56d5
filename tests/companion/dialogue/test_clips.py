import json
import os
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from companion.events import HoldEnded
from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.game_api.free_text import LONGEST_CLIP
from companion.store.database import FORMAT, GamesFile
from tests.support.checkout import ROOT
from tests.support.saved_games import contents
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


def clips(table, pattern="*.wav"):
    return list((table.settings.data_dir / "clips").glob(pattern))


def files_with(table, words):
    everything = contents(table.settings.data_dir).items()
    return [path for path, content in everything if words.encode() in content.lower()]


def exports(table):
    evening = Evening.of(table.daemon.store, None)
    return " ".join("".join(FORMATS[form](evening)) for form in ("md", "html", "json")).lower()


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
    table("say less", "next scene", f"/hold 2 /audio {words}")  # so it asks for no description
    assert clips(table, "*") == []


def test_a_clip_stops_at_its_limit_and_it_says_so(table, tmp_path):
    speech = say("the old man is afraid of water")
    (long := tmp_path / "long.wav").write_bytes(
        type(speech)(
            np.tile(
                np.pad(
                    speech.samples, (0, int(LONGEST_CLIP - 1) * speech.rate - len(speech.samples))
                ),
                2,
            )
        ).as_wav()
    )
    assert "seconds at most" in table("record the premise", f"/hold 1 /audio {long}")
    (path,) = clips(table)
    assert LONGEST_CLIP - 2 < table.daemon.store.clips.sound(path.stem).seconds <= LONGEST_CLIP


def test_erasing_asks_once_and_is_final(table, words):
    table("Beth spends on a fact", f"/hold 2 /audio {words}", "erase that clip", "no")
    assert len(clips(table)) == 1
    assert table("erase that clip", "/tap 1") == "Erased."
    assert (table("undo", "redo", "list the facts").lower(), clips(table, "*")) == ("a fact.", [])


def test_nothing_of_an_erased_clip_is_left_in_the_data_folder(table, words):
    table("Beth spends on a fact", f"/hold 2 /audio {words}", "make a note, zanzibar is a lie")
    table("undo", "redo", "the story so far")
    table.restart()  # which takes a backup
    table("next scene")
    assert list(table.settings.data_dir.glob("backups/*"))
    for said in ("afraid", "zanzibar"):
        assert [path.parent.name for path in files_with(table, said)] == ["clips"]
    table("erase all clips", "/tap 1")
    for said in ("afraid", "zanzibar"):
        assert (files_with(table, said), said in exports(table)) == ([], False)


def test_it_says_whose_words_it_will_erase_and_erases_only_those(sit):
    table = sit()
    table("make a note")
    table.daemon.dispatcher.hold_ended(HoldEnded(2, speech=say("it rains")))
    table("/hold 3 make a note, we owe Ida")
    table("Abel and Carl swap chairs")
    assert table("erase that clip").startswith("Erase what Carl typed as a note, for good?")
    table("/tap 1")
    assert (files_with(table, "owe ida"), len(clips(table))) == ([], 1)
    assert table("erase that clip").startswith("Erase what Beth recorded as a note, for good?")


def test_words_that_nobody_held_a_button_for_are_read_out_first(sit):
    asked = sit()("make a note, we owe Ida", "erase that clip")
    assert asked.startswith("Erase these words for good: we owe Ida?")


def test_erasing_all_takes_damaged_and_stray_clips_but_not_another_games(sit):
    table = sit()
    table("make a note, from the old game", "new game, quick start", "make a note, from this one")
    (note,) = files_with(table, "this one")
    damaged = note.rename(note.with_suffix(".wav"))
    for name in ("0123456789ab.wav", "ba9876543210.heard.txt", ".draft.txt"):
        damaged.with_name(name).write_text("left behind")
    assert table("erase all clips", "/tap 1") == "Erased."
    assert [path.read_text() for path in clips(table, "*")] == ["from the old game"]


def test_an_erased_name_no_longer_answers(sit):
    table = sit("storynite")
    table("Beth's character is called Borin Ironfist", "Ironfist takes two damage")
    table("erase that clip", "/tap 1")
    assert ("ironfist",) not in table.daemon.box.phrasebook.lists["player"].values
    assert table("Beth takes one damage").startswith("Beth takes one, and has seven")


def test_words_are_on_the_disk_before_the_action_that_has_them(sit, monkeypatch):
    table, synced, at_commit = sit(), [], []
    fsync, append = os.fsync, GamesFile.append
    monkeypatch.setattr(
        os, "fsync", lambda file: (synced.append(os.fstat(file).st_ino), fsync(file))
    )
    monkeypatch.setattr(
        GamesFile, "append", lambda *args: (at_commit.extend(synced), append(*args))
    )
    table("make a note, we owe Ida")
    (note,) = clips(table, "*")
    assert {note.stat().st_ino, note.parent.stat().st_ino} <= set(at_commit)


def test_words_typed_into_format_1_are_never_said_or_exported_once_erased(sit, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "games")
    table = sit(None, None)
    table("resume game one", "never mind")
    assert "siren" in exports(table)
    table("erase that clip", "/tap 1")
    assert "the siren goes off" in table("erase that clip")
    assert table("/tap 1") == "Erased."
    said = [table("list the facts"), table("the story so far"), exports(table), table.restart()]
    said += [exports(table), json.dumps(table.status)]
    while (undone := table("undo")).startswith("Undone"):
        said.append(undone + str(table.game))
    assert "siren" not in " ".join(said).lower()
    assert table("erase all clips", "/tap 1", "erase that clip") == "This game has no clips."


def test_erased_words_of_format_1_stay_erased_when_the_log_is_lost(sit, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "games")
    table = sit(None, None)
    table("resume game one", "never mind")
    table.restart()
    assert table("erase all clips", "/tap 1") == "Erased."
    no_log = shutil.ignore_patterns("*.db-*")
    table = sit(
        None, None, folder=shutil.copytree(tmp_path / "games", tmp_path / "cut", ignore=no_log)
    )
    assert "erased" not in table.journal.notes
    assert "siren" not in table("list the facts").lower() + exports(table)


def from_a_newer_version(folder):
    with closing(sqlite3.connect(folder / "games.db")) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")


def back_to_the_first_backup(folder):
    shutil.copy(min(folder.glob("backups/*")), folder / "games.db")


def damaged_with_no_backup(folder):
    shutil.rmtree(folder / "backups")
    (folder / "games.db").write_bytes((folder / "games.db").read_bytes()[:5_000])


@pytest.mark.parametrize(
    "mishap", [from_a_newer_version, back_to_the_first_backup, damaged_with_no_backup]
)
def test_erasing_all_spares_the_clips_of_games_that_are_kept_apart(sit, mishap):
    with sit() as table:
        table.restart()
        table("new game, quick start", "make a note, from the other game")
    mishap(table.settings.data_dir)
    table = sit()
    assert table("make a note, we owe Ida", "erase all clips", "/tap 1") == "Erased."
    assert [path.read_text() for path in clips(table, "*")] == ["from the other game"]


@pytest.mark.parametrize("left", [None, b"", b"we owe"])
def test_a_lost_note_is_said_to_be_missing_and_an_erased_one_is_not(sit, left):
    table = sit()
    table("make a note, it rains", "make a note, we owe nothing", "make a note, oops")
    table("erase that clip", "/tap 1")
    (note,) = files_with(table, "owe nothing")
    note.unlink() if left is None else note.write_bytes(left)
    table.restart()
    assert table("read the notes") == "It rains. One note is missing, or cut short."
    assert table("erase that clip", "/tap 1", "read the notes") == "It rains."
