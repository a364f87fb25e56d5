"""A dice reader on a serial port, which sends the faces it sees as lines of text."""

import errno
import logging
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial

from drivers.device import Device, DeviceError
from drivers.dice_formats import LONGEST_LINE, Faces, Format, Pixels

# A half line older than this is dropped rather than joined to the next. Any shorter would split
# the line of a reader that prints each die as it settles.
STALE_SECONDS = 5.0
WAKE_SECONDS = 1.0  # the longest that a read waits, should cancelling it fail

OnReading = Callable[[Faces], None]
Reader = Device  # it does nothing but call `on_reading` while it is open
log = logging.getLogger(__name__)

_ABSENT = "The dice reader is missing; plug it in, or change the port setting."


class Lines:
    """Cuts a stream of bytes into lines, with any ending, in bounded memory."""

    def __init__(self) -> None:
        self._begun = b""
        self._last_at = 0.0

    def feed(self, data: bytes, now: float) -> list[str]:
        if now - self._last_at > STALE_SECONDS:
            self._begun = b""
        self._last_at = now
        *whole, rest = re.split(rb"[\r\n]", self._begun + data)
        self._begun = rest[: LONGEST_LINE + 1]  # enough to know that it is too long
        return [line.decode(errors="replace") for line in whole if 0 < len(line) <= LONGEST_LINE]


class SerialReader:
    """`on_garbled` is called for a line whose faces cannot be trusted."""

    def __init__(
        self,
        port: str,
        baud: int,
        pattern: re.Pattern[str] | None,
        on_reading: OnReading,
        on_garbled: Callable[[], None] = lambda: None,
        pixels: bool = False,
    ) -> None:
        self._port, self._baud = port, baud
        self._format = Pixels() if pixels else Format(pattern)
        self._on_reading, self._on_garbled = on_reading, on_garbled
        self._serial: serial.Serial | None = None
        self._thread: threading.Thread | None = None

    def open(self) -> None:
        self.close()
        try:
            self._serial = self._connect()
        except Exception as error:  # termios.error is not an OSError
            raise DeviceError(_cause(error)) from error
        self._thread = threading.Thread(
            target=self._read, args=[self._serial], name="dice reader", daemon=True
        )
        self._thread.start()

    def check(self) -> None:
        # The port's own is_open stays true after an unplug.
        if not (self._thread and self._thread.is_alive()):
            raise DeviceError("The dice reader has stopped; check its cable.")

    def close(self) -> None:
        port, self._serial = self._serial, None
        thread, self._thread = self._thread, None
        if port and thread:
            with suppress(Exception):
                port.cancel_read()
                thread.join(2 * WAKE_SECONDS)

    def _connect(self) -> serial.Serial:
        # Exclusive, as two programs reading one port would each get half of every line.
        return serial.Serial(self._port, self._baud, timeout=WAKE_SECONDS, exclusive=True)

    def _read(self, port: serial.Serial) -> None:
        lines = Lines()
        # Any error means an unplug. Closing at once lets the port come back under the same name.
        with suppress(Exception), port:
            while self._serial is port:
                if data := port.read(port.in_waiting or 1):
                    self._take(lines, data)

    def _take(self, lines: Lines, data: bytes) -> None:
        for line in lines.feed(data, time.monotonic()):
            try:
                if faces := self._format.read(line):
                    self._on_reading(faces)
                elif faces is not None:
                    self._on_garbled()
            except Exception:
                log.exception("A reading was not dealt with")


def _cause(error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EACCES:
        return "I am not allowed to use the dice reader; join the dialout group."
    if code in (errno.EBUSY, errno.EAGAIN):
        return "The dice reader is in use; wait a moment, or close the program that has it."
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return _ABSENT
    return "The dice reader's port won't open; check the port and baud settings."


class MockReader(SerialReader):
    """The same reader on pyserial's loop://."""

    def __init__(
        self,
        pattern: re.Pattern[str] | None,
        on_reading: OnReading,
        on_garbled: Callable[[], None] = lambda: None,
        pixels: bool = False,
    ) -> None:
        super().__init__("loop://", 115_200, pattern, on_reading, on_garbled, pixels)
        self.plugged_in = True
        self._progress = threading.Condition()
        self._unread = 0

    def send(self, line: str) -> None:
        """Return once the line has been dealt with. A closed reader loses it."""
        if (port := self._serial) is None:
            return
        data = line.encode(errors="replace") + b"\n"
        with self._progress:
            self._unread = len(data)
        with suppress(serial.SerialException):
            port.write(data)
        with self._progress:
            while self._unread and self._serial is port:
                self._progress.wait(WAKE_SECONDS)

    def unplug(self) -> None:
        self.plugged_in = False
        self.close()

    def plug(self) -> None:
        self.plugged_in = True

    def _connect(self) -> serial.Serial:
        if not self.plugged_in:
            raise OSError(errno.ENOENT, "unplugged")
        return serial.serial_for_url(self._port, self._baud, timeout=WAKE_SECONDS)

    def _take(self, lines: Lines, data: bytes) -> None:
        super()._take(lines, data)
        with self._progress:
            self._unread -= len(data)
            self._progress.notify_all()
