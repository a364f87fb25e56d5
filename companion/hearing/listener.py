"""The thread between the microphone and the daemon's queue."""

import logging
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.events import Hearing, HoldEnded, Trouble
from companion.game_api.free_text import LONGEST_CLIP
from companion.hearing.ear import Ear
from companion.hearing.holds import EARLY
from companion.phrases.focus import Focus
from drivers.sound import HEARING_RATE, Samples
from drivers.speaker import Played

# Seconds of sound that may wait to be heard. More loses less to a stall, but answers later.
LONGEST_BACKLOG = 3.0
STOP_WAIT = 5.0
# It is too slow once it has been BEHIND for STRAIN seconds, of which each second of keeping up
# forgives RELIEF. Less strain notices sooner, and takes one stall for a slow machine.
BEHIND, STRAIN, RELIEF = 1.5, 3.0, 0.05
PATIENCE_WHEN_SLOW = 2  # times the longest backlog, as short speech is then decoded all at once

TOO_SLOW = Trouble(
    "This machine is too slow for me to keep up with the talk. "
    "Pause before a command, or hold a button."
)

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

    def __init__(self, ear: Ear, post: Callable[[Hearing | Trouble], None]) -> None:
        self._ear, self._post = ear, post
        self._changed = threading.Condition()
        self._queue: deque[_Call | _Block] = deque()
        self._gap = _Call(ear.skip)  # stands in the queue for sound that was dropped
        self._now = 0.0
        self._pressed: dict[int, float] = {}
        self._strain = 0.0
        self._under_way = self._slow = self._told = self._stopping = False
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
            self._note_strain(len(samples) / HEARING_RATE)
            longest = LONGEST_BACKLOG * (PATIENCE_WHEN_SLOW if self._slow else 1)
            if self._backlog(held_too=False) > longest:
                # Half at once: dropping the oldest block, again and again, leaves no word whole.
                self._drop_sound(older_than=longest / 2)
            self._put(_Block(samples, self._now, held))
            self._now += len(samples) / HEARING_RATE

    def attend(self, focus: Focus) -> None:
        self._put(_Call(lambda: self._ear.attend(focus)))

    def deafen(self) -> None:
        self._put(_Call(self._ear.deafen))

    def undeafen(self) -> None:
        self._put(_Call(self._ear.undeafen))

    def played(self, played: Played) -> None:
        self._put(_Call(lambda: self._ear.played(played)))

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        with self._changed:
            self._pressed[button] = pressed = self._now - seconds_ago
            for item in self._queue:
                if isinstance(item, _Block) and item.at >= pressed - 2 * EARLY:
                    item.held = True
            if self._slow:  # the hold must not wait for the talk before it
                self._drop_sound(older_than=0)
            self._put(_Call(lambda: self._ear.begin_hold(button, seconds_ago)))

    def end_hold(self, button: int) -> None:
        with self._changed:
            self._pressed.pop(button, None)
            self._put(_Call(lambda: self._ear.end_hold(button), if_it_fails=[HoldEnded(button)]))

    def _put(self, item: _Call | _Block) -> None:
        with self._changed:
            self._queue.append(item)
            self._changed.notify()

    def _backlog(self, *, held_too: bool) -> float:
        blocks = (item for item in self._queue if isinstance(item, _Block))
        return self._now - next((b.at for b in blocks if held_too or not b.held), self._now)

    def _note_strain(self, seconds: float) -> None:
        behind = self._under_way and self._backlog(held_too=True) > BEHIND
        self._strain = min(max(self._strain + seconds * (1 if behind else -RELIEF), 0), STRAIN)
        slow = self._strain > 0 if self._slow else self._strain == STRAIN
        if slow != self._slow:
            self._slow = slow
            self._queue.appendleft(_Call(lambda: self._ear.shed_long_talk(slow)))
        if slow and not self._told:
            self._told = True
            self._post(TOO_SLOW)

    def _drop_sound(self, older_than: float) -> None:
        kept: deque[_Call | _Block] = deque()
        for item in self._queue:
            if isinstance(item, _Block) and not item.held and item.at < self._now - older_than:
                item = self._gap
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
            self._under_way |= not self._queue  # what piled up while it was starting is no sign
        return item if isinstance(item, _Call) else _Call(lambda: self._ear.hear(item.samples))
