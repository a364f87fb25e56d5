"""PortAudio, shared by the microphone and the speaker.

PortAudio lists devices only when it starts, and starting it again ends every stream. So while one
device works and the other is missing, a short-lived process does the looking, and the working
stream is restarted only once the missing device has been found.
"""

import atexit
import logging
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from drivers.device import DeviceError

STALL_SECONDS = 1.5  # without frames; any shorter and a busy machine looks like an unplugged one
OPEN_SECONDS = 10.0  # a sound server that has frozen would otherwise block for ever
CLOSE_SECONDS = 2.0
# Each look costs a Python start. A card that is plugged in is looked for at once, so this only
# delays devices that belong to a sound server.
LOOK_SECONDS = 10.0
# ALSA's default device claims 44.1 kHz whatever lies behind it, which is nearly always 48.
USUAL_RATE = 48_000
CARDS = Path("/dev/snd")

Kind = Literal["microphone", "speaker"]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Format:
    rate: int
    channels: int


@dataclass(frozen=True)
class Wanted:
    kind: Kind
    name: str = ""  # part of the device's name; empty for the default
    block_seconds: float = 0.03
    buffer_seconds: float = 0.03


# Given the bytes of a block of 32-bit float frames, and the seconds until they are heard.
OnBlock = Callable[[Any, float], None]


class Stream:
    """One direction of sound: a Device that outlives the restarts of PortAudio."""

    def __init__(
        self,
        wanted: Wanted,
        begin: Callable[[Format], OnBlock],
        busy: Callable[[], bool] = lambda: False,
    ) -> None:
        self.wanted = wanted
        self.busy = busy
        self._begin = begin
        self._raw: Any = None
        self._open = False
        self._last_block = 0.0

    def open(self) -> None:
        try:
            _host().do(lambda host: host.add(self)).result(OPEN_SECONDS)
        except TimeoutError as error:
            _host().do(lambda host: host.remove(self))
            raise DeviceError("The sound system is not answering; restart it.") from error
        self._open = True

    def check(self) -> None:
        if not self._open or time.monotonic() - self._last_block > STALL_SECONDS:
            raise stopped(self.wanted.kind)

    def close(self) -> None:
        self._open = False
        with suppress(TimeoutError):
            _host().do(lambda host: host.remove(self)).result(CLOSE_SECONDS)

    def start(self, sd: Any) -> None:
        """Start in the first format that the device accepts. Only the host calls this."""
        device = _find(sd, self.wanted)
        for offer in _formats(device, self.wanted.kind):
            try:
                self._start_as(sd, device["index"], offer)
                return
            except sd.PortAudioError as error:
                log.debug("%s refused %s: %s", device["name"], offer, error)
                self.stop()
        raise DeviceError(
            f"The {self.wanted.kind} is unplugged or in use; "
            "plug it in, or close the program that has it."
        )

    def stop(self) -> None:
        raw, self._raw = self._raw, None
        if raw is not None:
            raw.close()

    def excuse(self, seconds: float) -> None:
        """A pause of our own making is not a fault."""
        self._last_block = time.monotonic() + seconds

    def _start_as(self, sd: Any, index: int, offer: Format) -> None:
        def callback(block: Any, _frames: int, times: Any, _status: Any) -> None:
            self._last_block = time.monotonic()
            try:
                on_block(block, max(latency, times.outputBufferDacTime - times.currentTime))
            except Exception:  # PortAudio would end the stream
                log.exception("A block of sound was lost")

        raw = sd.RawInputStream if self.wanted.kind == "microphone" else sd.RawOutputStream
        self._raw = raw(
            device=index,
            samplerate=offer.rate,
            channels=offer.channels,
            dtype="float32",
            blocksize=round(offer.rate * self.wanted.block_seconds),
            latency=self.wanted.buffer_seconds,
            dither_off=True,
            callback=callback,
        )
        latency = self._raw.latency
        on_block = self._begin(offer)
        self._raw.start()
        self.excuse(STALL_SECONDS)  # some devices are slow to wake


def stopped(kind: Kind) -> DeviceError:
    return DeviceError(f"The {kind} has stopped; check its cable.")


def missing(kind: Kind, name: str = "") -> DeviceError:
    if name:
        return DeviceError(f"There is no {kind} called {name}; plug it in, or change the setting.")
    return DeviceError(f"There is no {kind}; plug one in.")


def device_names(kind: Kind) -> list[str]:
    """The devices that PortAudio found when it last looked."""
    names: list[str] = []
    with suppress(DeviceError, TimeoutError):
        devices = _host().do(lambda _: _devices(_sounddevice(), kind)).result(OPEN_SECONDS)
        names = [device["name"] for device in devices]
    return names


class _Host:
    """The one thread that calls PortAudio, which is not thread-safe and can block."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[_Host], Any], Future[Any]]]
        self._jobs = queue.SimpleQueue()
        self._streams: list[Stream] = []
        self._listed_cards: int | None = None
        self._looked = (_cards_changed_at(), time.monotonic() - LOOK_SECONDS)
        threading.Thread(target=self._work, name="portaudio", daemon=True).start()
        atexit.register(self._finish)

    def do(self, job: Callable[["_Host"], Any]) -> Future[Any]:
        result: Future[Any] = Future()
        self._jobs.put((job, result))
        return result

    def add(self, stream: Stream) -> None:
        self.remove(stream)
        sd = _sounddevice()
        if not self._streams:
            self._list_again(sd)
            stream.start(sd)
        else:
            try:
                if self._listed_cards != _cards_changed_at():
                    # Its old card number may now be another card's.
                    raise missing(stream.wanted.kind, stream.wanted.name)
                stream.start(sd)
            except DeviceError:
                if not self._has_come(stream.wanted):
                    raise
                self._list_again(sd)
                stream.start(sd)
        self._streams.append(stream)

    def remove(self, stream: Stream) -> None:
        stream.stop()
        if stream in self._streams:
            self._streams.remove(stream)

    def _has_come(self, wanted: Wanted) -> bool:
        """Whether a fresh list would have the device, and this is a good moment to make one."""
        cards, when = self._looked
        if cards == _cards_changed_at() and time.monotonic() - when < LOOK_SECONDS:
            return False
        cards = _cards_changed_at()
        if not _opens_elsewhere(wanted):
            self._looked = (cards, time.monotonic())
            return False
        return not any(stream.busy() for stream in self._streams)

    def _list_again(self, sd: Any) -> None:
        for stream in self._streams:
            stream.stop()
            stream.excuse(OPEN_SECONDS)
        self._listed_cards = _cards_changed_at()
        with suppress(sd.PortAudioError):
            sd._terminate()
        with suppress(sd.PortAudioError):
            sd._initialize()
        for stream in self._streams:
            try:
                stream.start(sd)
            except DeviceError:
                stream.excuse(-STALL_SECONDS)  # its next check reports it

    def _work(self) -> None:
        while True:
            job, result = self._jobs.get()
            try:
                result.set_result(job(self))
            except Exception as error:
                result.set_exception(error)

    def _finish(self) -> None:
        for stream in list(self._streams):
            stream.close()


@cache
def _host() -> _Host:
    return _Host()


@cache
def _sounddevice() -> Any:
    try:
        import sounddevice
    except Exception as error:  # OSError with no library, its own error with a broken one
        raise DeviceError("PortAudio is missing or broken; install libportaudio2.") from error
    atexit.unregister(sounddevice._exit_handler)  # it waits for ever on a frozen device
    return sounddevice


def _channels(device: Any, kind: Kind) -> int:
    return int(device["max_input_channels" if kind == "microphone" else "max_output_channels"])


def _devices(sd: Any, kind: Kind) -> list[Any]:
    try:
        return [device for device in sd.query_devices() if _channels(device, kind)]
    except sd.PortAudioError:
        return []


def _find(sd: Any, wanted: Wanted) -> Any:
    devices = _devices(sd, wanted.kind)
    if name := wanted.name.strip().casefold():
        devices = [device for device in devices if name in device["name"].casefold()]
        devices.sort(key=lambda device: device["name"].casefold() != name)
    elif devices:
        default = sd.default.device["input" if wanted.kind == "microphone" else "output"]
        devices.sort(key=lambda device: device["index"] != default)
    if not devices:
        raise missing(wanted.kind, wanted.name)
    return devices[0]


def _formats(device: Any, kind: Kind) -> list[Format]:
    # A stereo device may be wired on one side only, so use both. With more channels than that,
    # it is a mixer that makes its own mono, or an array whose first channel is the best.
    most = _channels(device, kind)
    counts = dict.fromkeys([2 if most == 2 else 1, min(most, 2), most])
    rates = dict.fromkeys([USUAL_RATE, round(device["default_samplerate"])])
    return [Format(rate, count) for count in counts for rate in rates]


def _cards_changed_at() -> int:
    try:
        return CARDS.stat().st_mtime_ns
    except OSError:
        return 0


def _opens_elsewhere(wanted: Wanted) -> bool:
    try:
        look = subprocess.run(
            [sys.executable, "-m", __name__, wanted.kind, wanted.name],
            cwd=Path(__file__).parents[1],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=OPEN_SECONDS / 2,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return False
    return look.returncode == 0


if __name__ == "__main__":
    _kind: Kind = "microphone" if sys.argv[1] == "microphone" else "speaker"
    _found = _find(_sounddevice(), Wanted(_kind, sys.argv[2]))
