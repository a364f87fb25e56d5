"""The short sounds that are not speech, made from sine waves and noise."""

from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from drivers.sound import FULL_SCALE, Sound

RATE = 48_000  # most speakers' own, so that a cue needs no resampling

Wave = NDArray[np.float64]


@cache
def click() -> Sound:
    """A button went down. The microphone stays open for it, so it is brief and above speech."""
    return _arranged([(0, _struck(2_600, 0.015))], peak=0.3)


@cache
def chime() -> Sound:
    """It is listening: a rising fifth."""
    return _arranged([(0, _struck(880, 0.14)), (0.07, _struck(1_320, 0.18))], peak=0.3)


@cache
def rattle() -> Sound:
    """Dice on a table: knocks that come faster and softer as they settle."""
    chance = Random(6)  # as importing numpy's own takes 3 MB
    knocks = []
    for n, at in enumerate([0, 0.02, 0.07, 0.1, 0.135, 0.165, 0.19, 0.208, 0.22]):
        ring = _struck(chance.uniform(1_400, 3_200), 0.03) + _struck(chance.uniform(380, 520), 0.03)
        knocks.append((at, ring * [chance.gauss(1, 0.6) for _ in ring] * 0.85**n))
    return _arranged(knocks, peak=0.45)


@cache
def start_tone() -> Sound:
    """It is alive: a rising major chord."""
    notes = [(0, _struck(523, 0.3)), (0.11, _struck(659, 0.3)), (0.22, _struck(784, 0.4))]
    return _arranged(notes, peak=0.35)


def _struck(hertz: float, seconds: float) -> Wave:
    """A note that starts and ends at nothing, so that the speaker does not pop."""
    t = np.arange(round(seconds * RATE)) / RATE
    tone = np.sin(2 * np.pi * hertz * t) + 0.25 * np.sin(4 * np.pi * hertz * t)
    return np.asarray(tone * np.minimum(t / 0.001, 1) * (1 - t / seconds) ** 3)


def _arranged(parts: list[tuple[float, Wave]], peak: float) -> Sound:
    placed = [(round(at * RATE), wave) for at, wave in parts]
    mix = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        mix[start : start + len(wave)] += wave
    samples = (mix / np.abs(mix).max() * peak * FULL_SCALE).astype(np.int16)
    samples.flags.writeable = False  # every caller shares it
    return Sound(samples, RATE)
