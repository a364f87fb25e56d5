"""Which of the sound devices that PortAudio lists is likeliest to be the one that is wanted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

NODES = Path("/dev/snd")
SERVERS = ("pipewire", "pulse")  # ALSA's ways into a desktop's sound, listed only while it runs
# These lead wherever the system's sound goes just now, which is no place for a secret.
ALIASES = ("default", "sysdefault", "dmix", "front", *SERVERS)
_HARDWARE = re.compile(r" *\(hw:(\d+),\d+\)")

Kind = Literal["microphone", "speaker", "earpiece"]


@dataclass(frozen=True)
class Listed:
    """A device, as PortAudio lists it. A direction that is in use shows no channels."""

    name: str
    inputs: int
    outputs: int
    is_default: bool

    @classmethod
    def of(cls, device: Any, default: int) -> "Listed":
        channels = device["max_input_channels"], device["max_output_channels"]
        return cls(device["name"], channels[0], channels[1], device["index"] == default)

    @property
    def card(self) -> str | None:
        return card_number(self.name)

    @property
    def is_usb(self) -> bool:
        return self.is_called("usb")

    @property
    def is_playing(self) -> bool:
        return not self.outputs and self._has_node("p")

    @property
    def is_recording(self) -> bool:
        return not self.inputs and self._has_node("c")

    def is_called(self, part: str) -> bool:
        return part in self.name.casefold()

    def _has_node(self, direction: str) -> bool:
        return bool(self.card) and any(NODES.glob(f"pcmC{self.card}D*{direction}"))


def card_number(name: str) -> str | None:
    """Only a device that is the bare hardware has one."""
    return found[1] if (found := _HARDWARE.search(name)) else None


class Ranking:
    def __init__(self, devices: Sequence[Listed], avoided: str = "") -> None:
        """No output is offered that has `avoided` in its name, or that leads to one that has."""
        self._devices, self._avoided = devices, avoided.strip().casefold()
        self._has_server = any(device.name in SERVERS for device in devices)

    def best_first(self, kind: Kind, name: str = "", preferred: str = "") -> list[Listed]:
        """Those with `name` in their names. `preferred` is one of `outputs`, and may be absent."""
        if kind == "microphone":
            found = sorted((d for d in self._devices if d.inputs), key=_as_microphone)
        else:
            usable = (d for d in self._devices if d.outputs and not self._is_avoided(d))
            found = sorted(usable, key=self._as_speaker)
            found.sort(key=lambda device: self._output(device) != preferred)
        if part := name.strip().casefold():
            named = (device for device in found if device.is_called(part))
            return sorted(named, key=lambda device: device.name.casefold() != part)
        if self._has_server:  # opening a bare card would take it from the desktop
            found.sort(key=lambda device: (device.name != "default", device.name not in SERVERS))
        return found

    def earpieces(self, name: str) -> list[Listed]:
        """All that the name could mean: those that have just that name, or else it is a part."""
        part = name.strip().casefold()
        named = [d for d in self._devices if d.is_called(part) and d.name not in ALIASES]
        found = [device for device in named if part and (device.outputs or device.is_playing)]
        return [d for d in found if _HARDWARE.sub("", d.name).casefold() == part] or found

    def outputs(self, chosen: Listed) -> list[str]:
        """The different places where sound could come out, starting with that of `chosen`."""
        others = [] if self._has_server else self.best_first("speaker")
        real = (device for device in others if device.card or device.is_usb or device.is_default)
        return list(dict.fromkeys(map(self._output, [chosen, *real])))

    def _is_avoided(self, device: Listed) -> bool:
        ways = [device] if self._has_server else [device, self._behind(device)]
        return any(way in self.earpieces(self._avoided) for way in ways)

    def _output(self, device: Listed) -> str:
        """Its name without the card's number, which can change at each boot."""
        return _HARDWARE.sub("", self._behind(device).name)

    def _behind(self, device: Listed) -> Listed:
        """ALSA's own names, such as `default`, lead to its first card."""
        if device.card or device.is_usb:
            return device
        return next((other for other in self._devices if other.card == "0"), device)

    def _as_speaker(self, device: Listed) -> tuple[bool, ...]:
        return (
            self._is_microphones_socket(self._behind(device)),
            not device.is_usb,
            device.is_usb and bool(device.inputs or device.is_recording),
            not device.is_default,
            not device.card,
        )

    def _is_microphones_socket(self, device: Listed) -> bool:
        """Many a USB microphone has a headphone socket, with nothing in it."""
        if not (device.is_usb and device.card) or device.is_called("speak"):
            return False
        recorders = (other for other in self._devices if other.inputs or other.is_recording)
        return device == min(recorders, key=_as_microphone, default=None)


def _as_microphone(device: Listed) -> tuple[bool, ...]:
    return (
        not device.is_usb,
        not device.is_recording,
        device.is_usb and bool(device.outputs or device.is_playing),
        not (device.is_usb and device.is_called("mic")),
        device.is_playing,
        not device.is_default,
    )
