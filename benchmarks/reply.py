"""From the end of a command to the first sound of its answer: `python -m benchmarks.reply`.

The daemon and stock Vosk with pyttsx3 take turns on the tests' virtual sound card, and hear the
same synthetic clips. It also gives the memory of all the daemon's processes. Linux only.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from statistics import median

import click
import numpy as np

from benchmarks.processes import held_to, megabytes
from drivers.sound import HEARING_RATE, Sound
from tests.support.program import THREE_PLAYERS, Playing
from tests.support.sound_card import SoundCard, wait_until
from tests.support.speech import VOICES, say

COMMANDS = (
    "how many story dice",
    "roll challenge, four against three",
    "first side, two dice",
    "companion, undo",
    "next scene",
)
WORDINGS = (
    "companion, let's move on to the next scene",
    "companion, give Beth another die",
    "companion, Beth wants to add a fact",
    "companion, can you roll five dice versus two",
    "companion, take that back please",
)
ROOM_NOISE = 30  # of 32,768; no microphone is silent
PATIENCE = 6.0  # seconds more, or a slow answer would be left out of the median


def stock() -> None:
    """The usual way: the commands as the grammar, quarter-second blocks, and `say`."""
    import pyttsx3
    import sounddevice
    import vosk

    vosk.SetLogLevel(-1)
    sentences = (text.replace(",", "").lower() for text in COMMANDS + WORDINGS)
    grammar = json.dumps([*sentences, "[unk]"])
    ears = vosk.KaldiRecognizer(vosk.Model(os.environ["COMPANION_MODEL"]), HEARING_RATE, grammar)
    voice = pyttsx3.init()
    with sounddevice.RawInputStream(HEARING_RATE, channels=1, dtype="int16") as microphone:
        print("ready", flush=True)
        while True:
            ended = ears.AcceptWaveform(bytes(microphone.read(4000)[0]))
            if ended and json.loads(ears.Result())["text"]:
                voice.say("First side wins.")
                voice.runAndWait()


@contextmanager
def running_stock(card):
    command = [sys.executable, "-m", "benchmarks.reply", "stock"]
    with subprocess.Popen(command, env=card.env, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            process.kill()


def delay(card, speech: Sound) -> float | None:
    """Both moments are read off the card, so that playing the clip adds nothing."""
    samples = np.pad(speech.trimmed().samples, (HEARING_RATE // 2, 2 * HEARING_RATE))
    noise = np.random.default_rng(1).normal(0, ROOM_NOISE, len(samples))
    with card.record("mic") as microphone, card.record() as speaker:
        card.speak(Sound((samples + noise).astype(np.int16)))
        give_up = time.monotonic() + PATIENCE
        while not speaker.first_sound_at:
            if time.monotonic() > give_up:
                return None
            time.sleep(0.1)
        speaker.wait_for_quiet(1)
        return speaker.first_sound_at - microphone.last_sound_at


def report(title: str, pairs: list[tuple[float | None, float | None]]) -> None:
    print(title)
    medians = []
    for name, delays in zip(("Companion", "Stock"), zip(*pairs, strict=True), strict=True):
        heard = [seconds for seconds in delays if seconds is not None]
        if not heard:
            sys.exit(f"  {name} answered none.")
        medians.append(median(heard))
        print(f"  {name}: median {medians[-1]:.2f} s, worst {max(heard):.2f} s,", end=" ")
        print(f"{len(heard)} of {len(delays)} answered")
    print(f"  Companion over stock: {medians[0] / medians[1]:.2f}")


@click.command(help=__doc__)
@click.option(
    "--share",
    default=1.0,
    type=click.FloatRange(0, 1, min_open=True),
    help="Of the time, in which both may run. A tenth is about as slow as a Pi 3B+.",
)
def main(share) -> None:
    if not shutil.which("aplay"):
        sys.exit("Stock pyttsx3 speaks through aplay, so install alsa-utils.")
    with tempfile.TemporaryDirectory() as folder, SoundCard() as ours, SoundCard() as theirs:
        began = time.monotonic()
        daemon = Playing("--data-dir", folder, *THREE_PLAYERS, **ours.variables)
        wait_until(lambda: daemon.said)
        print(f"From starting to the greeting: {time.monotonic() - began:.2f} s")
        with daemon, running_stock(theirs) as other:
            time.sleep(3)
            with held_to(share, daemon.process.pid), held_to(share, other.pid):
                for name, texts in (("Exact phrases", COMMANDS), ("Natural wordings", WORDINGS)):
                    clips = [say(text, voice) for voice in VOICES for text in texts]
                    report(name, [(delay(ours, clip), delay(theirs, clip)) for clip in clips])
            memory = megabytes(daemon.process.pid)
    print(f"All the companion's processes: {memory:.0f} MB")


if __name__ == "__main__":
    stock() if sys.argv[1:] == ["stock"] else main()
