import sys
from functools import partial
from pathlib import Path
from random import Random

from companion.journal.lookup import open_game
from companion.store import Store
from tests.support.kills import KILLS, announced_before_kill, run_alone
from tests.support.sitting import Sitting


def play(folder, announce):
    table = Sitting(folder, None, None, model=folder / "no-model")
    table.daemon.printer.said = lambda *_, **__: announce(table.journal.state.scene)
    while True:
        table("next scene")


def scenes_in(folder):
    with Store.read(folder) as store:
        story = open_game(store, store.current()).state
    # A scene moves the storyteller on and pays two players: all of that, or none of it.
    assert sum(story.story_dice.values()) == 2 * story.scene
    assert story.storyteller == (f"p{(story.scene - 1) % 3 + 1}" if story.scene else None)
    return story.scene


def kill_and_check(scratch):
    chance, total = Random(6), 0
    for kill in range(KILLS):
        if not (folder := scratch / str(kill // 20)).exists():
            with Sitting(folder, model=folder / "no-model") as table:
                table("skip introductions")
        before = scenes_in(folder)
        scenes = announced_before_kill(partial(play, folder), chance.uniform(0, 0.03), kill % 4)
        assert scenes_in(folder) - max(scenes, default=before) in (0, 1)
        total += len(scenes)
    return total


def test_killing_the_daemon_loses_no_announced_action_and_leaves_none_half_done(tmp_path):
    assert run_alone("tests.companion.runtime.test_kills", tmp_path) >= KILLS / 2


if __name__ == "__main__":
    print(kill_and_check(Path(sys.argv[1])))
