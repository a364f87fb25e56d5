"""The time and memory that an export takes: `python -m benchmarks.export [ACTIONS,CLIPS ...]`.

The game is StoryNite, played as in `benchmarks.size`. Each clip is a ten-second note.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = ("3000,300", "20000,0", "100000,0")
SECONDS, MOST_PLAYED = 10, 280
NOTE = "the ferryman told Fenwick that the bell in the old tower rings by itself on stormy nights"


def record(folder, actions, clips):
    # Imported only in the child, as a process's peak memory starts from its parent's.
    from itertools import islice

    import numpy as np

    from benchmarks.size import new_game
    from companion.events import HoldEnded
    from companion.store.database import GamesFile
    from companion.store.records import Pages
    from drivers.sound import HEARING_RATE, Sound
    from tests.support.speech import say

    speech = Sound(np.resize(say(NOTE).samples, SECONDS * HEARING_RATE))
    table, lines = new_game(folder, "storynite")
    with table:
        for number in range(clips):
            table("make a note")
            heard = f"{NOTE}, for time {number}"
            table.daemon.dispatcher.hold_ended(HoldEnded(1, speech=speech, transcript=heard))
        kept, packed = table.daemon.store.clips, speech.as_opus()
        while due := kept.next_to_pack():  # as the box does in the course of an evening
            kept.add_opus(due[0], packed)
        first = table.journal.length
        if played := min(actions - clips, MOST_PLAYED):
            table(*islice(lines, played))
        entries, checkpoint = table.journal.entries, checkpoint_of(table.journal)
    file = GamesFile.for_writing(folder / "games.db")
    title, length = list(file.titles())[-1], len(entries)
    while length < actions:
        more = [again(entry, length) for entry in entries[first:][: actions - length]]
        notes = {"checkpoint": f"[{length + len(more)},{checkpoint}]"}
        file.append({title: Pages(more, notes, after=length)}, None)
        length += len(more)
    file.close()


def checkpoint_of(journal):
    from companion.game_api.seats import Table
    from companion.journal import changes

    shape = tuple[Table, journal.game.state_type]
    return changes.as_json(changes.encode((journal.table, journal.state), shape))


def again(entry, mark):
    """Playing them all would take too long, so later actions are copies, about other rolls."""
    from dataclasses import replace

    return replace(entry, moments=entry.moments.replace('"about":"', f'"about":"{mark} '))


def measure(size, scratch):
    games = scratch / "games"
    subprocess.run([sys.executable, "-m", "benchmarks.export", "record", games, size], check=True)
    for ending in ("html", "json"):
        page, began = scratch / f"story.{ending}", time.perf_counter()
        export = [sys.executable, "-m", "companion", "export", "--data-dir", games, "-o", page]
        *_, usage = os.wait4(subprocess.Popen(export).pid, 0)
        print(
            f"{size} as {ending}: {usage.ru_maxrss * 1024 / 1e6:.0f} MB of memory at most, "
            f"a file of {page.stat().st_size / 1e6:,.1f} MB, {time.perf_counter() - began:.1f} s, "
            f"of which {usage.ru_utime + usage.ru_stime:.1f} s on a CPU",
            flush=True,
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["record"]:
        record(Path(sys.argv[2]), *map(int, sys.argv[3].split(",")))
    else:
        for size in sys.argv[1:] or SIZES:
            with tempfile.TemporaryDirectory() as scratch:
                measure(size, Path(scratch))
