"""The thread between the microphone and the daemon's queue."""

import logging
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.events import Hearing, HoldEnded
from companion.game_api.free_text import LONGEST_CLIP
from companion.hearing.ear import Ear
from companion.hearing.holds import EARLY
from companion.phrases.focus import Focus
from drivers.sound import HEARING_RATE, Samples

# Seconds of sound that may wait to be heard. More loses less to a stall, but answers later.
LONGEST_BACKLOG = 3.0
STOP_WAIT = 5.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Call:
    run: Callable[[], Sequence[Hearing] | None]
    if_it_fails: Sequence[Hearing] = ()


@dataclass
class _Block:
    samples: Samples
    at: float  # seconds of sound before it
    held: bool  # said into a held button, and so never dropped


class Listener:
    """Every method may be called from any thread, and takes effect in order with the sound."""

    def __init__(self, ear: Ear, post: Callable[[Hearing], None]) -> None:
        self._ear, self._post = ear, post
        self._changed = threading.Condition()
        self._queue: deque[_Call | _Block] = deque()
        self._gap = _Call(ear.skip)  # stands in the queue for sound that was dropped
        self._now = 0.0
        self._pressed: dict[int, float] = {}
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
            held = any(self._now < pressed + LONGEST_CLIP for pressed in self._pressed.values())
            self._drop_old_sound()
            self._put(_Block(samples, self._now, held))
            self._now += len(samples) / HEARING_RATE

    def attend(self, focus: Focus) -> None:
        self._put(_Call(lambda: self._ear.attend(focus)))

    def deafen(self) -> None:
        self._put(_Call(self._ear.deafen))

    def undeafen(self) -> None:
        self._put(_Call(self._ear.undeafen))

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        with self._changed:
            self._pressed[button] = pressed = self._now - seconds_ago
            for item in self._queue:
                if isinstance(item, _Block) and item.at >= pressed - 2 * EARLY:
                    item.held = True
            self._put(_Call(lambda: self._ear.begin_hold(button, seconds_ago)))

    def end_hold(self, button: int) -> None:
        with self._changed:
            self._pressed.pop(button, None)
            self._put(_Call(lambda: self._ear.end_hold(button), if_it_fails=[HoldEnded(button)]))

    def _put(self, item: _Call | _Block) -> None:
        with self._changed:
            self._queue.append(item)
            self._changed.notify()

    def _drop_old_sound(self) -> None:
        def older_than(seconds: float, item: _Call | _Block) -> bool:
            return isinstance(item, _Block) and not item.held and item.at < self._now - seconds

        if not any(older_than(LONGEST_BACKLOG, item) for item in self._queue):
            return
        # Half at once: dropping only the oldest block, again and again, would leave no word whole.
        kept: deque[_Call | _Block] = deque()
        for item in self._queue:
            item = self._gap if older_than(LONGEST_BACKLOG / 2, item) else item
            if item is not self._gap or not kept or kept[-1] is not self._gap:
                kept.append(item)
        self._queue = kept

    def _run(self) -> None:
        while call := self._next():
            try:
                hearings = call.run() or ()
            except Exception as error:
                # Without the error's message, which might quote the table.
                where = "".join(traceback.format_tb(error.__traceback__))
                log.error("%s while decoding:\n%s", type(error).__name__, where)
                hearings = call.if_it_fails
            for hearing in hearings:
                self._post(hearing)

    def _next(self) -> _Call | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._stopping)
            if self._stopping:
                return None
            item = self._queue.popleft()
        return item if isinstance(item, _Call) else _Call(lambda: self._ear.hear(item.samples))
