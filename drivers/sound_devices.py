"""Which sound device to use, and in what format. It runs in a device's own process."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from drivers.device import DeviceError

BUSY = -9985  # PortAudio's code for a device in use, which takes it a second to give
# Less leaves gaps on a busy machine, and each gap costs the echo canceller its place. More delays a
# click that follows another sound, and every reply, as the microphone then fills larger blocks.
BUFFER_SECONDS = 0.06
CONVERTING = ("sysdefault", "hdmi")  # ALSA's devices that make the frames that a Pi's HDMI takes

Kind = Literal["microphone", "speaker"]
Callback = Callable[[Any, int, Any, Any], None]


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
        self.devices = self._listed()

    def find(self, name: str) -> Any:
        return self._ranked(name)[0]

    def open_best(self, name: str, rate: int, seconds: float, callback: Callback) -> Any:
        """The first device of that name that opens, and its stream."""
        refusal = None
        for device in self._choices(name):
            try:
                return device, self.open(device, rate, seconds, callback)
            except DeviceError as error:
                refusal = error
        raise refusal or missing(self._kind, name)

    def open(self, device: Any, rate: int, seconds: float, callback: Callback) -> Any:
        """A stream that has not been started, in the first format that the device accepts."""
        stream = self._sd.RawInputStream if self._way == "input" else self._sd.RawOutputStream
        most = device[f"max_{self._way}_channels"]
        for offer in formats(rate, round(device["default_samplerate"]), most):
            try:
                return stream(
                    device=device["index"],
                    samplerate=offer.rate,
                    channels=offer.channels,
                    dtype="int16",
                    blocksize=round(offer.rate * seconds),
                    latency=max(2 * seconds, BUFFER_SECONDS),
                    callback=callback,
                )
            except self._sd.PortAudioError as error:
                if BUSY in error.args:
                    break
        raise DeviceError(f"The {self._kind} won't open; plug it in, or close whatever has it.")

    def _listed(self) -> list[Any]:
        return [d for d in self._sd.query_devices() if d[f"max_{self._way}_channels"]]

    def _ranked(self, name: str) -> list[Any]:
        part, default = name.strip().casefold(), self._sd.default.device[self._way]

        def rank(device: Any) -> tuple[bool, ...]:
            usb = not part and is_usb(device["name"])
            # Many a USB microphone has a headphone socket, with nothing in it.
            both_ways = bool(device["max_input_channels"] and device["max_output_channels"])
            exact = device["name"].casefold() == part
            return not exact, not usb, usb and both_ways, device["index"] != default

        if not (found := [d for d in self.devices if part in d["name"].casefold()]):
            raise missing(self._kind, name)
        return sorted(found, key=rank)

    def _choices(self, name: str) -> Iterator[Any]:
        ranked = self._ranked(name)
        yield from ranked
        for device in ranked:
            if "hdmi" in device["name"].casefold() and (number := card_number(device)):
                # The converting devices lead to the card that this names when they are listed.
                os.environ["ALSA_PCM_CARD"] = number
                self._sd._terminate()
                self._sd._initialize()
                yield from (d for d in self._listed() if d["name"] in CONVERTING)


def formats(wanted_rate: int, own_rate: int, most_channels: int) -> list[Format]:
    # A stereo device may be wired on one side only, so use both. With more channels than that,
    # it is a mixer that makes its own mono, or an array whose first channel is the best.
    counts = dict.fromkeys([2 if most_channels == 2 else 1, min(most_channels, 2), most_channels])
    rates = dict.fromkeys([wanted_rate, own_rate, 48_000])
    return [Format(rate, count) for count in counts for rate in rates]


def is_usb(name: str) -> bool:
    return "usb" in name.casefold()


def card_number(device: Any) -> str | None:
    """Only a device that is the bare hardware has one."""
    found = re.search(r"\(hw:(\d+),\d+\)", device["name"])
    return found[1] if found else None
