"""What becomes of words that are heard while the companion is speaking."""

import re
import threading

from companion.events import Event, Heard, HoldEnded, NotUnderstood
from companion.phrases.words import words_of
from companion.runtime.announcer import Announcer

SILENCING = ("stop", "time_out")
MOST_WAITING = 8  # more than a table would give to one reply


class Interruptions:
    """`admits` runs on the listener's thread, as the words are heard. Typed lines never pass it."""

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer
        self._waiting: list[Heard] = []
        self._lock = threading.Lock()

    def admits(self, heard: Heard | NotUnderstood) -> bool:
        """Whether this goes to the dispatcher now. If it was addressed, it ends the reply."""
        if not self._announcer.speaking:
            return True
        if isinstance(heard, Heard) and self._is_its_own(heard):
            return False
        if silences(heard):
            return True
        if isinstance(heard, NotUnderstood) or heard.addressed:
            self.forget()
            self._announcer.interrupt(None)
            return True
        # A bare "yes" in the middle of a reply is talk: the question is yet to be put.
        if heard.command.name != "answer" or self._announcer.finishing:
            with self._lock:
                # Somebody who gets no answer says it again, and means it once.
                others = [other for other in self._waiting if other.command != heard.command]
                self._waiting = [*others, heard][-MOST_WAITING:]
        return False

    def _is_its_own(self, heard: Heard) -> bool:
        """Hands-free words that it has just said between pauses, as a name or a note may be."""
        clauses = re.split(r"[.,:;?!]", " ".join(self._announcer.saying))
        return not heard.addressed and words_of(heard.text) in map(words_of, clauses)

    def next_due(self) -> Heard | None:
        """The first command that has been waiting, once the reply has finished."""
        with self._lock:
            return self._waiting.pop(0) if self._waiting and not self._announcer.busy else None

    def forget(self) -> None:
        """The table has moved on, and a command from before would come as a surprise."""
        with self._lock:
            self._waiting = []


def silences(event: Event) -> bool:
    heard = event.heard if isinstance(event, HoldEnded) else event
    return isinstance(heard, Heard) and heard.command.name in SILENCING
