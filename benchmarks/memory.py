"""The most memory that the box takes: `python -m benchmarks.memory [--piper VOICE.onnx]`.

The daemon runs on the tests' virtual sound card. It starts with a minute's clip to transcribe, and
meanwhile is given new names aloud, so that every process is at its busiest. Linux only.
"""

import re
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

from benchmarks.processes import family
from drivers.sound import HEARING_RATE, Sound
from tests.support.program import Playing
from tests.support.sitting import Sitting
from tests.support.sound_card import SoundCard, wait_until
from tests.support.speech import say

NOTE = "The ferryman owes the mayor for a boat that sank in the spring, and nobody will say why. "
SAID = (
    "companion, add an enemy called Gorrath",
    "companion, Beth's character is called Miranda",
    "companion, Miranda takes three damage",
    "companion, make a note, the bridge is closed until the morning",
)
EVERY, A_REPLY, PATIENCE = 0.1, 10, 600  # seconds


def weigh(pid: int, measure: str) -> Counter[str]:
    """Megabytes for each kind of process."""
    found: Counter[str] = Counter()
    for each in family(pid):
        with suppress(OSError, IndexError):
            kilobytes = re.findall(rf"{measure}: +(\d+)", _read(each, "smaps_rollup"))[0]
            found[re.findall(r"-m\0([\w.]+)", _read(each, "cmdline"))[0]] += int(kilobytes) / 1e3
    return found


def _read(pid: int, name: str) -> str:
    return Path(f"/proc/{pid}/{name}").read_text()


def watch(pid: int, peaks: dict[str, Counter[str]], done: threading.Event) -> None:
    while not done.wait(EVERY):
        for measure, peak in peaks.items():
            peaks[measure] = max(peak, weigh(pid, measure), key=Counter.total)


def with_a_long_clip(folder: Path) -> None:
    with Sitting(folder, "storynite", model=folder / "no-model") as table:
        clips = table.daemon.store.clips
        minute = np.resize(say(NOTE).at_rate(HEARING_RATE).samples, 60 * HEARING_RATE)
        clips.keep([clips.hold(Sound(minute, HEARING_RATE))])


@click.command(help=__doc__)
@click.option("--piper", type=Path, help="Speak with this Piper voice.")
def main(piper) -> None:
    peaks, done = {"Pss": Counter(), "Rss": Counter()}, threading.Event()
    with tempfile.TemporaryDirectory() as scratch, SoundCard() as card:
        games, settings = Path(scratch, "games"), Path(scratch, "settings.toml")
        settings.write_text(f'[voice]\nengine = "piper"\nname = "{piper}"' if piper else "")
        with_a_long_clip(games)
        variables = card.variables | {"COMPANION_CONFIG": str(settings)}
        with Playing("--data-dir", games, **variables) as daemon:
            threading.Thread(target=watch, args=(daemon.process.pid, peaks, done)).start()
            try:
                for text in SAID:
                    time.sleep(A_REPLY)
                    card.speak(say(text))
                time.sleep(A_REPLY)
                clips = games / "clips"
                wait_until(
                    lambda: all(
                        w.with_suffix(".transcript.txt").exists() for w in clips.glob("*.wav")
                    ),
                    PATIENCE,
                )
            finally:
                done.set()
            print(*daemon.said, sep="\n")
    for measure, peak in peaks.items():
        each = ", ".join(f"{name} {size:.0f}" for name, size in peak.most_common())
        print(f"Peak {measure.upper()}: {peak.total():.0f} MB ({each})")


if __name__ == "__main__":
    main()
