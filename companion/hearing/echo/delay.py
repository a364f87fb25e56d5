"""How long the speaker's sound takes to come back: finding that, and following it as it drifts."""

import numpy as np

from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo.playback import Playback
from companion.hearing.echo.spectra import BINS, TINY, VOICE, Power, Spectrum, Wave, power_of
from drivers.sound import HEARING_RATE

# A match must be this many times better than any at another delay. Less finds it sooner, and is
# fooled by a steady vowel, which matches itself one period later.
CLEAR_MATCH = 1.7
SAME_MATCH = 24  # samples either side of a match that are only its own slopes
MATCHED_HERTZ = (200, 5_000)

# How far the two clocks may be apart at first, and how far that may change in a frame, as shares.
# More follows a sound server that keeps changing its speed, and cancels a steady one less well.
DRIFT, WANDER = 300e-6, 3e-6
FOUND_WITHIN = 0.3  # samples

_RADIANS = np.linspace(0, np.pi, BINS)[VOICE]  # by which each bin turns for a sample of delay
_STEP = np.array([[1.0, FRAME_SAMPLES], [0.0, 1.0]])
_FINER = 8  # steps to a sample, in placing a match


def find_delay(
    heard: Wave, start: int, playback: Playback, response: Wave, within: range
) -> float | None:
    """The delay at which what was played, through this response, clearly matches what was heard.

    It is a cross-correlation in which every pitch counts about the same, so that a player's
    voice spoils only the pitches that it is using.
    """
    played = playback.between(start - within.stop, start - within.start + len(heard))
    size = 1 << (len(played) + len(response)).bit_length()
    expected = np.fft.rfft(_faded(played), size) * np.fft.rfft(response, size)
    cross = expected * np.fft.rfft(_faded(heard), size).conj()
    low, high = (hertz * size // HEARING_RATE for hertz in MATCHED_HERTZ)
    cross[:low] = cross[high:] = 0
    cross /= np.abs(cross) ** 0.85 + TINY
    match = np.fft.irfft(cross)[: len(within)]
    best = int(np.argmax(np.abs(match)))
    rivals = np.delete(match, slice(max(0, best - SAME_MATCH), best + SAME_MATCH))
    if abs(match[best]) <= CLEAR_MATCH * np.abs(rivals).max():
        return None
    near = np.arange(-SAME_MATCH, SAME_MATCH + 1)
    steps = np.arange(-_FINER, _FINER + 1) / _FINER
    finer = np.sinc(steps[:, None] - near) @ match.take(best + near, mode="clip")
    return float(within.stop - best - steps[np.argmax(np.abs(finer))])


def _faded(wave: Wave) -> Wave:
    """Two sudden edges would match each other."""
    from_edge = np.minimum(np.arange(len(wave)), np.arange(len(wave))[::-1])
    return np.asarray(wave * np.minimum(from_edge / (FRAME_SAMPLES / 2), 1))


class Delay:
    """A Kalman filter over the delay, in samples, and the drift that lengthens it."""

    def __init__(self) -> None:
        self.samples = self.drift = 0.0
        self._doubt = np.diag([0.0, DRIFT**2])

    def found(self, samples: float) -> None:
        self.samples = samples
        self._doubt = np.diag([FOUND_WITHIN**2, self._doubt[1, 1]])

    def places(self, start: int, length: int) -> Wave:
        """Where in the playback these samples of the microphone's came from."""
        return start - self.samples + np.arange(length) * (1 - self.drift)

    def follow(self, echo: Spectrum, left: Spectrum, unexplained: Power) -> None:
        """Move on a frame. An echo that is expected too early leaves its own slope behind."""
        slope = -1j * _RADIANS * echo[VOICE]
        weight = 1 / (unexplained[VOICE] + TINY)
        certainty = float(weight @ power_of(slope)) / 4  # neighbouring bins say much the same
        evidence = float(weight @ (left[VOICE] * slope.conj()).real) / 4
        gain = self._doubt[0] / (1 + certainty * self._doubt[0, 0])
        self.drift += gain[1] * evidence
        self.samples += gain[0] * evidence + self.drift * FRAME_SAMPLES
        doubt = self._doubt - certainty * np.outer(gain, self._doubt[0])
        self._doubt = _STEP @ doubt @ _STEP.T + np.diag([0.0, WANDER**2])
