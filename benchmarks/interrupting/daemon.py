"""The whole program on the tests' virtual sound card, with its speaker fed back."""

import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import numpy as np

from benchmarks.interrupting import sounds
from benchmarks.processes import megabytes
from drivers.sound import Sound
from tests.support.echo import levelled
from tests.support.program import THREE_PLAYERS, Playing
from tests.support.sound_card import SoundCard

LONG_REPLY = "teach me\nwhere are we\nhow many story dice"


@click.command()
@sounds.clips_option
@click.option("--trials", default=20)
@click.option("--louder", default=0.0, help="Decibels by which the echo is louder than the player.")
@click.option("--delay", default=0.15, help="Seconds that the echo takes.")
@click.option("--piper", is_flag=True)
def daemon(clips, trials, louder, delay, piper) -> None:
    """How soon the speaker itself falls silent, or goes on to the time out's own reply."""
    with tempfile.TemporaryDirectory() as folder, SoundCard() as card:
        voice = f"voice.engine = 'piper'\nvoice.name = '{sounds.piper_file()}'" if piper else ""
        (settings := Path(folder, "settings.toml")).write_text(
            f"data_dir = 'games'\nbuttons.pins = []\n{voice}"
        )
        card.loop_back(delay)
        flags = ("--config", settings, *THREE_PLAYERS)
        with (
            card.record() as speaker,
            Playing(*flags, stdin=subprocess.PIPE, **card.variables) as box,
        ):
            greeting, delays = speaker.sound, []
            gain = greeting.samples.std() / levelled(greeting).std() / 10 ** (louder / 20)
            for number, (meant, clip) in enumerate(islice(cycle(sounds.players(clips)), trials)):
                player = Sound((levelled(clip) * gain).clip(-32_768, 32_767).astype(np.int16))
                delays.append(_interrupt(card, box, meant, player, 0.3 + number % 5 * 0.4))
                print(f"  {meant}: {delays[-1]:.2f} s", flush=True)
            memory = megabytes(box.process.pid)
    in_time = [delay for delay in delays if delay < sounds.IN_TIME]
    print(f"{len(in_time)} of {trials} within a second, median {median(delays):.2f} s")
    print(f"All the companion's processes: {memory:.0f} MB", box.log, sep="\n")


def _interrupt(card: SoundCard, box: Playing, meant: str, player: Sound, after: float) -> float:
    with card.record() as speaker:
        box.type(LONG_REPLY)
        speaker.wait_for_sound()
        time.sleep(after)
        began, before = time.monotonic(), len(box.said)
        card.speak(player)
        ended = began + player.seconds  # early by as long as the clip took to start
        while time.monotonic() < ended + 2 * sounds.IN_TIME and len(box.said) == before:
            time.sleep(0.01)
        if meant == "stop":
            delay = speaker.last_sound_at - ended
        else:
            delay = time.monotonic() - ended if "Time out" in box.said[-1] else np.inf
        box.type("carry on\nstop")
        time.sleep(1.5)
    return delay
