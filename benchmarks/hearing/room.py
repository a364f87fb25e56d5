"""Mixes clips into one recording of a room, with echoes, other people's babble and dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.signal import fftconvolve

from benchmarks.hearing.clips import Clip
from drivers.sound import FULL_SCALE, HEARING_RATE, Sound

BABBLERS = 5
DICE_EVERY = 4.0  # seconds, on average
USUAL_LEVEL = 0.05  # of full scale


@dataclass(frozen=True)
class Room:
    over_noise: float  # decibels
    after_talk: float | None = None  # seconds between somebody else's sentence and each clip
    before_talk: float | None = None  # likewise, between each clip and the next sentence
    decay: float = 0.4  # seconds for an echo to fall by 60 dB
    direct: float = 5.0  # decibels by which the direct sound is louder than its echoes
    gain: float = 0.0  # decibels
    pause: float = 1.6  # the fewest seconds after each clip


ROOMS = {
    "quiet": Room(35),
    "table": Room(15),
    "crowded": Room(15, after_talk=0.3),
    "loud": Room(8),
}


@dataclass(frozen=True)
class Recording:
    sound: Sound
    spans: list[tuple[float, float]]  # when each clip starts and ends


def record(clips: Sequence[Clip], room: Room, talk: Sequence[Clip]) -> Recording:
    dice = np.random.default_rng(len(clips))
    parts, spans = [_silence(2.0)], []
    for clip in clips:
        if room.after_talk is not None:
            parts += [_levelled(talk[dice.integers(len(talk))]), _silence(room.after_talk)]
        start = sum(map(len, parts)) / HEARING_RATE
        parts.append(_levelled(clip) * _ratio(dice.uniform(-3, 3)))
        spans.append((start, start + clip.sound.seconds))
        if room.before_talk is not None:
            parts += [_silence(room.before_talk), _levelled(talk[dice.integers(len(talk))])]
        parts.append(_silence(room.pause + dice.uniform(0, 0.5)))
    speech = _echoed(np.concatenate(parts), room, dice)
    mix = speech + _noise(len(speech), talk, dice) * _ratio(-room.over_noise)
    mix *= USUAL_LEVEL * FULL_SCALE * _ratio(room.gain)
    return Recording(Sound(mix.round().clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)), spans)


def silent_room(seconds: int = 300) -> Recording:
    """Nothing but a microphone's hiss."""
    hiss = np.random.default_rng(0).normal(0, 20, seconds * HEARING_RATE)
    return Recording(Sound(hiss.astype(np.int16)), [])


def _levelled(clip: Clip) -> np.ndarray:
    """At a mean square of one while there is speech, so that pauses do not count."""
    wave = clip.sound.samples.astype(float)
    power = np.convolve(wave**2, np.ones(320) / 320, "same")
    return wave / np.sqrt(max(power[power >= power.max() / 300].mean(), 1))


def _echoed(wave: np.ndarray, room: Room, dice: np.random.Generator) -> np.ndarray:
    times = np.arange(48, room.decay * HEARING_RATE) / HEARING_RATE
    echoes = dice.standard_normal(len(times)) * _ratio(-60 * times / room.decay)
    echoes *= _ratio(-room.direct) / np.linalg.norm(echoes)
    response = np.concatenate([[1], np.zeros(47), echoes])
    return fftconvolve(wave, response / np.linalg.norm(response))[: len(wave)]


def _noise(length: int, talk: Sequence[Clip], dice: np.random.Generator) -> np.ndarray:
    noise = dice.standard_normal(length) / 10
    for _ in range(BABBLERS):
        # Backwards, so that the babble has the sound of speech and none of the games' words.
        said = [_levelled(talk[n])[::-1] for n in dice.permutation(len(talk))[:30]]
        noise += np.resize(np.concatenate(said), length)
    noise = _echoed(noise, Room(0, direct=-5), dice)
    click = np.exp(-np.arange(240) / 40)
    for throw in dice.uniform(0, length, int(length / HEARING_RATE / DICE_EVERY)):
        for at in (throw + dice.uniform(0, 0.5 * HEARING_RATE, 8)).astype(int):
            noise[at : at + 240] += (12 * click * dice.standard_normal(240))[: len(noise[at:])]
    return noise / noise.std()


def _silence(seconds: float) -> np.ndarray:
    return np.zeros(round(seconds * HEARING_RATE))


def _ratio(decibels):
    return 10 ** (decibels / 20)
