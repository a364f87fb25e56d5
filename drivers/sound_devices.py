"""Opening the best sound device, in a format that it takes. It runs in a device's own process."""

import os
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from drivers.device import DeviceError
from drivers.sound_ranking import Kind, Listed, Ranking

BUSY = -9985  # PortAudio's code for a device in use, which takes it a second to give
# Less leaves gaps on a busy machine, and each gap costs the echo canceller its place. More delays a
# click that follows another sound, and every reply, as the microphone then fills larger blocks.
BUFFER_SECONDS = 0.06
CONVERTING = ("sysdefault", "hdmi")  # ALSA's devices that make the frames that a Pi's HDMI takes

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

    def __init__(self, kind: Kind, preferred: str = "", avoided: str = "") -> None:
        try:
            import sounddevice
        except Exception as error:  # OSError with no library, its own error with a broken one
            raise DeviceError("PortAudio is missing or broken; install libportaudio2.") from error
        self._sd = sounddevice
        self._kind, self._preferred, self._avoided = kind, preferred, avoided
        self._way = "input" if kind == "microphone" else "output"
        self.devices = self._listed()
        self.outputs: list[str] = []  # that a speaker could use, starting with the one that opened

    def open_best(self, name: str, rate: int, seconds: float, callback: Callback) -> Any:
        """The first device of that name that opens, and its stream."""
        default = self._sd.default.device[self._way]
        listed = [Listed.of(device, default) for device in self._sd.query_devices()]
        ranking = Ranking(listed, self._avoided)
        refusal = None
        for choice in self._choices(ranking, name):
            self.outputs = [] if name.strip() else ranking.outputs(choice)
            for device in self._ways_into(choice):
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

    def _choices(self, ranking: Ranking, name: str) -> list[Listed]:
        if self._kind != "earpiece":
            return ranking.best_first(self._kind, name, self._preferred)
        if len(found := ranking.earpieces(name)) > 1:  # one of them may be heard by everybody
            raise DeviceError(f"More than one output is called {name}, so none is the earpiece.")
        return found

    def _listed(self) -> list[Any]:
        return [d for d in self._sd.query_devices() if d[f"max_{self._way}_channels"]]

    def _ways_into(self, choice: Listed) -> Iterator[Any]:
        yield from (device for device in self._listed() if device["name"] == choice.name)
        if choice.card and choice.is_called("hdmi"):
            usual = os.environ.get("ALSA_PCM_CARD", "0")
            self._list_again(choice.card)
            yield from (device for device in self._listed() if device["name"] in CONVERTING)
            self._list_again(usual)

    def _list_again(self, card: str) -> None:
        """ALSA's own devices lead to the card that the variable names when they are listed."""
        os.environ["ALSA_PCM_CARD"] = card
        self._sd._terminate()
        self._sd._initialize()


def formats(wanted_rate: int, own_rate: int, most_channels: int) -> list[Format]:
    # A stereo device may be wired on one side only, so use both. With more channels than that,
    # it is a mixer that makes its own mono, or an array whose first channel is the best.
    counts = dict.fromkeys([2 if most_channels == 2 else 1, min(most_channels, 2), most_channels])
    rates = dict.fromkeys([wanted_rate, own_rate, 48_000])
    return [Format(rate, count) for count in counts for rate in rates]
