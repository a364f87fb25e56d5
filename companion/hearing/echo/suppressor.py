"""Turns down the echo that subtraction leaves, and leaves a player and the background alone."""

from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo.spectra import (
    BAND,
    BINS,
    TINY,
    VOICE,
    Power,
    Wave,
    in_bands,
    in_bins,
    power_of,
)

# The echo that is left is taken to be this many times its usual share. More hides a speaker's
# distortion better, and takes more of a player's words with it.
CAUTION = 6.0
RINGING = 0.55  # the share of an echo's power that is still in the room a frame later
SPREAD = 0.1  # distortion puts this share of the mean band's echo into every band
# The usual share is the one that this part of the frames stay under, so that talk does not count.
USUAL, STEP = 0.4, 0.15
FIRST_SHARE = 0.1
LOUD = 100  # times the background
BACKGROUND_FRAMES, BACKGROUND_PERCENTILE = 150, 15
BACKGROUND_SCALE = 3.0  # a bin's mean is about this many times its quieter moments

_RECKONED_EVERY = 16  # frames
_WINDOW = np.sin(np.pi * (np.arange(2 * FRAME_SAMPLES) + 0.5) / (2 * FRAME_SAMPLES))


class Suppressor:
    """Its windows overlap, so each frame comes out when the next goes in."""

    def __init__(self) -> None:
        self._share = np.full(BINS // BAND, FIRST_SHARE)
        self._lately: deque[Power] = deque(maxlen=BACKGROUND_FRAMES)
        self._count = 0
        self.begin([np.zeros(FRAME_SAMPLES)] * 2)

    def begin(self, before: Iterable[Wave]) -> None:
        """`before` is the latest frames, from which it knows the background."""
        frames = list(before)
        self._lately.extend(
            power_of(np.fft.rfft(np.hstack(two) * _WINDOW)) for two in pairwise(frames)
        )
        self._reckon_background()
        self._left, self._echo = frames[-1], np.zeros(FRAME_SAMPLES)
        self._overlap = self._left * _WINDOW[FRAME_SAMPLES:] ** 2
        self._ringing = np.zeros(BINS)

    def take(self, left: Wave, echo: Wave) -> Wave:
        spectrum = np.fft.rfft(np.concatenate([self._left, left]) * _WINDOW)
        power = power_of(spectrum)
        echo_power = power_of(np.fft.rfft(np.concatenate([self._echo, echo]) * _WINDOW))
        self._left, self._echo = left, echo
        self._ringing = np.maximum(echo_power, RINGING * self._ringing)
        source = self._ringing + SPREAD * self._ringing[VOICE].mean()
        self._learn(power, source)
        unwanted = CAUTION * in_bins(self._share) * source
        kept = np.maximum(power - unwanted, np.minimum(power, self._background)) / (power + TINY)
        wave = np.fft.irfft(spectrum * np.sqrt(kept)) * _WINDOW
        whole, self._overlap = self._overlap + wave[:FRAME_SAMPLES], wave[FRAME_SAMPLES:]
        return np.asarray(whole)

    def _learn(self, power: Power, source: Power) -> None:
        self._lately.append(power)
        self._count += 1
        if self._count % _RECKONED_EVERY == 0:
            self._reckon_background()
        echo, background = in_bands(source), in_bands(self._background)
        over = in_bands(power) > self._share * echo + 2 * background
        # What is left of a faint echo is lost in the background, and says nothing of the share.
        telling = (self._share * echo > background / 2) | (over & (echo > LOUD * background))
        step = STEP * np.where(over, USUAL, USUAL - 1) * telling
        self._share = np.minimum(self._share * np.exp(step), 1)

    def _reckon_background(self) -> None:
        rank = len(self._lately) * BACKGROUND_PERCENTILE // 100
        self._background = BACKGROUND_SCALE * np.partition(self._lately, rank, axis=0)[rank]
