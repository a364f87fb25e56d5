"""Finds a command in one guess at the words, and checks that it stood apart from any talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.command import Command
from companion.events import Heard, Woken
from companion.hearing.audio_buffer import Tape
from companion.phrases.focus import Focus
from companion.phrases.phrase_file import Slot
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words, spell
from drivers.recogniser import Word

# Seconds of quiet around a command. Longer ignores more talk, and misses a hurried table.
PAUSE_BEFORE = 0.21
PAUSE_AFTER = 0.27
LONG_PAUSE = 0.6  # after one that could go on: "roll challenge ... four against three"
ONSET = 0.06  # seconds by which a word's sound may come before its start
ECHO = 0.09  # and outlast its end

# Other sound counts as quiet if it is FAINT decibels below the command, or no more than MURMUR
# above the background and still at least BELOW the command. Stricter misses a noisy table.
FAINT = 11.0
FAINTER = 6.0  # more, once its echo has gone, as a sentence often trails off in soft words
MURMUR = 9.5
BELOW = 4.5

# In running talk, this many words must follow a one-word command: "some companion, why not?"
WORDS_OF_TALK = 3
# "My companion attacks" is about somebody in the story.
ABOUT_A_COMPANION = frozenset(
    "a an the my your his her its our their whose any every each another "
    "animal faithful loyal trusty old new traveling travelling".split()
)

_UNITS = {spell(number) for number in range(1, 10)}

Timed = Sequence[Word]


@dataclass(frozen=True)
class Reading:
    words: Words  # without the wake word
    start: float
    end: float
    match: Match | None  # None for the wake word alone
    addressed: bool
    wake_word: Words = ()  # if it was said
    apart: bool = True  # False if only the wake word sets it off from running talk
    maybe_more: bool = False  # the talk that followed may have been its misheard ending

    @property
    def command(self) -> Command | None:
        return self.match.command if self.match else None

    @property
    def slots(self) -> list[Slot]:
        parts = self.match.pattern.parts if self.match else ()
        return [part for part in parts if isinstance(part, Slot)]

    @property
    def is_answer(self) -> bool:
        return self.match is not None and self.match.command.name == "answer"

    def hearing(self, sure: bool) -> Heard | Woken:
        if not self.match:
            return Woken()
        return Heard(" ".join(self.words), self.match.command, sure, self.addressed)


@dataclass(frozen=True)
class Unfinished:
    """A command, or the start of one, whose closing pause is not yet over."""

    start: float
    due: float


def texts(words: Timed) -> Words:
    return tuple(word.text for word in words)


class Reader:
    def __init__(self, focus: Focus, tape: Tape, not_before: float, *, paused: bool = True) -> None:
        """Unless the table has `paused`, a closing pause counts only if it is all on the tape."""
        self.focus, self._tape, self._not_before, self._paused = focus, tape, not_before, paused

    def after(self, reading: Reading) -> "Reader":
        """One that reads only what begins later than this did."""
        return Reader(self.focus, self._tape, reading.start + 2 * ONSET, paused=self._paused)

    def overheard(self, words: Timed) -> Reading | None:
        """The first command in words from the table, at its longest."""
        spans = self._spans(words)
        found = (
            self._read(words[:first], words[first:last], words[last:]) for first, last in spans
        )
        return next(filter(None, found), None)

    def held(self, words: Timed) -> Reading | None:
        """The command that is all of these words, but for any from the background."""
        words = [word for word in words if word.end > self._not_before]
        for first in range(len(words)):
            for last in range(len(words), first, -1):
                span, others = words[first:last], (*words[:first], *words[last:])
                if not all(self._is_murmur(word, span) for word in others):
                    break
                if match := self.focus.addressed(texts(span)):
                    said = self.focus.after_wake_word(texts(span)) or texts(span)
                    return Reading(said, span[0].start, span[-1].end, match, addressed=True)
        return None

    def unfinished(self, words: Timed) -> Unfinished | None:
        focus = self.focus
        for first, last in self._spans(words):
            span, said = words[first:last], texts(words[first:last])
            due = span[-1].end + self._pause_after(said)
            if (
                not self._tape.has_reached(due)
                and (focus.could_go_on(said) or focus.overheard(said))
                and (self._quiet_before(span) or focus.after_wake_word(said) is not None)
                and self._quiet_after(span, due)
            ):
                return Unfinished(span[0].start, due)
        return None

    def calls(self, words: Timed) -> bool:
        """Whether these are the wake word after a pause, and then whatever else."""
        called = self.focus.after_wake_word(texts(words))
        return bool(called) and words[0].start >= self._not_before and self._quiet_before(words)

    def _spans(self, words: Timed) -> Iterator[tuple[int, int]]:
        """Each run of words that may be a command or the start of one; earliest, then longest."""
        said = texts(words)
        for first, word in enumerate(words):
            if word.start >= self._not_before - ONSET:
                last = first
                while last < len(words) and self._fits(said[first : last + 1]):
                    last += 1
                yield from ((first, end) for end in range(last, first, -1))

    def _read(self, before: Timed, span: Timed, rest: Timed) -> Reading | None:
        focus, said = self.focus, texts(span)
        match, called = focus.overheard(said), focus.after_wake_word(said)
        if (not match and said != focus.wake_word) or self._goes_on(span, rest):
            return None
        addressed, wake_word = bool(called) or focus.woken, focus.wake_word if called else ()
        reading = Reading(called or said, span[0].start, span[-1].end, match, addressed, wake_word)
        alone = reading.is_answer and not before and not rest
        opens, closes = self._pauses_around(span, BELOW if alone else FAINT)
        if opens and closes:
            return None if self._ends_a_list(before, span, reading) else reading
        if not called or (not opens and before and before[-1].text in ABOUT_A_COMPANION):
            return None
        short, open_ended = len(called) == 1, not closes and self._open_ended(said)
        words_needed = WORDS_OF_TALK if short and (open_ended or not opens) else 1
        if not closes and len(rest) < words_needed:
            return None
        return replace(reading, apart=False, maybe_more=open_ended and bool(reading.slots))

    def _pauses_around(self, span: Timed, faint: float) -> tuple[bool, bool]:
        due = span[-1].end + self._pause_after(texts(span))
        over = self._paused or self._tape.has_reached(due)
        return self._quiet_before(span, faint), over and self._quiet_after(span, due, faint)

    def _ends_a_list(self, before: Timed, span: Timed, reading: Reading) -> bool:
        """Faces are said with pauses between, so one pause does not show where they began."""
        if not (reading.is_answer and any(slot.repeats for slot in reading.slots)):
            return False
        lately = (word for word in before if word.end > reading.start - LONG_PAUSE)
        return not all(self._is_murmur(word, span) for word in lately)

    def _goes_on(self, span: Timed, rest: Timed) -> bool:
        """A longer command that was partly misheard must not be taken for its own beginning."""
        if not rest or rest[0].start - span[-1].end >= LONG_PAUSE:
            return False
        return self._fits(texts([*span, rest[0]]))

    def _fits(self, said: Words) -> bool:
        return self.focus.could_go_on(said) or bool(self.focus.overheard(said))

    def _open_ended(self, said: Words) -> bool:
        """A "three" might become "three hundred", but that is not worth the table's wait."""
        as_ten = (*said[:-1], "ten")
        is_number = said[-1] in _UNITS and self.focus.overheard(as_ten)
        return self.focus.could_go_on(as_ten if is_number else said)

    def _pause_after(self, said: Words) -> float:
        return LONG_PAUSE if self._open_ended(said) else PAUSE_AFTER

    def _quiet_before(self, span: Timed, faint: float = FAINT) -> bool:
        return self._quiet(span[0].start - PAUSE_BEFORE, span[0].start - ONSET, span, faint)

    def _quiet_after(self, span: Timed, until: float, faint: float = FAINT) -> bool:
        ended, died_away = span[-1].end + ECHO, span[-1].end + 2 * ECHO
        soon = self._quiet(ended, died_away, span, faint)
        return soon and self._quiet(died_away, until, span, faint + FAINTER)

    def _is_murmur(self, word: Word, beside: Timed) -> bool:
        return self._quiet(word.start + ECHO, word.end - ONSET, beside, FAINT)

    def _quiet(self, start: float, end: float, beside: Timed, faint: float) -> bool:
        tape = self._tape
        level = tape.peak(beside[0].start, beside[-1].end)
        murmur = min(tape.background + MURMUR, level - BELOW)
        return tape.peak(start, end) < max(level - faint, murmur)
