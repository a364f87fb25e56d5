"""Play goes on while the disk refuses, and is saved when it stops refusing."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import numpy as np
import pytest

from companion.problem import Problem
from companion.store import BOX, Store
from drivers.sound import Sound
from tests.support.clips import keep
from tests.support.saved_games import entries, entry, full_disk, on_disk, play

CAUGHT_UP = "I can save again, and have caught up."
VOICE = Sound(np.arange(999, dtype=np.int16))


@contextmanager
def no_more_pages(store, _):
    store._file._db.execute("PRAGMA max_page_count = 1")
    yield
    store._file._db.execute("PRAGMA max_page_count = 1000000")


@contextmanager
def read_only(store, _):
    store._file._db.execute("PRAGMA query_only = ON")
    with full_disk():
        yield


@contextmanager
def locked(_, folder):
    with closing(sqlite3.connect(folder / "games.db")) as stranger:
        stranger.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda *_: full_disk(), "full"),
        (no_more_pages, "the disk is full;"),
        (read_only, "read-only"),
        (locked, "another program"),
    ],
)
def test_a_fault_in_play_is_said_once_and_the_backlog_is_saved_in_order(tmp_path, fault, cause):
    said = []
    with Store.open(tmp_path, said.append) as store:
        first = play(store, 2)
        with fault(store, tmp_path):
            for number in range(2, 30):
                store.save(first, entry(number))
            second = play(store, 5)
            store.save(BOX, None, {"volume": "2"})
            store.tend(0)
            store.tend(1000)
            assert not store.saving
            assert [game.entries for game in store.games()] == [30, 5]
            assert (store.entries(first), store.current()) == (entries(30), second)
        store.tend(2000)
        assert store.saving
        with Store.read(tmp_path) as view:
            assert (view.entries(first), view.entries(second)) == (entries(30), entries(5))
            assert (view.current(), view.notes(BOX)) == (second, {"volume": "2"})
    assert cause in said[0]
    assert said[1:] == [CAUGHT_UP]


@pytest.mark.parametrize("room", [0, 5_000, 40_000])
def test_a_first_start_on_a_full_disk_plays_and_saves_later(tmp_path, room):
    said = []
    with full_disk(room):
        store = Store.open(tmp_path, said.append)
        play(store, 3)
    store.close()
    assert on_disk(tmp_path) == entries(3)
    assert "full" in said[0]
    assert said[1:] == [CAUGHT_UP]


@pytest.mark.parametrize("stopped", ["cleanly", "by a power cut"])
def test_a_start_on_a_full_disk_still_resumes(tmp_path, stopped):
    folder = tmp_path / "games"
    with Store.open(tmp_path / "before", pytest.fail) as store:
        old, game = play(store, 2), play(store, 3)
        if stopped == "cleanly":
            store.close()
        shutil.copytree(tmp_path / "before", folder)
    with full_disk():
        store = Store.open(folder, lambda _: None)
        assert (store.current(), store.entries(old)) == (game, entries(2))
        store.save(game, entry(3))
        assert not store.saving
    store.close()
    assert on_disk(folder) == entries(4)


def test_a_game_begun_while_the_file_could_not_be_read_overwrites_none(tmp_path):
    with Store.open(tmp_path, pytest.fail) as store:
        play(store, 2, "old")
        store.save(BOX, None, {"rate": "1", "volume": "1"})
    with closing(sqlite3.connect(tmp_path / "games.db")) as stranger:
        stranger.execute("PRAGMA locking_mode = EXCLUSIVE")
        stranger.execute("BEGIN EXCLUSIVE")
        store = Store.open(tmp_path, lambda _: None)
        new = play(store, 3, "new")
        store.save(BOX, None, {"volume": "2"})
        assert not store.saving
    with store:
        store.tend(0)
        store.save(new, entry(3))
        assert [(game.game, game.entries) for game in store.games()] == [("old", 2), ("new", 4)]
        assert store.notes(BOX) == {"rate": "1", "volume": "2"}
    assert on_disk(tmp_path) == entries(4)


def test_clips_wait_too_and_share_the_one_warning(tmp_path):
    said = []
    with Store.open(tmp_path, said.append) as store:
        with full_disk():
            kept, erased = keep(store, VOICE), keep(store, VOICE)
            play(store, 2)
            assert store.clips.sound(kept).as_wav() == VOICE.as_wav()
            assert store.clips.erase(erased)
        store.tend(0)
        assert [path.stem for path in (tmp_path / "clips").iterdir()] == [kept]
    assert said[1:] == [CAUGHT_UP]


@pytest.mark.parametrize("what", ["games.db", "games.db-wal", "games.db*", "*", "the folder"])
def test_every_game_outlives_deletion_in_play(tmp_path, what):
    folder, said = tmp_path / "games", []
    with Store.open(folder, pytest.fail) as store:
        old, game = play(store, 4), play(store, 2)
    shutil.rmtree(folder / "backups")
    with Store.open(folder, said.append) as store:
        store.save(game, entry(2))
        for path in folder.glob(what):
            path.unlink()
        if what == "the folder":
            shutil.rmtree(folder)
        store.save(game, entry(3))
        with Store.read(folder) as view:
            assert view.entries(old) == view.entries(game) == entries(4)
        with pytest.raises(Problem, match="already using"):
            Store.open(folder, pytest.fail)
    assert said == ["The saved games were removed, so I have put them back."]


def test_a_daemon_whose_folder_was_taken_over_waits_its_turn(tmp_path):
    folder, said = tmp_path / "games", []
    with Store.open(folder, said.append) as store:
        game = play(store, 2)
        shutil.rmtree(folder)
        with Store.open(folder, pytest.fail) as other:
            play(other, 5)
            store.save(game, entry(2))
            assert "another program" in said[0]
            assert on_disk(folder) == entries(5)
    assert on_disk(folder) == entries(3)
    assert on_disk(folder / "displaced-1") == entries(5)
