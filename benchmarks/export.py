"""The memory that an HTML export takes, as its clips grow: `python -m benchmarks.export`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLIPS, SECONDS = (0, 300, 3_000), 10


def record(folder, clips):
    # Imported only in the child, as a process's peak memory starts from its parent's.
    import numpy as np

    from companion.events import HoldEnded
    from drivers.sound import HEARING_RATE, Sound
    from tests.support.sitting import Sitting

    noise = np.random.default_rng(1).integers(-999, 999, SECONDS * HEARING_RATE, np.int16)
    with Sitting(folder, model=folder / "no-model") as table:
        for _ in range(clips):
            table("make a note")
            table.daemon.dispatcher.hold_ended(HoldEnded(1, speech=Sound(noise)))


def measure(clips, scratch):
    games, page = scratch / "games", scratch / "story.html"
    recording = [sys.executable, "-m", "benchmarks.export", games, str(clips)]
    subprocess.run(recording, check=True)
    began = time.perf_counter()
    export = [sys.executable, "-m", "companion", "export", "--data-dir", games, "-o", page]
    *_, usage = os.wait4(subprocess.Popen(export).pid, 0)
    print(
        f"{clips:,} clips: {usage.ru_maxrss * 1024 / 1e6:.0f} MB of memory at most, "
        f"a page of {page.stat().st_size / 1e6:,.0f} MB, {time.perf_counter() - began:.0f} s"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        record(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        for clips in CLIPS:
            with tempfile.TemporaryDirectory() as scratch:
                measure(clips, Path(scratch))
