"""Ready-made cancellers, to stand where the companion's own does.

They get an easier room than it does: every reply has the same delay, and they are told it.
"""

import ctypes

import numpy as np

from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo import Frame
from companion.hearing.echo.playback import Playback
from companion.hearing.echo.room import PARTS
from drivers.sound import HEARING_RATE

EARLY = 0.04  # seconds by which they are given a sound before its echo, to spare
SET_SAMPLING_RATE = SET_ECHO_STATE = 24  # Speex's requests


class Library:
    def __init__(self, delay: float) -> None:
        self._playback, self._now = Playback(), 0
        self._delay = round((delay - EARLY) * HEARING_RATE)

    def played(self, played) -> None:
        self._playback.add(played, self._now)

    def hear(self, samples, speaking) -> list[Frame]:
        start = self._now - self._delay
        self._now += FRAME_SAMPLES
        played = self._playback.between(start, start + FRAME_SAMPLES).astype(np.int16)
        return [Frame(self.cancel(samples, played), speaking)]


class Speex(Library):
    """Its linear filter alone. It needs Debian's libspeexdsp1."""

    def __init__(self, delay: float) -> None:
        super().__init__(delay)
        self._speex = speex = ctypes.CDLL("libspeexdsp.so.1")
        speex.speex_echo_state_init.restype = ctypes.c_void_p
        state = speex.speex_echo_state_init(FRAME_SAMPLES, PARTS * FRAME_SAMPLES)
        self._state = ctypes.c_void_p(state)
        rate = ctypes.c_int(HEARING_RATE)
        speex.speex_echo_ctl(self._state, SET_SAMPLING_RATE, ctypes.byref(rate))

    def cancel(self, heard, played):
        left = np.empty_like(heard)
        self._speex.speex_echo_cancellation(self._state, heard.ctypes, played.ctypes, left.ctypes)
        return left


class SpeexSuppressed(Speex):
    """With its suppressor for the echo that is left."""

    def __init__(self, delay: float) -> None:
        super().__init__(delay)
        self._speex.speex_preprocess_state_init.restype = ctypes.c_void_p
        state = self._speex.speex_preprocess_state_init(FRAME_SAMPLES, HEARING_RATE)
        self._suppressor = ctypes.c_void_p(state)
        self._speex.speex_preprocess_ctl(self._suppressor, SET_ECHO_STATE, self._state)

    def cancel(self, heard, played):
        left = super().cancel(heard, played)
        self._speex.speex_preprocess_run(self._suppressor, left.ctypes)
        return left


class WebRtc(Library):
    """AEC3. It needs `pip install pywebrtc-audio`."""

    def __init__(self, delay: float) -> None:
        from pywebrtc_audio import EchoCanceller

        super().__init__(delay)
        self.cancel = EchoCanceller(HEARING_RATE).process


LIBRARIES = {"speex": Speex, "speex-suppressed": SpeexSuppressed, "webrtc": WebRtc}
