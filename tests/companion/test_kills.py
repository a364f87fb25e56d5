"""The whole daemon, killed at random moments. One interpreter forks every victim, to be quick."""

import subprocess
import sys

from tests.support.checkout import ROOT

KILLS = 200
CUTTER = """
import os, random, signal, sys, time
from pathlib import Path
from companion.journal.shelf import open_game
from companion.store import Store
from tests.support.sitting import Sitting

def play_until_killed(folder, announce):
    table = Sitting(folder, None, None, model=folder / "no-model")
    table.daemon.printer.said = lambda _: os.write(announce, b"%d " % table.journal.state.scene)
    while True:
        table("next scene")

def scenes_in(folder):
    with Store.read(folder) as store:
        story = open_game(store, store.current()).state
    # A scene moves the storyteller on and pays two players: all of that, or none of it.
    assert sum(story.story_dice.values()) == 2 * story.scene
    assert story.storyteller == (f"p{(story.scene - 1) % 3 + 1}" if story.scene else None)
    return story.scene

chance, total = random.Random(6), 0
for kill in range(int(sys.argv[2])):
    folder = Path(sys.argv[1]) / str(kill // 20)
    if not folder.exists():
        with Sitting(folder, model=folder / "no-model") as table:
            table("skip introductions")
    before = scenes_in(folder)
    heard, announce = os.pipe()
    if not (victim := os.fork()):
        try:
            play_until_killed(folder, announce)
        finally:
            os._exit(1)
    os.close(announce)
    with open(heard, "rb") as announced:
        if kill % 4:  # most die in play for certain; the rest may still be starting
            announced.peek()
        time.sleep(chance.uniform(0, 0.03))
        os.kill(victim, signal.SIGKILL)
        assert os.waitpid(victim, 0)[1] == signal.SIGKILL
        scenes = [before, *map(int, announced.read().split())]
    assert scenes_in(folder) in (scenes[-1], scenes[-1] + 1)
    total += len(scenes) - 1
print(total)
"""


def test_kills_lose_no_announced_action_and_leave_none_half_done(tmp_path):
    command = [sys.executable, "-c", CUTTER, tmp_path, str(KILLS)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) >= KILLS / 2
