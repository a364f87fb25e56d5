"""The last few seconds of sound, and how loud each moment of it was."""

import math
from collections import deque
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from companion.game_api.free_text import LONGEST_CLIP
from drivers.sound import HEARING_RATE, Samples

FRAME = 0.03  # seconds; the recogniser's own step
FRAME_SAMPLES = round(FRAME * HEARING_RATE)
KEPT = LONGEST_CLIP + 5.0  # seconds; no utterance or hold is longer
VOICE_BAND = (150, 3500)  # hertz; below is hum and thumps, above is mostly the clatter of dice
# The background is the level that this share of the last seconds was below. A larger share, or
# fewer seconds, follows a changing room sooner, but mistakes a long speech for the background.
BACKGROUND_SHARE = 0.15
BACKGROUND_SECONDS = 8.0
FIRST_SECONDS = 1.5  # before these it assumes silence, since a recording may open with a command
ECHO_FADES = 1.5  # decibels a frame; what cancelling leaves of it outlasts the echo itself

_RECKONED_EVERY = 10  # frames; sorting at every one would double the cost of a silent room
_WINDOW = np.hanning(FRAME_SAMPLES)
_BAND = slice(*(round(hertz * FRAME) for hertz in VOICE_BAND))
_TO_MEAN_SQUARE = 2 / FRAME_SAMPLES / float(np.sum(_WINDOW**2))


def level_of(frame: Samples | NDArray[np.float64]) -> float:
    """Decibels above one step of a sample, so that digital silence is zero."""
    spectrum = np.fft.rfft(frame * _WINDOW)[_BAND]
    return 10 * math.log10(1 + np.vdot(spectrum, spectrum).real * _TO_MEAN_SQUARE)


def frames_in(seconds: float) -> int:
    return round(seconds / FRAME)


class AudioBuffer:
    """Times are seconds since the first frame. What is not in the buffer is left out of answers."""

    def __init__(self) -> None:
        self.background = 0.0
        self.echo = 0.0  # the level of the companion's own voice lately, before it was taken out
        self._frames: deque[Samples] = deque(maxlen=frames_in(KEPT))
        self._levels: deque[float] = deque(maxlen=frames_in(KEPT))
        self._unsmoothed = deque([0.0, 0.0], maxlen=3)
        self._room: deque[float] = deque(maxlen=frames_in(BACKGROUND_SECONDS))
        self._count = 0

    @property
    def now(self) -> float:
        return self._count * FRAME

    @property
    def level(self) -> float:
        return self._levels[-1]

    @property
    def loudest(self) -> float:
        """The level of the room's loudest voice lately."""
        return max(self._room, default=0.0)

    def has_reached(self, time: float) -> bool:
        return self._count >= frames_in(time)

    def nearest(self, time: float) -> float:
        """The start of the closest frame that is still in the buffer."""
        return (self._count - len(self._frames) + self._index(time)) * FRAME

    def leave_room(self) -> None:
        """The next sound comes from somewhere else, with a background of its own."""
        self._room.clear()
        self.background = 0.0

    def add(self, frame: Samples, *, of_the_room: bool = True, echo: float = 0.0) -> None:
        """The companion's own voice is not `of_the_room`, and so is never its background."""
        self.echo = max(echo, self.echo - ECHO_FADES)
        self._unsmoothed.append(level_of(frame))
        level = sorted(self._unsmoothed)[1]  # drops any click too short to be a syllable
        if self._levels:
            self._levels[-1] = level  # the middle of the three; the last is mended next time
        self._frames.append(frame)
        self._levels.append(level)
        self._count += 1
        if of_the_room:
            self._room.append(level)
            if self._count % _RECKONED_EVERY == 0 and len(self._room) >= frames_in(FIRST_SECONDS):
                self.background = sorted(self._room)[int(len(self._room) * BACKGROUND_SHARE)]

    def sound(self, start: float, end: float) -> Samples:
        frames = islice(self._frames, self._index(start), self._index(end))
        return np.concatenate([np.zeros(0, np.int16), *frames])

    def levels(self, start: float, end: float) -> list[float]:
        return list(islice(self._levels, self._index(start), self._index(end)))

    def peak(self, start: float, end: float) -> float:
        return max(self.levels(start, end), default=0.0)

    def _index(self, time: float) -> int:
        kept = len(self._frames)
        return min(max(frames_in(time) - (self._count - kept), 0), kept)
