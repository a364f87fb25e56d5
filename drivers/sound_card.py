"""What the microphone and the speaker share: a PortAudio stream in a process of its own.

PortAudio lists devices only when it starts, cannot start again without ending every stream, and
can spin or block for ever on a device that has gone. A process for each stream cures all three.
"""

import queue
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from drivers.child import ENDED, Child, Message
from drivers.device import DeviceError
from drivers.sound_devices import Format
from drivers.sound_process import Wanted
from drivers.sound_ranking import Kind

STALL_SECONDS = 1.5  # without frames; any shorter and a busy machine looks like an unplugged one
OPEN_SECONDS = 10.0  # before a sound system that does not answer is given up on

PROCESS = "drivers.sound_process"
USB_CARDS = Path("/dev/snd/by-id")  # udev names each one here, once it may be opened
DISPLAYS = Path("/sys/class/drm")  # an HDMI output opens only while its display is connected


class Stream:
    """A Device. `on_message` gets all that its process sends, on another thread."""

    def __init__(self, wanted: Wanted, on_message: Callable[[Message], None]) -> None:
        self._wanted = wanted
        self._on_message = on_message
        self._child: Child | None = None
        self._due = 0.0
        self.format = Format(wanted.rate, 1)
        self.name = ""  # in full, once it is open
        self._plugged_in: set[Path] = set()

    @property
    def pid(self) -> int | None:
        return child.pid if (child := self._child) else None

    def notices_a_new_device(self) -> bool:
        """One has been plugged in since it last looked, and might be a better choice."""
        if self._wanted.name:
            return False
        before, self._plugged_in = self._plugged_in, _plugged_in(self._wanted.kind)
        return bool(self._plugged_in - before)

    def open(self) -> None:
        self.close()
        self._plugged_in = _plugged_in(self._wanted.kind)
        first: queue.SimpleQueue[Message] = queue.SimpleQueue()

        def receive(message: Message) -> None:
            if message[0] == "opened":
                self.name, self.format = message[1], Format(*message[2:])
                self._due = time.monotonic() + 2 * STALL_SECONDS  # some devices are slow to wake
            elif message[0] in ("block", "alive"):
                self._due = time.monotonic() + STALL_SECONDS
            self._on_message(message)
            if message[0] in ("opened", "fault", "ended"):
                first.put(message)

        try:
            self._child = Child(PROCESS, ["open", *self._wanted], receive)
        except OSError as error:
            raise DeviceError("I can't start the sound system; restart this machine.") from error
        answer = ENDED
        with suppress(queue.Empty):
            answer = first.get(timeout=OPEN_SECONDS)
        if answer[0] != "opened":
            self.close()
            silent = f"The {self._wanted.kind} is not answering; unplug it and plug it in again."
            raise DeviceError(answer[1] if answer[0] == "fault" else silent)

    def check(self) -> None:
        child = self._child
        if not child or not child.alive or time.monotonic() > self._due:
            raise stopped(self._wanted.kind)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
        self._due = 0.0

    def send(self, *message: Any) -> None:
        if child := self._child:
            child.send(*message)


def _plugged_in(kind: Kind) -> set[Path]:
    found = set(USB_CARDS.glob("*"))
    if kind == "speaker":
        with suppress(OSError):
            sockets = DISPLAYS.glob("*-HDMI-*/status")
            found.update(path for path in sockets if path.read_text().strip() == "connected")
    return found


def stopped(kind: Kind) -> DeviceError:
    return DeviceError(f"The {kind} has stopped; check its cable.")


def device_names(kind: Kind) -> list[str]:
    """What the `name` setting can choose from. A device that is in use may be left out."""
    answers: queue.SimpleQueue[Message] = queue.SimpleQueue()
    child = Child(PROCESS, ["list", kind], answers.put)
    answer = ENDED
    with suppress(queue.Empty):
        answer = answers.get(timeout=OPEN_SECONDS)
    child.kill()
    return list(answer[1:]) if answer[0] == "names" else []
