"""What every piece of hardware has in common."""

from typing import Protocol


class DeviceError(Exception):
    """A device is missing or has failed. The message gives the cause and the remedy."""


class Device(Protocol):
    """Hardware that may be absent at start, be unplugged in play, and come back."""

    def open(self) -> None:
        """Start work, or raise DeviceError. A closed device can be opened again."""

    def check(self) -> None:
        """Raise DeviceError if it has stopped working since it was opened. Never blocks."""

    def close(self) -> None:
        """Let go of the hardware. Safe at any time, and never raises."""


class Pluggable:
    """What the mocks share. Like the real thing, one that was unplugged must be opened again."""

    def __init__(self, absent: DeviceError, lost: DeviceError) -> None:
        self._absent, self._lost = str(absent), str(lost)
        self.plugged_in = True
        self.working = False

    def open(self) -> None:
        if not self.plugged_in:
            raise DeviceError(self._absent)
        self.working = True

    def check(self) -> None:
        if not self.working:
            raise DeviceError(self._lost)

    def close(self) -> None:
        self.working = False

    def unplug(self) -> None:
        self.plugged_in = self.working = False

    def plug(self) -> None:
        self.plugged_in = True
