"""The child process that holds the microphone or the speaker. To stay small it uses no NumPy.

It sends ("opened", name, rate, channels) or ("fault", sentence). A microphone then sends
("block", frames). A speaker takes ("play", number, frames) and ("cancel", number), and sends
("alive",) and ("heard", number, in seconds). Frames are interleaved 16-bit samples.
"""

import queue
import threading
import time
from array import array
from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from drivers.child import Parent
from drivers.device import DeviceError

LISTEN_SECONDS = 0.03  # a block; shorter ones answer sooner, and cost CPU in a silent room
PLAY_SECONDS = 0.01  # a block; a click waits for about three, and shorter ones risk crackle
REST_SECONDS = 0.25  # a block of silence, and the time between signs of life
REST_AFTER_SECONDS = 0.5  # after a sound; less would stop and start between sentences
MOST_TRACKS = 16  # at once; more would only add distortion

Kind = Literal["microphone", "speaker"]
Callback = Callable[[Any, int, Any, Any], None]


class Wanted(NamedTuple):
    kind: Kind
    name: str = ""  # part of the device's name; empty for the default
    rate: int = 48_000  # if the device will take it


class Format(NamedTuple):
    rate: int
    channels: int


def missing(kind: Kind, name: str = "") -> DeviceError:
    if name:
        return DeviceError(f"There is no {kind} called {name}; plug it in, or change the setting.")
    return DeviceError(f"There is no {kind}; plug one in.")


class Card:
    """One kind of device, as PortAudio finds them now."""

    def __init__(self, kind: Kind) -> None:
        try:
            import sounddevice
        except Exception as error:  # OSError with no library, its own error with a broken one
            raise DeviceError("PortAudio is missing or broken; install libportaudio2.") from error
        self._sd = sounddevice
        self._kind = kind
        self._way = "input" if kind == "microphone" else "output"
        self.devices = [d for d in sounddevice.query_devices() if d[f"max_{self._way}_channels"]]

    def find(self, name: str) -> Any:
        part, default = name.strip().casefold(), self._sd.default.device[self._way]
        found = [device for device in self.devices if part in device["name"].casefold()]
        if not found:
            raise missing(self._kind, name)
        return min(found, key=lambda d: (d["name"].casefold() != part, d["index"] != default))

    def open(self, device: Any, rate: int, seconds: float, callback: Callback) -> Any:
        """A stream that has not been started, in the first format that the device accepts."""
        stream = self._sd.RawInputStream if self._way == "input" else self._sd.RawOutputStream
        most = device[f"max_{self._way}_channels"]
        for offer in formats(rate, round(device["default_samplerate"]), most):
            with suppress(self._sd.PortAudioError):
                return stream(
                    device=device["index"],
                    samplerate=offer.rate,
                    channels=offer.channels,
                    dtype="int16",
                    blocksize=round(offer.rate * seconds),
                    latency=2 * seconds,
                    callback=callback,
                )
        raise DeviceError(f"The {self._kind} won't open; plug it in, or close whatever has it.")


def formats(wanted_rate: int, own_rate: int, most_channels: int) -> list[Format]:
    # A stereo device may be wired on one side only, so use both. With more channels than that,
    # it is a mixer that makes its own mono, or an array whose first channel is the best.
    counts = dict.fromkeys([2 if most_channels == 2 else 1, min(most_channels, 2), most_channels])
    rates = dict.fromkeys([wanted_rate, own_rate, 48_000])
    return [Format(rate, count) for count in counts for rate in rates]


def listen(parent: Parent, card: Card, wanted: Wanted) -> None:
    announced = threading.Event()

    def forward(block: Any, *_: Any) -> None:
        announced.wait()
        parent.send("block", bytes(block))

    device = card.find(wanted.name)
    stream = card.open(device, wanted.rate, LISTEN_SECONDS, forward)
    stream.start()
    parent.send("opened", device["name"], round(stream.samplerate), stream.channels)
    announced.set()
    threading.Event().wait()


class Player:
    """Mixes sounds into a quick stream, which rests in a silent room if the device allows it."""

    def __init__(self, parent: Parent, card: Card, wanted: Wanted) -> None:
        self._parent = parent
        self._tracks: dict[int, memoryview] = {}  # what is left of each
        self._lock = threading.Lock()
        self._heard_at = self._reported_at = 0.0
        device = card.find(wanted.name)
        self._quick = card.open(device, wanted.rate, PLAY_SECONDS, self._fill)
        self._latency = self._quick.latency
        rate = round(self._quick.samplerate)
        # Something must always run, or HDMI sleeps and swallows the next syllable, and an unplug
        # goes unnoticed. A device that can be shared takes a slow stream at a tenth of the CPU.
        try:
            self._steady = card.open(device, rate, REST_SECONDS, self._keep_awake)
        except DeviceError:
            self._steady = self._quick
        self._steady.start()
        parent.send("opened", device["name"], rate, self._quick.channels)

    def run(self) -> None:
        while True:
            may_rest = self._quick is not self._steady and not self._quick.stopped
            try:
                self._obey(*self._parent.inbox.get(timeout=REST_SECONDS if may_rest else None))
            except queue.Empty:
                if not self._tracks and time.monotonic() > self._heard_at + REST_AFTER_SECONDS:
                    self._quick.abort()

    def _obey(self, order: str, number: int, frames: bytes = b"") -> None:
        with self._lock:
            if order == "cancel":
                self._tracks.pop(number, None)
                return
            if len(self._tracks) >= MOST_TRACKS:
                shortest = min(self._tracks, key=lambda other: len(self._tracks[other]))
                del self._tracks[shortest]
                self._parent.send("heard", shortest, self._latency)
            self._tracks[number] = memoryview(frames)
        if self._quick.stopped:
            self._quick.start()

    def _keep_awake(self, block: Any, *_: Any) -> None:
        block[:] = bytes(len(block))
        if time.monotonic() > self._reported_at + REST_SECONDS / 2:
            self._reported_at = time.monotonic()
            self._parent.send("alive")

    def _fill(self, block: Any, _frames: int, times: Any, _status: Any) -> None:
        self._keep_awake(block)
        if not self._tracks:
            return
        size = len(block)
        delay = max(self._latency, times.outputBufferDacTime - times.currentTime) + PLAY_SECONDS
        with self._lock:
            pieces = [bytes(track[:size]) for track in self._tracks.values()]
            ended = [number for number, track in self._tracks.items() if len(track) <= size]
            self._tracks = {n: track[size:] for n, track in self._tracks.items() if n not in ended}
            self._heard_at = time.monotonic() + delay
        block[:] = mixed(pieces).ljust(size, b"\0")
        for number in ended:
            self._parent.send("heard", number, delay)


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
        card = Card(wanted.kind)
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
