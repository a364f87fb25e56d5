"""The speaker: speech that can be cut off, with short cues mixed over it."""

import itertools
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Protocol

from drivers.child import Message
from drivers.device import Device, DeviceError, Pluggable
from drivers.sound import Sound
from drivers.sound_card import Stream, stopped
from drivers.sound_process import Wanted, missing

POLL_SECONDS = 0.01  # how late the end of a sound can be noticed
LATE_SECONDS = 5.0  # past a sound's length, before a crawling device counts as stopped
REMEMBERED = 50  # sounds, by the mock


class Speaker(Device, Protocol):
    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        """Return once the sound has been heard or is cancelled, or raise DeviceError."""

    def cue(self, sound: Sound) -> None:
        """Start a short sound over whatever is playing. Never blocks and never raises."""


class SoundCardSpeaker(Stream):
    def __init__(self, name: str) -> None:
        super().__init__(Wanted("speaker", name), self._receive)
        self._numbers = itertools.count()
        self._heard_by: dict[int, list[float]] = {}  # for each sound that `play` waits for

    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        self.check()
        if cancelled.is_set():
            return
        child, number = self._child, next(self._numbers)
        heard_by = self._heard_by[number] = []
        deadline = time.monotonic() + sound.seconds + LATE_SECONDS
        try:
            self._start(number, sound)
            while not cancelled.wait(POLL_SECONDS):
                if heard_by and time.monotonic() >= heard_by[0]:
                    return
                if self._child is not child:  # it was closed, and the sound went with it
                    raise stopped("speaker")
                if time.monotonic() > deadline:
                    self.close()
                self.check()
        finally:
            del self._heard_by[number]
            self.send("cancel", number)

    def cue(self, sound: Sound) -> None:
        with suppress(DeviceError):
            self.check()
            self._start(next(self._numbers), sound)

    def _start(self, number: int, sound: Sound) -> None:
        rate, channels = self.format
        self.send("play", number, sound.at_rate(rate).samples.repeat(channels).tobytes())

    def _receive(self, message: Message) -> None:
        if message[0] == "heard":
            _, number, seconds = message
            self._heard_by.get(number, []).append(time.monotonic() + seconds)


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
