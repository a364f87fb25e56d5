"""The speaker: speech that can be cut off, with short cues mixed over it."""

import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from drivers.device import Device, DeviceError, Pluggable
from drivers.portaudio import Format, OnBlock, Stream, Wanted, missing, stopped
from drivers.sound import FULL_SCALE, Sound

# A click waits for up to one block and the buffer. Less of either costs CPU and risks crackle.
BLOCK_SECONDS = 0.015
BUFFER_SECONDS = 0.03
POLL_SECONDS = 0.01  # how late the end of a sound can be noticed
LATE_SECONDS = 5.0  # past a sound's length, before a crawling device counts as stopped
MOST_CUES = 16  # at once; further ones would only add distortion
REMEMBERED = 50  # sounds, by the mock


class Speaker(Device, Protocol):
    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        """Return once the sound has been heard or is cancelled, or raise DeviceError."""

    def cue(self, sound: Sound) -> None:
        """Start a short sound over whatever is playing. Never blocks and never raises."""


@dataclass(eq=False)
class _Track:
    sound: Sound
    position: int = 0
    heard_by: float | None = None  # set once its last sample is in the device's buffer


class SoundCardSpeaker:
    """Its stream stays open, so cues start at once and HDMI cannot swallow a first syllable."""

    def __init__(self, name: str) -> None:
        wanted = Wanted("speaker", name, BLOCK_SECONDS, BUFFER_SECONDS)
        self._stream = Stream(wanted, self._begin, busy=lambda: bool(self._tracks))
        self._tracks: list[_Track] = []
        self._lock = threading.Lock()
        self._rate = 0

    def open(self) -> None:
        self._stream.open()

    def check(self) -> None:
        self._stream.check()

    def close(self) -> None:
        self._stream.close()
        with self._lock:
            self._tracks.clear()

    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        self.check()
        if cancelled.is_set():
            return
        track = self._add(sound)
        deadline = time.monotonic() + sound.seconds + LATE_SECONDS
        try:
            while not cancelled.wait(POLL_SECONDS):
                if track.heard_by is not None and time.monotonic() >= track.heard_by:
                    return
                self.check()
                if time.monotonic() > deadline:
                    raise stopped("speaker")
        finally:
            with self._lock, suppress(ValueError):
                self._tracks.remove(track)

    def cue(self, sound: Sound) -> None:
        with suppress(DeviceError):
            self.check()
            if len(self._tracks) < MOST_CUES:
                self._add(sound)

    def _add(self, sound: Sound) -> _Track:
        track = _Track(sound.at_rate(self._rate))
        with self._lock:
            self._tracks.append(track)
        return track

    def _begin(self, offer: Format) -> OnBlock:
        self._rate = offer.rate

        def on_block(block: Any, delay: float) -> None:
            block[:] = bytes(len(block))
            if self._tracks:
                self._mix(np.frombuffer(block, np.float32).reshape(-1, offer.channels), delay)

        return on_block

    def _mix(self, frames: Any, delay: float) -> None:
        with self._lock:
            for track in self._tracks:
                piece = track.sound.samples[track.position : track.position + len(frames)]
                frames[: len(piece)] += piece[:, np.newaxis] / FULL_SCALE
                track.position += len(piece)
                if track.position == len(track.sound.samples):
                    track.heard_by = time.monotonic() + delay + len(piece) / self._rate
            self._tracks = [track for track in self._tracks if track.heard_by is None]
        frames.clip(-1, 1, out=frames)


class MockSpeaker(Pluggable):
    """Takes no time. `played` has the latest sounds, and `cued` the latest cues."""

    def __init__(self) -> None:
        super().__init__(absent=missing("speaker"), lost=stopped("speaker"))
        self.played: deque[Sound] = deque(maxlen=REMEMBERED)
        self.cued: deque[Sound] = deque(maxlen=REMEMBERED)

    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        self.check()
        if not cancelled.is_set():
            self.played.append(sound)

    def cue(self, sound: Sound) -> None:
        if self.working:
            self.cued.append(sound)
