"""The last few seconds of sound, and how loud each moment of it was."""

from collections import deque
from itertools import islice
from statistics import median

import numpy as np

from drivers.sound import HEARING_RATE, Samples

FRAME = 0.03  # seconds; the recogniser's own step
FRAME_SAMPLES = round(FRAME * HEARING_RATE)
KEPT = 20.0  # seconds; no utterance or hold is longer
VOICE_BAND = (150, 3500)  # hertz; below is hum and thumps, above is mostly the clatter of dice

_WINDOW = np.hanning(FRAME_SAMPLES)
_BAND = slice(*(round(hertz * FRAME) for hertz in VOICE_BAND))


def level_of(frame: Samples) -> float:
    """Decibels above one step of a sample, so that digital silence is zero."""
    spectrum = np.fft.rfft(frame * _WINDOW)[_BAND]
    return 10 * float(np.log10(1 + np.vdot(spectrum, spectrum).real * 16 / 3 / FRAME_SAMPLES**2))


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME)


class Tape:
    def __init__(self) -> None:
        self._frames: deque[Samples] = deque(maxlen=frames_in(KEPT))
        self._levels: deque[float] = deque(maxlen=frames_in(KEPT))
        self._count = 0

    @property
    def now(self) -> float:
        """Seconds since the first frame."""
        return self._count * FRAME

    def add(self, frame: Samples, level: float) -> None:
        self._frames.append(frame)
        self._levels.append(level)
        self._count += 1

    def frames(self, start: float, end: float) -> list[Samples]:
        return list(islice(self._frames, self._index(start), self._index(end)))

    def levels(self, start: float, end: float) -> list[float]:
        """A level for each frame, less any click too short to be a syllable."""
        first, last = self._index(start), self._index(end)
        raw = list(islice(self._levels, max(0, first - 1), last + 1))
        if first >= last:
            return []
        raw = [*raw[: first == 0], *raw, raw[-1]]
        return [median(raw[n : n + 3]) for n in range(last - first)]

    def peak(self, start: float, end: float) -> float:
        return max(self.levels(start, end), default=0.0)

    def background(self, seconds: float, share: float) -> float:
        """The level that this share of the last seconds was below."""
        levels = sorted(islice(self._levels, self._index(self.now - seconds), None))
        return levels[int(len(levels) * share)] if levels else 0.0

    def _index(self, time: float) -> int:
        kept = len(self._levels)
        return min(max(frames_in(time) - (self._count - kept), 0), kept)
