"""A log that is damaged, cut or missing after a kill, which is no error to SQLite."""

import shutil

import pytest

from companion.store import BOX, Store
from companion.store.backups import BACKUPS_KEPT
from tests.support.saved_games import contents, entries, entry, full_disk, on_disk, play

RESTORED = "The saved games were damaged, so I restored the latest backup."

LOSSES = {
    "missing": lambda log: log.unlink(),
    "empty": lambda log: log.write_bytes(b""),
    "cut": lambda log: log.write_bytes(log.read_bytes()[:30_000]),
    "bad header": lambda log: log.write_bytes(bytes(32) + log.read_bytes()[32:]),
    "bad page": lambda log: log.write_bytes(log.read_bytes().replace(b"roll 12", b"roll 21")),
}


@pytest.fixture
def killed(tmp_path):
    """Ten entries in the file, and the rest in its log. Gives the folder as a kill leaves it."""

    def kill(backed_up, played):
        with Store.open(tmp_path / "live", pytest.fail) as store:
            play(store, 10)
            store.save(BOX, None, {"volume": "old"})
        with Store.open(tmp_path / "live", pytest.fail) as store:
            store.save(BOX, None, {"volume": "new"})
            for number in range(10, played):
                store.save(1, entry(number))
                if number + 1 == backed_up:
                    store.tend(0)
                    store._folder.backups.wait()
            return shutil.copytree(tmp_path / "live", tmp_path / "killed")

    return kill


def opened(folder):
    said = []
    Store.open(folder, said.append).close()
    return said


@pytest.mark.parametrize("how", LOSSES)
@pytest.mark.parametrize("tally", ["kept", "lost"])
def test_a_newer_backup_is_read_and_then_restored(killed, how, tally):
    folder = killed(backed_up=30, played=30)
    LOSSES[how](folder / "games.db-wal")
    if tally == "lost":
        (folder / "games.tally").unlink()
    assert on_disk(folder) == entries(30)
    assert (opened(folder), opened(folder)) == ([RESTORED], [])
    with Store.read(folder) as view:
        assert (view.entries(1), view.notes(BOX)) == (entries(30), {"volume": "new"})
    assert (folder / "damaged-1/games.db").exists()


def test_the_newer_backup_is_played_from_on_a_full_disk_too(killed):
    folder = killed(backed_up=30, played=30)
    (folder / "games.db-wal").unlink()
    with full_disk():
        store = Store.open(folder, lambda _: None)
        store.save(1, entry(30))
    store.close()
    assert on_disk(folder) == entries(31)


def test_play_since_the_backup_is_said_to_be_lost(killed):
    folder = killed(backed_up=20, played=30)
    (folder / "games.db-wal").unlink()
    assert opened(folder) == [f"{RESTORED} The play since then is lost."]
    assert on_disk(folder) == entries(20)


def test_what_is_left_of_a_log_beats_an_older_backup_and_the_loss_is_said_once(killed):
    folder = killed(backed_up=12, played=30)
    log = folder / "games.db-wal"
    log.write_bytes(damaged := log.read_bytes().replace(b"roll 25", b"roll 52"))
    assert opened(folder) == ["The saved games were damaged, and the latest play is lost."]
    assert (opened(folder), on_disk(folder)) == ([], entries(25))
    assert (folder / "damaged-1/games.db-wal").read_bytes() == damaged


@pytest.mark.parametrize("tally", [None, b"", b"\xff" * 99])
def test_a_whole_log_raises_no_alarm(killed, tally):
    folder = killed(backed_up=20, played=30)
    if tally is not None:
        (folder / "games.tally").write_bytes(tally)
    assert (opened(folder), on_disk(folder)) == ([], entries(30))


def test_going_back_to_a_backup_by_hand_holds_and_the_later_one_is_never_rotated_away(tmp_path):
    with Store.open(tmp_path, pytest.fail) as store:
        play(store, 10)
    with Store.open(tmp_path, pytest.fail) as store:
        store.save(1, entry(10))
    earlier, later = sorted((tmp_path / "backups").iterdir())
    kept = later.read_bytes()
    shutil.copy(earlier, tmp_path / "games.db")
    assert "kept it apart" in opened(tmp_path)[0]
    for number in range(BACKUPS_KEPT + 1):
        with Store.open(tmp_path, pytest.fail) as store:
            store.save(1, entry(90 + number))
    assert on_disk(tmp_path)[:11] == [*entries(10), entry(90)]
    assert kept in contents(tmp_path).values()
