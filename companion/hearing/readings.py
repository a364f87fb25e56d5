"""Finds a command in one guess at the words, and checks that it stood apart from any talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.events import Heard, Woken
from companion.hearing.tape import Tape
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from drivers.recogniser import Word

# Seconds of quiet around a command. Longer ignores more talk, and misses a hurried table.
PAUSE_BEFORE = 0.21
PAUSE_AFTER = 0.27
LONG_PAUSE = 0.6  # after one that could go on: "roll challenge ... four against three"
ONSET = 0.06  # seconds by which a word's sound may come before its start
ECHO = 0.09  # and outlast its end

# Other sound counts as quiet if it is FAINT decibels below the command, or no more than MURMUR
# above the background and still at least BELOW the command. Stricter misses a noisy table.
FAINT = 12.0
MURMUR = 9.5
BELOW = 4.5

# "My companion attacks" is about somebody in the story.
ABOUT_A_COMPANION = frozenset(
    "a an the my your his her its our their whose any every each another "
    "animal faithful loyal trusty old new traveling travelling".split()
)


@dataclass(frozen=True)
class Reading:
    words: Words  # without the wake word
    start: float
    end: float
    match: Match | None  # None for the wake word alone
    addressed: bool
    apart: bool = True  # False if only the wake word sets it off from running talk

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


def texts(words: Sequence[Word]) -> Words:
    return tuple(word.text for word in words)


class Reader:
    def __init__(self, focus: Focus, tape: Tape, not_before: float, *, paused: bool = True) -> None:
        """Unless the table has `paused`, a closing pause counts only if it is all on the tape."""
        self.focus, self._tape, self._not_before, self._paused = focus, tape, not_before, paused

    def overheard(self, words: Sequence[Word]) -> Reading | None:
        """The first command in words from the table, at its longest."""
        focus = self.focus
        for first, last in self._spans(words):
            span, said, rest = words[first:last], texts(words[first:last]), words[last:]
            match = focus.overheard(said)
            if (not match and said != focus.wake_word) or self._goes_on(span, rest):
                continue
            due = span[-1].end + self._pause_after(said)
            opens = self._quiet_before(span)
            closes = (self._paused or self._tape.has_reached(due)) and self._quiet_after(span, due)
            called = focus.after_wake_word(said)
            if (opens or (called and _is_a_call(words, first))) and (closes or (called and rest)):
                addressed, start, end = bool(called) or focus.woken, span[0].start, span[-1].end
                return Reading(called or said, start, end, match, addressed, opens and closes)
        return None

    def held(self, words: Sequence[Word]) -> Reading | None:
        """The command that is all of these words, but for any from the background."""
        words = [word for word in words if word.end > self._not_before]
        for first in range(len(words)):
            for last in range(len(words), first, -1):
                span, others = words[first:last], (*words[:first], *words[last:])
                if not all(
                    self._quiet(word.start + ECHO, word.end - ONSET, span) for word in others
                ):
                    break
                if match := self.focus.addressed(texts(span)):
                    said = self.focus.after_wake_word(texts(span)) or texts(span)
                    return Reading(said, span[0].start, span[-1].end, match, addressed=True)
        return None

    def unfinished(self, words: Sequence[Word]) -> Unfinished | None:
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

    def calls(self, words: Sequence[Word]) -> bool:
        """Whether these are the wake word after a pause, and then whatever else."""
        called = self.focus.after_wake_word(texts(words))
        return bool(called) and words[0].start >= self._not_before and self._quiet_before(words)

    def _spans(self, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
        """Each run of words that may be a command or the start of one; earliest, then longest."""
        said = texts(words)
        for first, word in enumerate(words):
            if word.start >= self._not_before - ONSET:
                last = first + 1
                while last < len(words) and self.focus.could_go_on(said[first:last]):
                    last += 1
                yield from ((first, end) for end in range(last, first, -1))

    def _goes_on(self, span: Sequence[Word], rest: Sequence[Word]) -> bool:
        """A longer command that was partly misheard must not be taken for its own beginning."""
        if not rest or rest[0].start - span[-1].end >= LONG_PAUSE:
            return False
        longer = texts([*span, rest[0]])
        return self.focus.could_go_on(longer) or bool(self.focus.overheard(longer))

    def _pause_after(self, said: Words) -> float:
        return LONG_PAUSE if self.focus.could_go_on(said) else PAUSE_AFTER

    def _quiet_before(self, span: Sequence[Word]) -> bool:
        return self._quiet(span[0].start - PAUSE_BEFORE, span[0].start - ONSET, span)

    def _quiet_after(self, span: Sequence[Word], until: float) -> bool:
        return self._quiet(span[-1].end + ECHO, until, span)

    def _quiet(self, start: float, end: float, beside: Sequence[Word]) -> bool:
        tape = self._tape
        level = tape.peak(beside[0].start, beside[-1].end)
        murmur = min(tape.background + MURMUR, level - BELOW)
        return tape.peak(start, end) < max(level - FAINT, murmur)


def _is_a_call(words: Sequence[Word], wake_word_at: int) -> bool:
    return wake_word_at > 0 and words[wake_word_at - 1].text not in ABOUT_A_COMPANION
