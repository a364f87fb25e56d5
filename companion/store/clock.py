"""Today's date, if it is known. An offline Pi's clock merely goes on from where it stopped."""

import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")
HARDWARE_CLOCK = Path("/sys/class/rtc/rtc0/since_epoch")
DAY = 86_400  # seconds; a hardware clock may be kept in local time


def trusted_now() -> str:
    """In ISO form, or empty if the clock may be wrong."""
    is_trusted = sys.platform != "linux" or SET_BY_THE_NETWORK.exists() or _is_kept_by_a_battery()
    return datetime.now().astimezone().isoformat(timespec="seconds") if is_trusted else ""


def _is_kept_by_a_battery() -> bool:
    """A Pi 5 has a hardware clock, but with no battery that starts again from 1970."""
    with suppress(OSError, ValueError):
        return abs(int(HARDWARE_CLOCK.read_text()) - time.time()) < DAY
    return False
