"""Damaged files, backups, and files from a newer version."""

import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.problem import Problem
from companion.store import BOX, Store
from companion.store.backups import BACKUP_SECONDS, BACKUPS_KEPT
from companion.store.database import FORMAT
from tests.support.saved_games import contents, entries, entry, full_disk, on_disk, play

PAGE = 4096
RESTORED = "The saved games were damaged, so I restored the latest backup."


def bad_page(data):
    start = data.index(b"roll 15") // PAGE * PAGE
    return data[:start] + b"\xff" * PAGE + data[start + PAGE :]


DAMAGE = {
    "garbage": lambda data: random.Random(1).randbytes(len(data)),
    "truncated": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "one bad page": bad_page,
    "one wrong letter": lambda data: data.replace(b"roll 15", b"roll 51"),
    "not UTF-8": lambda data: data.replace(b"roll 15", b"roll \xff\xff"),
}


def spoil(path, how):
    path.write_bytes(data := how(path.read_bytes()))
    return data


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def backups(folder):
    return sorted((folder / "backups").glob("games.*.db"))


@pytest.fixture
def folder(tmp_path):
    """One game of 30 entries, stopped cleanly and so backed up."""
    with Store.open(tmp_path / "games", pytest.fail) as store:
        play(store, 30)
    return tmp_path / "games"


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_set_aside_and_the_backup_restored(folder, how):
    damaged, said = spoil(folder / "games.db", DAMAGE[how]), []
    with pytest.raises(Problem, match="damaged"):
        Store.read(folder)
    with Store.open(folder, said.append) as store:
        store.save(store.current(), entry(30))
    assert said == [RESTORED]
    assert on_disk(folder) == entries(31)
    assert (folder / "damaged-1" / "games.db").read_bytes() == damaged


@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        (b"format 3\0\x10\0\2", b"format 3\0\x10\0\6"),  # the header says "read-only"
        (b"PRIMARY KEY", b"PRIMARY KEX"),
        (b"INTEGER PRIMARY", b"INTEGEP PRIMARY"),
        (b"applied_at", b"applied_as"),
        (b"\3\x13\x08box", b"\3\x13\x09box"),  # the index sends the box to a game's row
    ],
)
def test_damage_to_the_layout_neither_stops_saving_nor_mixes_up_games(folder, sound, spoilt):
    assert spoilt in spoil(folder / "games.db", lambda data: data.replace(sound, spoilt))
    with Store.open(folder, lambda _: None) as store:
        assert (store.entries(1), store.notes(BOX)) == (entries(30), {})
        play(store, 2)
    assert on_disk(folder) == entries(2)


@pytest.mark.parametrize(
    "edit", ["DROP TABLE notes", "DELETE FROM journal WHERE id = 7", "PRAGMA user_version = 0"]
)
def test_a_file_that_was_edited_counts_as_damaged(folder, edit):
    run_sql(folder / "games.db", edit)
    Store.open(folder, lambda _: None).close()
    assert on_disk(folder) == entries(30)


@pytest.mark.parametrize("how", ["garbage", "empty", "one bad page"])
def test_the_log_is_set_aside_with_its_file(folder, tmp_path, how):
    cut = tmp_path / "cut"
    with Store.open(folder, pytest.fail) as store:
        store.save(1, entry(30))
        shutil.copytree(folder, cut)
    damaged, log = spoil(cut / "games.db", DAMAGE[how]), (cut / "games.db-wal").read_bytes()
    Store.open(cut, lambda _: None).close()
    assert (cut / "damaged-1" / "games.db").read_bytes() == damaged
    assert (cut / "damaged-1" / "games.db-wal").read_bytes() == log


def test_no_wrong_byte_anywhere_changes_a_game_or_stops_saving(folder, tmp_path):
    sound, chance = (folder / "games.db").read_bytes(), random.Random(2)
    for trial in range(60):
        copy = shutil.copytree(folder, tmp_path / str(trial))
        data, page = bytearray(sound), chance.randrange(len(sound) // PAGE)
        # Pages keep their structure at the start and their rows at the end.
        data[page * PAGE + chance.randrange(-60, 24)] ^= chance.randrange(1, 256)
        (copy / "games.db").write_bytes(data)
        with Store.open(copy, lambda _: None) as store:
            store.save(store.current(), entry(30))
            assert store.saving
        assert on_disk(copy) == entries(31)


@pytest.mark.parametrize("how", DAMAGE)
def test_damage_during_play_loses_nothing_of_the_game_in_hand(folder, how):
    said = []
    with Store.open(folder, said.append) as store:
        store.save(1, entry(30))
        damaged = spoil(folder / "games.db", DAMAGE[how])
        store.save(1, entry(31), {"last": "31"})
        deadline = time.monotonic() + 60
        while not said and time.monotonic() < deadline:
            store.tend(0)
            time.sleep(0.01)
        assert said == [RESTORED]
        assert on_disk(folder) == entries(32)
    assert (folder / "damaged-1" / "games.db").read_bytes() == damaged


def test_damage_to_an_old_game_is_mended_when_it_is_read(folder):
    with Store.open(folder, pytest.fail) as store:
        play(store, 2)
    spoil(folder / "games.db", DAMAGE["one wrong letter"])
    said = []
    with Store.open(folder, said.append) as store:
        assert store.entries(1) == entries(30)
    assert said == [RESTORED]


def play_on_past_the_backup_then_spoil_the_old_game(folder):
    with Store.open(folder, pytest.fail) as store:
        play(store, 9)
    with Store.open(folder, pytest.fail) as store:
        store.save(2, entry(9), {"last": "9"})
    backups(folder)[-1].unlink()
    spoil(folder / "games.db", bad_page)


def test_play_since_the_backup_is_salvaged_if_the_damage_is_elsewhere(folder):
    play_on_past_the_backup_then_spoil_the_old_game(folder)
    with Store.open(folder, lambda _: None) as store:
        assert (store.entries(1), store.entries(2)) == (entries(30), entries(10))
        assert (store.current(), store.notes(2)) == (2, {"last": "9"})


def test_a_game_that_went_two_ways_on_a_damaged_and_full_disk_is_kept_both_ways(folder):
    play_on_past_the_backup_then_spoil_the_old_game(folder)
    with full_disk():
        store = Store.open(folder, lambda _: None)
        assert store.entries(2) == entries(9)
        store.save(2, entry(99))
    store.close()
    with Store.read(folder) as view:
        assert view.entries(2) == entries(10)
        assert view.entries(view.current()) == [*entries(9), entry(99)]


def test_a_bad_backup_is_passed_over_and_kept(folder):
    with Store.open(folder, pytest.fail) as store:
        store.save(1, entry(30))
    bad = spoil(backups(folder)[-1], bad_page)
    spoil(folder / "games.db", DAMAGE["garbage"])
    for _ in range(BACKUPS_KEPT + 1):
        with Store.open(folder, lambda _: None) as store:
            store.save(1, None, {"again": "yes"})
    assert on_disk(folder) == entries(30)
    assert bad in contents(folder).values()


def test_with_no_backup_it_says_so_and_keeps_each_damaged_file(tmp_path):
    for rubbish, loss in ((b"first", ""), (b"second", " Earlier play is lost.")):
        (tmp_path / "games.db").write_bytes(rubbish)
        said = []
        with Store.open(tmp_path, said.append) as store:
            play(store, 2)
        assert said == [f"The saved games were damaged, with no backup; I kept what I could.{loss}"]
        shutil.rmtree(tmp_path / "backups")
    assert {b"first", b"second"} < set(contents(tmp_path).values())


def test_a_missing_file_is_restored(folder):
    (folder / "games.db").unlink()
    said = []
    Store.open(folder, said.append).close()
    assert said == ["The saved games were missing, so I restored the latest backup."]
    assert on_disk(folder) == entries(30)


def test_backups_roll_only_when_due_and_only_after_play(folder):
    def newest_after_tending(now):
        store.tend(now)
        store._folder.backups.wait()
        return int(backups(folder)[-1].suffixes[0][1:])

    with Store.open(folder, pytest.fail) as store:
        assert newest_after_tending(0) == 1
        for turn in range(1, 6):
            store.save(1, entry(29 + turn))
            assert newest_after_tending(turn * BACKUP_SECONDS) == turn + 1
            store.save(1, None, {"turn": str(turn)})
            assert newest_after_tending(turn * BACKUP_SECONDS + 1) == turn + 1
    assert len(list((folder / "backups").iterdir())) == BACKUPS_KEPT


def test_a_newer_file_is_left_alone_and_play_is_saved_beside_it(folder):
    run_sql(folder / "games.db", f"PRAGMA user_version = {FORMAT + 1}")
    before, said = contents(folder), []
    with pytest.raises(Problem, match="newer version"):
        Store.read(folder)
    with Store.open(folder, said.append) as store:
        assert store.games() == []
        play(store, 3)
    with Store.open(folder, said.append) as store:
        assert store.entries(store.current()) == entries(3)
    assert ["newer version" in sentence for sentence in said] == [True, True]
    assert before.items() <= contents(folder).items()


@pytest.mark.parametrize("block", [Path.touch, lambda path: path.symlink_to("unplugged")])
@pytest.mark.parametrize("when", ["before", "during"])
def test_backups_that_cannot_be_written_are_reported_once_and_resume(tmp_path, block, when):
    said = []
    if when == "before":
        block(tmp_path / "backups")
    with Store.open(tmp_path, said.append) as store:
        assert bool(said) == (when == "before")
        if when == "during":
            block(tmp_path / "backups")
        for turn in range(3):
            play(store, 2)
            store.tend(turn * BACKUP_SECONDS)
            store._folder.backups.wait()
        assert len(said) == 1 and "backups is not a folder that I can write to" in said[0]
        (tmp_path / "backups").unlink()
    assert len(backups(tmp_path)) == 1


@pytest.mark.parametrize("how", ["empty", "garbage", "missing"])
@pytest.mark.parametrize("stop", ["clean", "killed"])
def test_a_restore_that_loses_play_says_so_once(folder, tmp_path, how, stop):
    with Store.open(folder, pytest.fail) as store:
        store.save(1, entry(30))
        shutil.copytree(folder, tmp_path / "killed", ignore=shutil.ignore_patterns("*.db-*"))
    backups(folder)[-1].unlink()
    folder, said = folder if stop == "clean" else tmp_path / "killed", []
    if how == "missing":
        (folder / "games.db").unlink()
    else:
        spoil(folder / "games.db", DAMAGE[how])
    for _ in range(2):
        Store.open(folder, said.append).close()
    assert [news.partition(" backup. ")[2] for news in said] == ["The play since then is lost."]
