"""What the companion is waiting to hear, and for how long."""

from companion.dialogue.box import Box, Mode
from companion.phrases.focus import Focus
from companion.phrases.vocabulary import answer_book
from companion.phrases.words import words_of
from companion.subcommands.listen import WOKEN_FOR

# Seconds, counted from when it last finished speaking. Longer gives talk more chance to be taken
# for an answer; shorter sends a slow table back to the wake word.
BARE_FACES = 30.0
OFFER = 30.0
# A tap this soon after a roll or a lapsed question was meant for that, and must not be a spend.
TOO_LATE = 2.0


class Attention:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._now = self._quiet_since = 0.0
        self._woken_until = self._late_until = float("-inf")
        self._late_for = ""

    @property
    def too_late(self) -> str:
        return self._late_for if self._now < self._late_until else ""

    def tick(self, now: float, busy: bool) -> None:
        """Nothing lapses while it is `busy` speaking, or while a button is in use."""
        self._now = now
        if busy:
            self._quiet_since = now
        gate, quiet_for = self._box.gate, now - self._quiet_since
        if gate.asking and quiet_for >= (patience := gate.asking.question.patience):
            if gate.asking.question.taps:
                self._late_for = "Too late: that question has lapsed."
                self._late_until = self._quiet_since + patience + TOO_LATE
            gate.asking = None
        if quiet_for >= OFFER:
            gate.offers.clear()

    def spoke(self) -> None:
        self._quiet_since = self._now
        self._woken_until = float("-inf")

    def rolled(self) -> None:
        self._late_for, self._late_until = "Too late: the dice are rolled.", self._now + TOO_LATE

    def moved_on(self) -> None:
        self._late_until = float("-inf")

    def wake(self) -> None:
        self._woken_until = self._now + WOKEN_FOR

    def focus(self, *, addressed: bool = False) -> Focus:
        """Bare faces lapse hands-free, but are always open to words that are `addressed`."""
        box, gate = self._box, self._box.gate
        book, file = gate.phrasebook, gate.game.phrases
        woken = self._now < self._woken_until
        just_asked = self._now - self._quiet_since < BARE_FACES
        answers = None
        if gate.asking:
            question = gate.asking.question
            if question.answers or question.options:
                answers = answer_book(book, file, question.answers, question.options)
        elif box.mode is Mode.TIME_OUT:
            answers = answer_book(book, file, "", (("carry on", True),))
        elif gate.wanted and (just_asked or addressed or woken):
            answers = answer_book(book, file, "faces", ())
        recording = any(not offer.unasked for offer in gate.offers.values())
        wake_word = words_of(box.manner.wake_word)
        return Focus(book, wake_word, box.settings.hands_free, answers, woken, recording)
