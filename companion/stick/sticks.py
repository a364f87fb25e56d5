"""The daemon's part: noticing sticks, having each dealt with, and saying how it went."""

import logging
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from companion.dialogue.reply import fault
from companion.runtime.daemon import Daemon
from companion.settings import Settings
from companion.stick import wording
from companion.stick.exchange import Outcome, check_folder
from companion.stick.mounting import Arrivals

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    place: Path  # a folder, or the pipe of a stick that is waiting to be mounted
    settings: Settings
    faults: Mapping[str, str | None]  # of the daemon's devices, for the doctor's report


class Sticks:
    """One at a time. `work` is run on a thread of its own, unless it is to be waited for."""

    def __init__(self, daemon: Daemon, work: Callable[[Job], Outcome], *, wait: bool) -> None:
        self._daemon, self._work, self._wait = daemon, work, wait
        watched = daemon.settings.usb_sticks and not wait and os.environ.get("COMPANION_STICKS")
        self._arrivals = Arrivals(Path(watched)) if watched else None
        self._waiting: deque[Path] = deque()  # the first is being worked on
        self._outcomes: queue.SimpleQueue[Outcome] = queue.SimpleQueue()

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def typed(self, folder: str) -> None:
        """The line `/stick FOLDER`."""
        self._take(check_folder(folder.strip("\"'"), self._daemon.settings))
        self.tend()

    def tend(self) -> None:
        for pipe in self._arrivals.new() if self._arrivals else ():
            self._take(pipe)
        if not self._outcomes.empty():
            self._waiting.popleft()
            self._tell(self._outcomes.get())
            if self._waiting:
                self._begin()

    def _take(self, place: Path) -> None:
        self._waiting.append(place)
        if len(self._waiting) == 1:
            self._begin()

    def _begin(self) -> None:
        job = Job(self._waiting[0], self._daemon.settings, dict(self._daemon.faults))
        if self._wait:
            return self._do(job)
        self._daemon.complain(wording.ARRIVED)
        return threading.Thread(target=self._do, args=[job], daemon=True).start()

    def _do(self, job: Job) -> None:
        try:
            self._outcomes.put(self._work(job))
        except Exception:
            log.exception("A stick was not dealt with")
            self._outcomes.put(Outcome(wording.GAVE_UP))

    def _tell(self, outcome: Outcome) -> None:
        if outcome.fault:
            log.warning("stick: %s", outcome.fault)
        self._daemon.box.shelf.refresh()
        self._daemon.dispatcher.reply(fault(outcome.said))
