"""The child process that holds the microphone or the speaker. To stay small it uses no NumPy.

It sends ("opened", name, rate, channels) or ("fault", sentence). A microphone then sends
("block", frames). A speaker first sends ("outputs", its own, the others). It takes ("play", number,
frames) and ("cancel", number), and sends ("alive",), ("began", number, run, seconds into it),
("cut", the same three, seconds played) and ("heard", number, in seconds). Frames are interleaved
16-bit samples.
"""

import queue
import threading
import time
from array import array
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from drivers.child import Parent
from drivers.device import DeviceError
from drivers.sound_devices import Card
from drivers.sound_ranking import Kind, card_number

LISTEN_SECONDS = 0.03  # a block; shorter ones answer sooner, and cost CPU in a silent room
PLAY_SECONDS = 0.01  # a block; shorter ones cost CPU, and longer ones delay a click
REST_SECONDS = 0.25  # a block of silence, and the time between signs of life
REST_AFTER_SECONDS = 0.5  # after a sound; less would stop and start between sentences
MOST_TRACKS = 16  # at once; more would only add distortion


class Wanted(NamedTuple):
    kind: Kind
    name: str = ""  # part of the device's name; empty for the best that there is
    rate: int = 48_000  # if the device will take it
    preferred: str = ""  # the output to use if it is there, and no name is given
    avoided: str = ""  # the earpiece's name, which a speaker must leave alone


def listen(parent: Parent, card: Card, wanted: Wanted) -> None:
    announced = threading.Event()

    def forward(block: Any, *_: Any) -> None:
        announced.wait()
        parent.send("block", bytes(block))

    device, stream = card.open_best(wanted.name, wanted.rate, LISTEN_SECONDS, forward)
    stream.start()
    parent.send("opened", device["name"], round(stream.samplerate), stream.channels)
    announced.set()
    threading.Event().wait()


@dataclass
class _Track:
    left: memoryview
    began: float | None = None  # seconds into the run


class Player:
    """Mixes sounds into a quick stream, which rests in a silent room if the device allows it."""

    def __init__(self, parent: Parent, card: Card, wanted: Wanted) -> None:
        self._parent = parent
        self._is_private = wanted.kind == "earpiece"
        self._tracks: dict[int, _Track] = {}
        # A run is sound with no rest in it. It is named after its first track.
        self._run: int | None = None
        self._clock = 0.0  # seconds of it so far
        self._lock = threading.Lock()
        self._heard_at = self._reported_at = 0.0
        device, self._quick = card.open_best(wanted.name, wanted.rate, PLAY_SECONDS, self._fill)
        self._latency = self._quick.latency
        self._rate = rate = round(self._quick.samplerate)
        # Something must always run, or HDMI sleeps and swallows the next syllable, and an unplug
        # goes unnoticed. A device that can be shared takes a slow stream at a tenth of the CPU.
        self._steady = self._quick
        # Bare hardware is never shared, and is slow to say so.
        if card_number(device["name"]) is None:
            with suppress(DeviceError):
                self._steady = card.open(device, rate, REST_SECONDS, self._keep_awake)
        self._steady.start()
        parent.send("outputs", *card.outputs)
        parent.send("opened", device["name"], rate, self._quick.channels)

    def run(self) -> None:
        while True:
            may_rest = self._quick is not self._steady and not self._quick.stopped
            try:
                self._obey(*self._parent.inbox.get(timeout=REST_SECONDS if may_rest else None))
            except queue.Empty:
                if self._run is None and not self._tracks:
                    self._quick.abort()

    def _obey(self, order: str, number: int, frames: bytes = b"") -> None:
        # A sound server moves a stream whose device has gone, but refuses to start one there.
        if order == "play" and self._is_private and self._quick is not self._steady:
            self._quick.abort()
        with self._lock:
            if order == "cancel":
                self._cut(number)
                return
            if len(self._tracks) >= MOST_TRACKS:
                shortest = min(self._tracks, key=lambda other: len(self._tracks[other].left))
                self._cut(shortest)
                self._parent.send("heard", shortest, self._latency)
            self._tracks[number] = _Track(memoryview(frames))
        if self._quick.stopped:
            self._quick.start()

    def _cut(self, number: int) -> None:
        if track := self._tracks.pop(number, None):
            began = self._clock if track.began is None else track.began
            self._parent.send("cut", number, self._run, began, self._clock - began)

    def _keep_awake(self, block: Any, *_: Any) -> None:
        block[:] = bytes(len(block))
        if time.monotonic() > self._reported_at + REST_SECONDS / 2:
            self._reported_at = time.monotonic()
            self._parent.send("alive")

    def _fill(self, block: Any, frames: int, times: Any, _status: Any) -> None:
        self._keep_awake(block)
        size = len(block)
        delay = max(self._latency, times.outputBufferDacTime - times.currentTime) + PLAY_SECONDS
        with self._lock:
            if pieces := [self._take(number, size, delay) for number in list(self._tracks)]:
                block[:] = mixed(pieces).ljust(size, b"\0")
                self._heard_at = time.monotonic() + delay
            elif time.monotonic() > self._heard_at + REST_AFTER_SECONDS:
                self._run = None
            self._clock += frames / self._rate

    def _take(self, number: int, size: int, delay: float) -> bytes:
        track = self._tracks[number]
        if self._run is None:
            self._run, self._clock = number, 0.0
        if track.began is None:
            track.began = self._clock
            self._parent.send("began", number, self._run, track.began)
        piece, track.left = track.left[:size], track.left[size:]
        if not track.left:
            del self._tracks[number]
            self._parent.send("heard", number, delay)
        return bytes(piece)


def mixed(pieces: list[bytes]) -> bytes:
    if len(pieces) == 1:
        return pieces[0]
    columns = zip_longest(*(array("h", piece) for piece in pieces), fillvalue=0)
    return array("h", [max(-32_768, min(sum(column), 32_767)) for column in columns]).tobytes()


def main() -> None:
    parent = Parent()
    job, *details = parent.arguments
    wanted = Wanted(*details)
    try:
        card = Card(wanted.kind, wanted.preferred, wanted.avoided)
        if job == "list":
            parent.send("names", *(device["name"] for device in card.devices))
        elif wanted.kind == "microphone":
            listen(parent, card, wanted)
        else:
            Player(parent, card, wanted).run()
    except DeviceError as error:
        parent.send("fault", str(error))


if __name__ == "__main__":
    main()
