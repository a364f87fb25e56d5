"""SIGKILL at random moments. It cannot show what a card does with a write it has confirmed."""

import subprocess
import sys
from pathlib import Path

KILLS = 200

# One interpreter forks every victim, since starting 200 would take minutes.
CUTTER = """
import os, random, signal, sys, time
from pathlib import Path
from companion.store import Store
from companion.store.backups import BACKUP_SECONDS
from tests.support.saved_games import entries, entry

def complain(sentence):
    print(sentence, file=sys.stderr, flush=True)

def play_until_killed(folder, announce):
    store = Store.open(folder, complain)
    game = store.current() or store.start("storynite", entry(0))
    for number in range(len(store.entries(game)), 10**6):
        store.save(game, entry(number), {"last": str(number)})
        os.write(announce, b"%d " % (number + 1))
        store.tend(number * BACKUP_SECONDS / 10)

chance, total = random.Random(6), 0
for kill in range(int(sys.argv[2])):
    folder = Path(sys.argv[1]) / str(kill // 10)
    heard, announce = os.pipe()
    if not (victim := os.fork()):
        try:
            play_until_killed(folder, announce)
        finally:
            os._exit(1)
    os.close(announce)
    with open(heard, "rb") as announced:
        if kill % 2:  # half die in play for certain; the rest may still be starting
            announced.peek()
        time.sleep(chance.uniform(0, 0.02))
        os.kill(victim, signal.SIGKILL)
        assert os.waitpid(victim, 0)[1] == signal.SIGKILL
        counts = [int(count) for count in announced.read().split()]
    total += len(counts)
    with Store.read(folder) as view:
        saved = view.entries(1)
        assert len(saved) >= max(counts, default=0)
        assert saved == entries(len(saved))
        assert view.notes(1) == ({"last": str(len(saved) - 1)} if saved[1:] else {})
        assert [game.id for game in view.games()] == ([view.current()] if saved else [])
print(total)
"""


def test_kills_lose_nothing_announced_and_leave_nothing_half_done(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", CUTTER, tmp_path, str(KILLS)],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) >= KILLS / 2
