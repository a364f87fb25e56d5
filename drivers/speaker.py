"""The speaker: speech that can be cut off, with short cues mixed over it."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from drivers.child import Message
from drivers.device import Device, DeviceError, Pluggable
from drivers.sound import Sound
from drivers.sound_card import Stream, stopped
from drivers.sound_devices import missing
from drivers.sound_process import Wanted
from drivers.sound_ranking import Kind

POLL_SECONDS = 0.01  # how late the end of a sound can be noticed
LATE_SECONDS = 5.0  # past a sound's length, before a crawling device counts as stopped
REMEMBERED = 50  # sounds, by the mock


@dataclass(frozen=True)
class Played:
    """A sound has begun. If it is then cut off, it is reported again, as far as it got."""

    number: int
    sound: Sound
    run: int  # sounds that follow each other closely share a run, and its clock
    at: float  # seconds into the run, by the speaker's own count of samples


class Speaker(Device, Protocol):
    outputs: tuple[str, ...] = ()  # the one in use, then any others that it could move to

    def prefer(self, output: str) -> None:
        """From its next opening, use this one of its outputs whenever it is there."""

    def avoid(self, earpiece: str) -> None:
        """From its next opening, never use the output of this name, or offer it in `outputs`."""

    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        """Return once the sound has been heard or is cancelled, or raise DeviceError."""

    def cue(self, sound: Sound) -> None:
        """Start a short sound over whatever is playing. Never blocks and never raises."""


class SoundCardSpeaker(Stream):
    """`on_played` is called on the speaker's own thread, and should only queue the news."""

    def __init__(self, name: str, on_played: Callable[[Played], None] = lambda _: None) -> None:
        super().__init__(Wanted("speaker", name), self._receive)
        self._on_played = on_played
        self._sounds: dict[int, Sound] = {}  # that have been sent, and have not ended
        self._numbers = itertools.count()
        self._heard_by: dict[int, list[float]] = {}  # for each sound that `play` waits for
        self.outputs: tuple[str, ...] = ()

    def prefer(self, output: str) -> None:
        self._wanted = self._wanted._replace(preferred=output)

    def avoid(self, earpiece: str) -> None:
        self._wanted = self._wanted._replace(avoided=earpiece)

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
                    raise stopped(self._wanted.kind)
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
        self._sounds[number] = sound
        self.send("play", number, sound.at_rate(rate).samples.repeat(channels).tobytes())

    def _receive(self, message: Message) -> None:
        match message:
            case ("outputs", *outputs):
                self.outputs = tuple(outputs)
            case ("began", number, run, at):
                self._on_played(Played(number, self._sounds[number], run, at))
            case ("cut", number, run, at, seconds):
                whole = self._sounds.pop(number)
                if seconds:
                    part = Sound(whole.samples[: round(seconds * whole.rate)], whole.rate)
                    self._on_played(Played(number, part, run, at))
            case ("heard", number, seconds):
                self._sounds.pop(number, None)
                self._heard_by.get(number, []).append(time.monotonic() + seconds)
            case ("ended",):
                self._sounds.clear()


class SoundCardEarpiece(SoundCardSpeaker):
    """A speaker for one listener. It opens the output that it prefers, or none at all."""

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.prefer(name)

    def prefer(self, output: str) -> None:
        self._wanted = Wanted("earpiece", output)


class MockSpeaker(Pluggable):
    """Takes no time. `played` has the latest sounds, and `cued` the latest cues."""

    def __init__(self, kind: Kind = "speaker") -> None:
        super().__init__(absent=missing(kind), lost=stopped(kind))
        self.played: deque[Sound] = deque(maxlen=REMEMBERED)
        self.cued: deque[Sound] = deque(maxlen=REMEMBERED)
        self.fitted: tuple[str, ...] = ()  # the outputs that there are, best first
        self.outputs: tuple[str, ...] = ()
        self._preferred = self._avoided = ""

    def prefer(self, output: str) -> None:
        self._preferred = output

    def avoid(self, earpiece: str) -> None:
        self._avoided = earpiece

    def open(self) -> None:
        super().open()
        usable = (output for output in self.fitted if output != self._avoided)
        self.outputs = tuple(sorted(usable, key=lambda output: output != self._preferred))

    def play(self, sound: Sound, cancelled: threading.Event) -> None:
        self.check()
        if not cancelled.is_set():
            self.played.append(sound)

    def cue(self, sound: Sound) -> None:
        if self.working:
            self.cued.append(sound)
