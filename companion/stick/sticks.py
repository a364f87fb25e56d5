"""The daemon's part: noticing sticks, having each read or written, and saying how it went."""

import logging
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.command import command
from companion.dialogue.controls.stick import NO_STICK, SAVE_TO_IT
from companion.dialogue.conversation import Mode
from companion.dialogue.reply import fault
from companion.game_api.turn import Declined
from companion.runtime.daemon import Daemon
from companion.settings import Settings
from companion.stick import replies
from companion.stick.exchange import Outcome, check_folder
from companion.stick.mounting import Arrivals
from companion.stick.shelving import Shelving
from companion.store import Snapshot

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Saving:
    """What the table has agreed to have written."""

    shelving: Shelving  # from when the stick was read
    games: Snapshot
    every_game: bool
    faults: Mapping[str, str | None]  # of the daemon's devices, for the doctor's report


@dataclass(frozen=True)
class Job:
    place: Path  # a folder, or the pipe of a stick that is waiting to be mounted
    settings: Settings
    saving: Saving | None = None  # without which the stick is only read


class Sticks:
    """One at a time. `work` is run on a thread of its own, unless it is to be waited for."""

    def __init__(self, daemon: Daemon, work: Callable[[Job], Outcome], *, wait: bool) -> None:
        self._daemon, self._work, self._wait = daemon, work, wait
        watched = daemon.settings.usb_sticks and not wait and os.environ.get("COMPANION_STICKS")
        self._arrivals = Arrivals(Path(watched)) if watched else None
        self._jobs: deque[Job] = deque()  # the first is being worked on
        self._outcomes: queue.SimpleQueue[Outcome] = queue.SimpleQueue()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def typed(self, folder: str) -> None:
        """The line `/stick FOLDER`."""
        self._arrive(check_folder(folder.strip("\"'"), self._daemon.settings))
        self.tend()

    def tend(self) -> None:
        for pipe in self._arrivals.new() if self._arrivals else ():
            self._arrive(pipe)
        if not self._outcomes.empty():
            self._tell(self._jobs.popleft(), self._outcomes.get())
            if self._jobs:
                self._begin()

    def _arrive(self, place: Path) -> None:
        self._daemon.box.save_to_stick = None  # it may have taken the last one's place
        self._jobs.append(Job(place, self._daemon.settings))
        if len(self._jobs) == 1:
            self._begin()

    def _save(self, place: Path, shelving: Shelving, every_game: bool) -> str:
        if self.busy:
            raise Declined(replies.BUSY)
        if not place.exists():
            raise Declined(NO_STICK)
        daemon = self._daemon
        saving = Saving(shelving, daemon.store.snapshot(), every_game, dict(daemon.faults))
        job = Job(place, daemon.settings, saving)
        if self._wait:
            return self._attempt(job).said
        self._jobs.append(job)
        self._begin()
        return replies.SAVING

    def _begin(self) -> None:
        job = self._jobs[0]
        if self._wait:
            return self._outcomes.put(self._attempt(job))
        if not job.saving:
            self._daemon.complain(replies.ARRIVED)
        thread = threading.Thread(
            target=lambda: self._outcomes.put(self._attempt(job)), daemon=True
        )
        return thread.start()

    def _attempt(self, job: Job) -> Outcome:
        try:
            outcome = self._work(job)
        except Exception:
            log.exception("A stick was not dealt with")
            return Outcome(replies.GAVE_UP)
        if outcome.fault:
            log.warning("stick: %s", outcome.fault)
        return outcome

    def _tell(self, job: Job, outcome: Outcome) -> None:
        box, dispatcher = self._daemon.box, self._daemon.dispatcher
        box.shelf.refresh()
        if not outcome.shelving:
            return dispatcher.reply(fault(outcome.said))
        box.save_to_stick = partial(self._save, job.place, outcome.shelving)
        news = fault(outcome.said)
        if outcome.shelving.faulty:
            news = news.followed_by(replies.DETAILS_IF_SAVED)
        news = news.followed_by(replies.CAN_COME_OUT_OR_STAY)
        asking = box.conversation.asking
        if box.mode is not Mode.PLAYING or (asking and asking.question != SAVE_TO_IT):
            return dispatcher.reply(news.followed_by(replies.HOW_TO_SAVE))
        asked = box.runner.perform(command("offer_to_save"))
        return dispatcher.reply(news.followed_by(asked))
