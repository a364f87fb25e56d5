import sqlite3
from contextlib import closing

import numpy as np
import pytest

from companion.problem import Problem
from companion.store import BOX, Entry, Store
from drivers.sound import Sound
from tests.support.clips import keep
from tests.support.saved_games import contents, entries, entry, on_disk, play


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path, pytest.fail) as store:
        yield store


def test_games_come_back_oldest_first_with_the_chosen_one_current(store, tmp_path):
    first, second = play(store, 3, "quick-start"), play(store, 2)
    assert store.current() == second
    store.make_current(first)
    store.close()
    with Store.open(tmp_path, pytest.fail) as again:
        listed = [(game.id, game.game, game.entries) for game in again.games()]
        assert listed == [(first, "quick-start", 3), (second, "storynite", 2)]
        assert again.current() == first
        again.save(second, entry(2))
        assert again.entries(first) == again.entries(second) == entries(3)
    with Store.read(tmp_path) as view:
        assert view.entries(second) == entries(3)


def test_notes_are_overwritten_and_the_box_has_its_own(store, tmp_path):
    game = play(store, 1)
    store.save(game, None, {"throw": "1 2", "kept": "yes"})
    store.save(game, None, {"throw": ""})
    store.save(BOX, None, {"volume": "3"})
    with Store.read(tmp_path) as view:
        assert view.notes(game) == {"throw": "", "kept": "yes"}
        assert view.notes(BOX) == {"volume": "3"}
        assert [game.entries for game in view.games()] == [1]


@pytest.mark.parametrize("text", ["'); DROP TABLE journal; --", "Zoë 🎲\n", "a\0b", "007", ""])
def test_text_stays_text(store, tmp_path, text):
    game = store.start(text, Entry(*[text] * 5))
    store.save(game, None, {text: text})
    with Store.read(tmp_path) as view:
        assert view.entries(game) == [Entry(*[text] * 5)]
        assert (view.games()[0].game, view.notes(game)) == (text, {text: text})


def test_text_in_no_encoding_is_saved_escaped(store, tmp_path):
    store.start("storynite", Entry("name", "Zo\udceb", "", "{}", "[]"))
    assert on_disk(tmp_path)[0].label == "Zo\\udceb"


def test_a_game_that_does_not_exist_changes_nothing(store):
    game = play(store, 1)
    store.make_current(99)
    store.save(99, entry(1))
    assert (store.current(), store.entries(99), len(store.games())) == (game, [], 1)


def test_any_folder_name_will_do(tmp_path):
    folder = tmp_path / "new" / "what? 100% #1 é"
    with Store.open(folder, pytest.fail) as store:
        play(store, 2)
    assert on_disk(folder) == entries(2)


def test_the_file_is_format_2_with_a_log_that_is_synced(store, tmp_path):
    assert store._file._db.execute("PRAGMA synchronous").fetchone() == (2,)
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_saving_is_no_more_work_in_a_long_game(store):
    def steps_to_save(game):
        steps = []
        store._file._db.conn.set_progress_handler(lambda: steps.append(1), 1)
        store.save(game, entry(0), {"last": "0"})
        store._file._db.conn.set_progress_handler(None, 1)
        return len(steps)

    short = steps_to_save(play(store, 2))
    assert 0 < steps_to_save(play(store, 200)) <= short * 1.2


def test_a_second_daemon_is_refused_until_the_first_stops(store, tmp_path):
    with pytest.raises(Problem, match="already using"):
        Store.open(tmp_path, pytest.fail)
    play(store, 2)
    store.close()
    with Store.open(tmp_path, pytest.fail) as second:
        assert second.entries(1) == entries(2)


@pytest.mark.parametrize("path", ["file", "file/below", "x" * 300, "nul\0"])
def test_a_path_that_can_never_be_a_folder_is_refused(tmp_path, path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(Problem, match="not a folder"):
        Store.open(tmp_path / path, pytest.fail)
    with pytest.raises(Problem, match="not a folder"):
        Store.read(tmp_path / path)


def test_a_view_of_nothing_is_empty_and_creates_nothing(tmp_path):
    with Store.read(tmp_path / "absent") as view:
        assert (view.games(), view.current(), view.notes(BOX)) == ([], None, {})
    assert not list(tmp_path.iterdir())


def test_a_view_leaves_the_folder_as_it_was(store, tmp_path):
    play(store, 2)
    store.close()
    before = contents(tmp_path)
    assert on_disk(tmp_path) == entries(2)
    assert contents(tmp_path) == before


def test_a_view_shows_one_moment_and_does_not_hold_up_the_daemon(store, tmp_path):
    old, _ = play(store, 2), play(store, 1)
    with Store.read(tmp_path) as view:
        store.save(old, entry(2), {"last": "2"})
        assert (view.entries(old), view.notes(old)) == (entries(2), {"last": "1"})
    assert store.saving


def test_a_clip_plays_back_exactly_until_it_is_erased_from_everywhere(store, tmp_path):
    voice = Sound(np.arange(-4000, 4000, dtype=np.int16), 22_050)
    clip, other = keep(store, voice), keep(store, Sound(voice.samples[:9]))
    play(store, 2)
    store.close()
    with Store.open(tmp_path, pytest.fail) as again:
        assert again.clips.sound(clip).rate == voice.rate
        assert np.array_equal(again.clips.sound(clip).samples, voice.samples)
        assert again.clips.erase(clip)
        assert again.clips.sound(clip) is None
        assert len(again.clips.sound(other).samples) == 9
    assert not any(voice.samples.tobytes() in data for data in contents(tmp_path).values())


def test_a_clip_id_cannot_name_another_file(store, tmp_path):
    keep(store, voice := Sound(np.ones(9, dtype=np.int16)))
    (tmp_path / "mine.wav").write_bytes(voice.as_wav())
    assert store.clips.sound("../mine") is None
    store.clips.erase("../mine")
    assert (tmp_path / "mine.wav").exists()


def test_a_clip_that_the_disk_will_not_erase_is_admitted(store, tmp_path):
    (tmp_path / "clips" / "0123456789ab.wav").mkdir(parents=True)
    assert store.clips.sound("0123456789ab") is None
    assert not store.clips.erase("0123456789ab")
