import sys
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from companion.store import Store
from companion.store.backups import BACKUP_SECONDS
from tests.support.kills import KILLS, announced_before_kill, run_alone
from tests.support.saved_games import entries, entry


def play(folder, announce):
    """With a backup always under way, and any complaint about the last kill on standard error."""
    store = Store.open(folder, partial(print, file=sys.stderr, flush=True))
    game = store.current() or store.start("storynite", entry(0))
    for number in count(len(store.entries(game))):
        store.save(game, entry(number), {"last": str(number)})
        announce(number + 1)
        store.tend(number * BACKUP_SECONDS / 10)


def kill_and_check(scratch):
    chance, total = Random(6), 0
    for kill in range(KILLS):
        folder = scratch / str(kill // 10)
        counts = announced_before_kill(partial(play, folder), chance.uniform(0, 0.02), kill % 2)
        total += len(counts)
        with Store.read(folder) as view:
            saved = view.entries(1)
            assert len(saved) >= max(counts, default=0)
            assert saved == entries(len(saved))
            assert view.notes(1) == ({"last": str(len(saved) - 1)} if saved[1:] else {})
            assert [game.id for game in view.games()] == ([view.current()] if saved else [])
    return total


def test_kills_lose_nothing_announced_and_leave_nothing_half_done(tmp_path):
    assert run_alone("tests.companion.store.test_power_cuts", tmp_path) >= KILLS / 2


if __name__ == "__main__":
    print(kill_and_check(Path(sys.argv[1])))
