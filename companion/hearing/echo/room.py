"""What the speaker, the room and the microphone do to a sound, learned while it plays.

It is a partitioned frequency-domain Kalman filter. That learns slowly wherever it hears something
that it cannot explain, and so needs no telling when a player is talking.
"""

import numpy as np

from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo.spectra import BINS, TINY, Spectrum, Wave, power_of

PARTS = 12  # frames of reverberation; more suits a barer room, and costs CPU
HEAD_START = 96  # samples of the response that come before its loudest echo
FADE = 0.4  # the power that each part is expected to have, beside the one before
# How much of the response is taken to change in a frame. More follows people as they lean about,
# and cancels a still room less well.
CHANGE = 1e-4

_SHAPE = FADE ** np.arange(PARTS)[:, None] * np.ones(BINS)


class Room:
    def __init__(self) -> None:
        self._response = np.zeros((PARTS, BINS), complex)
        self._doubt = np.zeros((PARTS, BINS))
        self._played = np.zeros((PARTS, BINS), complex)  # the latest first
        self._last = np.zeros(FRAME_SAMPLES)
        self.unexplained = np.zeros(BINS)  # the power lately left in each bin

    @property
    def response(self) -> Wave:
        return np.fft.irfft(self._response)[:, :FRAME_SAMPLES].ravel()

    def start_afresh(self, gain: float) -> None:
        """`gain` is roughly the power that is heard for each unit played."""
        self._response[:] = 0
        self._doubt = gain * _SHAPE

    def doubt(self, share: float) -> None:
        """This share of the response's power seems to be wrong."""
        whole = power_of(self._response).sum(axis=0)
        self._doubt = np.maximum(self._doubt, share * whole * _SHAPE * (1 - FADE))

    def recall(self, played: Wave) -> None:
        """Take these PARTS + 1 frames as the latest that were played."""
        frames = played.reshape(-1, FRAME_SAMPLES)
        self._played = np.fft.rfft(np.hstack([frames[:-1], frames[1:]]))[::-1].copy()
        self._last = frames[-1]

    def echo_of(self, played: Wave) -> Wave:
        """What the microphone should hear as this next frame is played."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last, played]))
        self._last = played
        return np.fft.irfft((self._response * self._played).sum(axis=0))[FRAME_SAMPLES:]

    def learn(self, left: Spectrum) -> None:
        """`left` is what that echo did not explain."""
        self.unexplained += 0.5 * (power_of(left) - self.unexplained)
        unsure = self._doubt * power_of(self._played)
        whole = unsure.sum(axis=0) + self.unexplained + TINY
        change = np.fft.irfft(self._doubt * self._played.conj() * (left / whole))
        self._response += np.fft.rfft(change[:, :FRAME_SAMPLES], 2 * FRAME_SAMPLES)
        self._doubt *= 1 - 0.25 * unsure / whole
        self._doubt += CHANGE * power_of(self._response)
