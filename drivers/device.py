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
