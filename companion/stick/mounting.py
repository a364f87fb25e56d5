"""The companion's side of `systemd/mount-stick`, which mounts a stick so that it need not.

For a stick called sda1, that script makes the pipe `sda1.pipe`. For as long as the companion holds
the pipe open, the stick is mounted at `sda1` beside it, and that folder goes once it is unmounted.
The pipe can be opened again until the stick is pulled out, when `sda1.lost` takes its place.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.problem import Problem
from companion.stick import replies
from companion.stick.exchange import Outcome

PIPE = ".pipe"
LOOK_EVERY = 0.05  # seconds
NOTICED_WITHIN = 2.0  # seconds from a write failing until systemd knows that the stick has gone


class Arrivals:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen: set[tuple[Path, int, int]] = set()

    def new(self) -> list[Path]:
        """The pipes that have come since the last look. It touches no stick, so it cannot hang."""
        present = set()
        with suppress(OSError):
            for pipe in self._folder.glob(f"*{PIPE}"):
                status = pipe.stat()
                present.add((pipe, status.st_ino, status.st_ctime_ns))
        arrived, self._seen = present - self._seen, present
        return sorted(pipe for pipe, *_ in arrived)


def while_mounted(pipe: Path, work: Callable[[Path], Outcome]) -> Outcome:
    """It returns once the stick is unmounted, and so is safe to pull out."""
    mounted, lost = pipe.with_suffix(""), pipe.with_suffix(".lost")
    outcome = Outcome(replies.UNREADABLE, fault="it could not be mounted")
    with suppress(OSError, Problem):
        handle = os.open(pipe, os.O_RDWR)  # which, unlike O_WRONLY, never waits for a reader
        made = os.fstat(handle)
        try:
            while _is_there(pipe, made) and not os.path.ismount(mounted):
                time.sleep(LOOK_EVERY)
            if _is_there(pipe, made):
                outcome = work(mounted)
        finally:
            deadline = time.monotonic() + NOTICED_WITHIN
            while outcome.fault and _is_there(pipe, made) and time.monotonic() < deadline:
                time.sleep(LOOK_EVERY)
            os.close(handle)
            while _is_there(pipe, made) and mounted.exists():
                time.sleep(LOOK_EVERY)
    return Outcome(replies.PULLED_OUT, fault="it was pulled out") if lost.exists() else outcome


def _is_there(pipe: Path, made: os.stat_result) -> bool:
    """A stick that is plugged in again gets a new pipe of the same name."""
    with suppress(OSError):
        return os.path.samestat(pipe.stat(), made)
    return False
