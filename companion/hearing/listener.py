"""The thread between the microphone and the daemon's queue."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.events import Hearing, HoldEnded
from companion.hearing.ear import Ear
from companion.notes import LONGEST_CLIP
from companion.phrases.focus import Focus
from drivers.sound import HEARING_RATE, Samples

LONGEST_BACKLOG = 2.0  # seconds of unheard sound; more loses less to a stall, but answers later
KEPT_FOR_A_HOLD = 1.0  # seconds before a hold is known to be one, which hold its first word
STOP_WAIT = 5.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Call:
    run: Callable[[], Sequence[Hearing] | None]
    if_it_fails: Sequence[Hearing] = ()


class Listener:
    """Every method may be called from any thread, and takes effect in order with the sound."""

    def __init__(self, ear: Ear, post: Callable[[Hearing], None]) -> None:
        self._ear, self._post = ear, post
        self._changed = threading.Condition()
        self._queue: deque[_Call | Samples] = deque()
        self._gap = _Call(ear.skip)  # stands in the queue for sound that was dropped
        self._backlog = 0  # samples in the queue
        self._holds: set[int] = set()  # begun, and not yet answered
        self._stopping = False
        self._thread: threading.Thread | None = None

    @property
    def alive(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        if self._thread:
            self._thread.join(STOP_WAIT)

    def feed(self, samples: Samples) -> None:
        with self._changed:
            self._queue.append(samples)
            self._backlog += len(samples)
            allowed = LONGEST_BACKLOG + (LONGEST_CLIP if self._holds else 0)
            if self._backlog > allowed * HEARING_RATE:
                self._drop_old_sound()
            self._changed.notify()

    def attend(self, focus: Focus) -> None:
        self._call(_Call(lambda: self._ear.attend(focus)))

    def deafen(self) -> None:
        self._call(_Call(self._ear.deafen))

    def undeafen(self) -> None:
        self._call(_Call(self._ear.undeafen))

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        with self._changed:
            self._holds.add(button)
            self._call(_Call(lambda: self._ear.begin_hold(button, seconds_ago)))

    def end_hold(self, button: int) -> None:
        def end() -> list[Hearing]:
            with self._changed:
                self._holds.discard(button)
            return self._ear.end_hold(button)

        self._call(_Call(end, if_it_fails=[HoldEnded(button)]))

    def _call(self, call: _Call) -> None:
        with self._changed:
            self._queue.append(call)
            self._changed.notify()

    def _drop_old_sound(self) -> None:
        kept: deque[_Call | Samples] = deque()
        for item in self._queue:
            if (
                isinstance(item, _Call)
                or self._backlog - len(item) < KEPT_FOR_A_HOLD * HEARING_RATE
            ):
                kept.append(item)
            else:
                self._backlog -= len(item)
                if not kept or kept[-1] is not self._gap:
                    kept.append(self._gap)
        self._queue = kept

    def _run(self) -> None:
        while call := self._next():
            try:
                hearings = call.run() or ()
            except Exception:
                log.exception("Decoding failed")
                hearings = call.if_it_fails
            for hearing in hearings:
                self._post(hearing)

    def _next(self) -> _Call | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._stopping)
            if self._stopping:
                return None
            item = self._queue.popleft()
            if isinstance(item, _Call):
                return item
            self._backlog -= len(item)
            return _Call(lambda: self._ear.hear(item))
