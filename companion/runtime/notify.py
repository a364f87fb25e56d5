"""Talking to the system that runs the box: systemd's watchdog, and the power."""

import logging
import os
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence

from companion.problem import Problem

# Signs of life in each watchdog period. With fewer, one slow turn could get the daemon killed.
BEATS_A_PERIOD = 4
POWER_OFF_SECONDS = 10

log = logging.getLogger(__name__)


class Notifier:
    """The sd_notify protocol. Outside systemd it does nothing."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        period = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID") in (None, str(os.getpid()))
        self._beat = int(period) / 1e6 / BEATS_A_PERIOD if ours and period.isdecimal() else 0
        self._due = float("-inf")

    def ready(self) -> None:
        self._send(b"READY=1")

    def alive(self, now: float) -> None:
        """Call this from the game loop and nowhere else, or a stuck game would look alive."""
        if self._beat and now >= self._due:
            self._due = now + self._beat
            self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if sys.platform != "win32" and self._address:
            try:
                with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                    link.setblocking(False)
                    link.sendto(message, self._address)
            except OSError as error:
                log.warning("systemd was not told %s: %s", message.decode(), error)


def power_off(command: Sequence[str]) -> None:
    """Run the command that cuts the power, if there is one."""
    if not command:
        return
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=POWER_OFF_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Problem(f"I can't switch off: {command[0]} did not answer.") from None
    except (OSError, ValueError):
        raise Problem(f"I can't switch off: {command[0]} could not be run.") from None
    if done.returncode:
        log.warning("%s: %s", command[0], done.stderr.decode(errors="replace").strip())
        raise Problem(f"I can't switch off: {command[0]} refused.")
