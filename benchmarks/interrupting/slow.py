"""The whole program, stopped for most of every tenth of a second, at a talkative table."""

import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest.mock import patch

import click
import numpy as np

from benchmarks.hearing import lines
from benchmarks.processes import held_to
from companion.cli import main
from companion.hearing.listener import TOO_SLOW
from drivers.buttons import MockButtons
from drivers.sound import Sound
from tests.support import program
from tests.support.sound_card import SoundCard
from tests.support.speech import VOICES, say

SENTENCES = 4  # of talk before each command
GIVE_UP = 15.0  # seconds


@click.command()
@click.option("--share", default=0.1, help="Of the time, in which its processes may run.")
@click.option("--rounds", default=5)
def slow(share, rounds) -> None:
    """Whether commands, holds and taps get through on a slow machine, and whether it says so."""
    delays = {"Hands-free": [], "Held": [], "Tapped": []}
    with _playing() as (card, box, button), held_to(share, box.process.pid):

        def note(way: str, answer: str) -> None:
            delays[way].append(_wait_for(box, answer))
            print(f"  {way}: {delays[way][-1]:.1f} s", flush=True)
            box.type("stop")

        for number in range(rounds):
            voice = VOICES[number % len(VOICES)]
            card.speak(_talk(2 * number))
            time.sleep(1)
            card.speak(say("roll challenge, four against three", voice))
            note("Hands-free", "side wins")
            card.speak(_talk(2 * number + 1))
            with button():
                card.speak(say("how many story dice", voice))
            note("Held", "Carl")
            with button():
                time.sleep(0.15)
            note("Tapped", "")
    for way, times in delays.items():
        answered = [seconds for seconds in times if seconds < GIVE_UP]
        print(f"{way}: {len(answered)} of {rounds}, median {median(answered or [np.nan]):.1f} s")
    print(f"Said that it is too slow: {sum('too slow' in said for said in box.said)}")
    print(f"Logged it: {box.log.count(TOO_SLOW.news)}")


def _talk(number: int) -> Sound:
    texts = random.Random(number).sample(lines.talk(), SENTENCES)
    return Sound(np.concatenate([say(t, VOICES[number % 4]).trimmed().samples for t in texts]))


def _wait_for(box: program.Playing, answer: str) -> float:
    began, before = time.monotonic(), len(box.said)
    while (waited := time.monotonic() - began) < GIVE_UP:
        if any(answer in said and "too slow" not in said for said in box.said[before:]):
            break
        time.sleep(0.02)
    return waited


@contextmanager
def _playing():
    """The card, the program, and a way to hold down its first button."""
    with tempfile.TemporaryDirectory() as folder, SoundCard() as card:
        os.mkfifo(wire := Path(folder, "wire"))
        card.loop_back()
        with patch.object(program, "PROGRAM", (sys.executable, "-m", __name__, wire)):
            flags = ("--data-dir", folder, *program.THREE_PLAYERS)
            playing = program.Playing(*flags, stdin=subprocess.PIPE, **card.variables)
        with wire.open("w", buffering=1) as edges, playing as box:

            @contextmanager
            def button():
                print("press", file=edges)
                yield
                print("release", file=edges)

            yield card, box, button


def _wired_buttons(wire: Path):
    def follow(buttons: MockButtons, edges) -> None:
        for edge in edges:
            getattr(buttons, edge.strip())(1)

    def buttons(pins, _chip, on_button):
        made = MockButtons(pins, on_button)
        threading.Thread(target=follow, args=(made, wire.open()), daemon=True).start()
        return made

    return buttons


if __name__ == "__main__":
    with patch("companion.runtime.rig.GpioButtons", _wired_buttons(Path(sys.argv.pop(1)))):
        main()
