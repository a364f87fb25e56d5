"""What the companion says, what the players say over it, and the babble behind them."""

import os
import random
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import click
import numpy as np

from benchmarks.hearing import lines
from benchmarks.hearing.clips import PLAYERS
from drivers.device import DeviceError
from drivers.piper import PiperVoice
from drivers.sound import HEARING_RATE, Sound
from drivers.voice import SystemVoice
from tests.support.echo import PLAYER, levelled, reverberant
from tests.support.speech import VOICES, say

WORDS = {"stop": "Companion, stop.", "time_out": "Time out."}
NARRATION = """
    The lighthouse stands dark on the cliff above the harbor. | Nobody has seen the keeper for days.
    Second side wins, pair of threes over pair of twos. | The door at its foot hangs open.
    Nora has four story dice left, and Jim has none. | Hassan takes three damage, and is badly hurt.
    A cold wind carries the smell of salt and old smoke. | Far above you a bell begins to ring.
"""
INSTRUCTIONS = """
    Companion, stop. | Time out. | Say, roll challenge. | Tap once, or say: companion, yes.
    Companion. | Companion, undo. | Companion, next scene. | Nora. | Jim counters.
"""
BABBLE = 15  # decibels below the player, at the table
RETRIES = 5
IN_TIME = 1.0  # seconds from the end of the player's words, by which it must be silent

Clips = list[tuple[str, Sound]]

clips_option = click.option(
    "--clips",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of stop-* and time-out-* recordings, in place of Flite's voices.",
)


def players(folder: Path | None) -> Clips:
    if not folder:
        return [(meant, say(text, v).trimmed()) for v in VOICES for meant, text in WORDS.items()]
    named = ((m, file) for m in WORDS for file in sorted(folder.glob(f"{m.replace('_', '-')}-*")))
    return [(meant, Sound.read(file).trimmed()) for meant, file in named]


def narration(number: int) -> list[Sound]:
    texts = random.Random(number).sample(lines.split(NARRATION), 2)
    return [_own(text, ("pyttsx3", "piper", "pyttsx3", "rms")[number % 4]) for text in texts]


def commands_of_its_own(seed: str) -> Iterator[list[Sound]]:
    """Far worse than its real replies: most are commands, with a pause either side."""
    dice = random.Random(seed)
    texts = lines.split(INSTRUCTIONS + NARRATION + lines.COMMANDS["chance-encounters"])
    texts = [lines.filled(text, PLAYERS, random.Random(0)) for text in texts]
    while True:
        voice = dice.choice(["pyttsx3", "piper", dice.choice(VOICES)])
        sounds = [_own(text, voice) for text in dice.sample(texts, dice.randint(1, 5))]
        yield [Sound(np.pad(s.samples, (0, dice.choice([0, s.rate // 2]))), s.rate) for s in sounds]


@cache
def _own(text: str, voice: str) -> Sound:
    """A sentence in one of its voices, or a clip in one of Flite's, all about as loud."""
    sound = say(text, voice).trimmed() if voice in VOICES else _rendered(text, voice)
    return Sound((levelled(sound) * 2.5).clip(-32_768, 32_767).astype(np.int16))


def _rendered(text: str, voice: str) -> Sound:
    for _ in range(RETRIES):  # on a busy machine, a slow sentence is taken for a hung voice
        with suppress(DeviceError):
            return _engine(voice).render(text, 185)
    return _engine(voice).render(text, 185)


@cache
def _engine(name: str):
    voice = PiperVoice(piper_file()) if name == "piper" else SystemVoice("")
    return click.get_current_context().with_resource(closing(voice))


def piper_file() -> Path:
    return Path(os.environ["COMPANION_TEST_PIPER_VOICE"])


_chance = np.random.default_rng(0)


def babble(length: int) -> np.ndarray:
    start = _chance.integers(len(_crowd()))
    return _crowd().take(np.arange(start, start + length), mode="wrap")


@cache
def _crowd() -> np.ndarray:
    """Five people talking backwards, so that it has the sound of speech and none of its words."""
    talkers = [
        np.concatenate([levelled(say(text, VOICES[n % 4]))[::-1] for text in lines.talk()[n::23]])
        for n in range(5)
    ]
    wave = reverberant(sum(np.resize(talker, 30 * HEARING_RATE) for talker in talkers), 99)
    return wave / wave.std() * PLAYER / 10 ** (BABBLE / 20)
