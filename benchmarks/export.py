"""The memory that an HTML export takes, as its game grows: `python -m benchmarks.export`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = ((0, 0), (300, 0), (3_000, 0), (300, 20_000))  # clips, and other actions
SECONDS = 10  # of each clip


def record(folder, clips, actions):
    # Imported only in the child, as a process's peak memory starts from its parent's.
    import numpy as np

    from benchmarks.size import new_game, play_up_to
    from companion.events import HoldEnded
    from drivers.sound import HEARING_RATE, Sound

    noise = np.random.default_rng(1).integers(-999, 999, SECONDS * HEARING_RATE, np.int16)
    table, lines = new_game(folder, "storynite")
    with table:
        play_up_to(table, lines, actions)
        for _ in range(clips):
            table("make a note")
            table.daemon.dispatcher.hold_ended(HoldEnded(1, speech=Sound(noise)))


def measure(clips, actions, scratch):
    games, page = scratch / "games", scratch / "story.html"
    recording = [sys.executable, "-m", "benchmarks.export", games, str(clips), str(actions)]
    subprocess.run(recording, check=True)
    began = time.perf_counter()
    export = [sys.executable, "-m", "companion", "export", "--data-dir", games, "-o", page]
    *_, usage = os.wait4(subprocess.Popen(export).pid, 0)
    print(
        f"{clips:,} clips and {actions:,} other actions: "
        f"{usage.ru_maxrss * 1024 / 1e6:.0f} MB of memory at most, "
        f"a page of {page.stat().st_size / 1e6:,.0f} MB, {time.perf_counter() - began:.0f} s"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        record(Path(sys.argv[1]), *map(int, sys.argv[2:]))
    else:
        for clips, actions in SIZES:
            with tempfile.TemporaryDirectory() as scratch:
                measure(clips, actions, Path(scratch))
