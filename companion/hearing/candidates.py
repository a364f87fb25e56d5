"""Finds a command in one guess at the words, and checks that it stood apart from any talk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.command import Command, parts_of
from companion.events import Heard, Woken
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.pauses import (
    BELOW,
    BETWEEN_FACES,
    COMMA,
    FAINT,
    LONG_PAUSE,
    ONSET,
    PAUSE_AFTER,
    SECOND_THOUGHTS,
    TOUCHING,
    Pauses,
    Timed,
)
from companion.phrases.focus import Focus
from companion.phrases.phrase_file import Slot
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from drivers.recogniser import Guess, Word
from rules.dice import FACES

# In running talk, this many words must follow a one-word command: "some companion, why not?"
WORDS_OF_TALK = 2
TALK_BEFORE_A_CALL = 0.72  # seconds that are heard again, as half a word may pass for "the"
# "My companion attacks" is about somebody in the story.
ABOUT_A_COMPANION = frozenset(
    "a an the my your you're his her its our their whose any every each another "
    "animal faithful loyal trusty old new traveling travelling".split()
)


@dataclass(frozen=True)
class Candidate:
    words: Words  # without the wake word
    start: float
    end: float
    match: Match | None  # None for the wake word alone
    addressed: bool
    wake_word: Words = ()  # if it was said
    apart: bool = True  # False if only the wake word sets it off from running talk
    maybe_more: bool = False  # the talk that followed may have been its misheard ending
    fills_the_throw: bool | None = None  # for faces, where it is known how many are wanted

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

    @property
    def is_harmless(self) -> bool:
        return self.match is not None and self.match.pattern.phrase.harmless

    @property
    def has_an_impossible_face(self) -> bool:
        faces = self.match.command.slots.get("faces", ()) if self.match else ()
        return any(face not in FACES for face in parts_of(faces))

    @property
    def is_faces(self) -> bool:
        """That the throw which is wanted could have."""
        is_wanted = self.is_answer and self.fills_the_throw is not None
        return is_wanted and not self.has_an_impossible_face

    @property
    def is_a_list(self) -> bool:
        """Of faces, in answer to a throw."""
        return self.is_answer and any(slot.repeats for slot in self.slots)

    def hearing(self, sure: bool) -> Heard | Woken:
        if not self.match:
            return Woken()
        return Heard(" ".join(self.words), self.match.command, sure, self.addressed)


@dataclass(frozen=True)
class Unfinished:
    """A command, or the start of one, whose closing pause is not yet over."""

    start: float
    due: float
    in_talk: bool = False  # with no pause before its wake word


def said_after(moment: float, guess: Guess) -> Guess:
    return replace(guess, words=tuple(w for w in guess.words if w.start + w.end > 2 * moment))


def texts(words: Timed) -> Words:
    return tuple(word.text for word in words)


def _describes(word: Word) -> bool:
    """Whether a wake word after this is somebody in the story."""
    return word.text in ABOUT_A_COMPANION or word.text.endswith("'s")


def _is_set_off(words: Timed, at: int) -> bool:
    """On both sides, so that the word before it ended another sentence: "here" passes for "her"."""
    before, word, after = words[at - 1 : at + 2]
    return word.start - before.end > TOUCHING and after.start - word.end >= COMMA


class CandidateFinder:
    def __init__(
        self, focus: Focus, tape: AudioBuffer, not_before: float, *, paused: bool = True
    ) -> None:
        """Unless the table has `paused`, a closing pause counts only if it is all in the buffer."""
        self.focus, self._buffer, self.not_before, self.paused = focus, tape, not_before, paused
        self._quiet = Pauses(tape)
        self._fitting: dict[Words, bool] = {}  # the guesses have most of their words in common

    def unsettled(self, words: Timed) -> Timed:
        """Those that have not been acted on."""
        return [word for word in words if word.end > self.not_before]

    def overheard(self, words: Timed) -> Candidate | None:
        """The first command in words from the table, at its longest."""
        spans = self._spans(words)
        found = (
            self._read(words[:first], words[first:last], words[last:]) for first, last in spans
        )
        return next(filter(None, found), None)

    def held(self, words: Timed) -> Candidate | None:
        """The command that is all of these words, but for any from the background."""
        words = self.unsettled(words)
        for first in range(len(words)):
            for last in range(len(words), first, -1):
                span, others = words[first:last], (*words[:first], *words[last:])
                if not all(self._quiet.is_murmur(word, span) for word in others):
                    break
                if self._trails_off(span, words[last:]):
                    break
                if match := self.focus.addressed(texts(span)):
                    said = self.focus.after_wake_word(texts(span)) or texts(span)
                    found = Candidate(said, span[0].start, span[-1].end, match, addressed=True)
                    return replace(found, fills_the_throw=self._fills_the_throw(match))
        return None

    def unfinished(self, words: Timed) -> Unfinished | None:
        focus = self.focus
        for first, last in self._spans(words):
            span, said = words[first:last], texts(words[first:last])
            due = span[-1].end + self._pause_after(said)
            if focus.dice_wanted and self._follows_closely(words[:first], span):
                continue  # the faces are taken whole
            if (
                not self._buffer.has_reached(due)
                and (focus.could_go_on(said) or focus.overheard(said))
                and (self._quiet.before(span) or focus.after_wake_word(said) is not None)
                and self._quiet.after(span, due)
            ):
                if self._quiet.before(span):
                    return Unfinished(span[0].start, due)
                return Unfinished(span[0].start - TALK_BEFORE_A_CALL, due, in_talk=True)
        return None

    def calls(self, words: Timed) -> bool:
        """Whether these are the wake word after a pause, and then whatever else."""
        called = self.focus.after_wake_word(texts(words))
        return bool(called) and words[0].start >= self.not_before and self._quiet.before(words)

    def call_in(self, words: Timed) -> Timed:
        """The wake word after a pause, and all that follows it. None, if it is not there."""
        for at, word in enumerate(words):
            call = words[at:]
            called = self.focus.after_wake_word(texts(call))
            if called and word.start >= self.not_before and self._quiet.before(call):
                said_before = at > 0 and not self._quiet.is_faint(words[at - 1], call)
                if not (said_before and _describes(words[at - 1])):
                    return call
        return ()

    def calls_in_talk(self, words: Timed) -> Iterator[Timed]:
        """The words from each wake word on, unless it is about a companion in the story."""
        for at, word in enumerate(words):
            if self.focus.after_wake_word(texts(words[at:])) and word.start >= self.not_before:
                is_about_one = at > 0 and _describes(words[at - 1]) and not _is_set_off(words, at)
                if not is_about_one or self._quiet.before(words[at:]):
                    yield words[at:]

    def _spans(self, words: Timed) -> Iterator[tuple[int, int]]:
        """Each run of words that may be a command or the start of one; earliest, then longest."""
        said = texts(words)
        for first, word in enumerate(words):
            if word.start >= self.not_before - ONSET:
                last = first
                while last < len(words) and self._fits(said[first : last + 1]):
                    last += 1
                yield from ((first, end) for end in range(last, first, -1))

    def _read(self, before: Timed, span: Timed, rest: Timed) -> Candidate | None:
        focus, said = self.focus, texts(span)
        match, called = focus.overheard(said), focus.after_wake_word(said)
        if (not match and said != focus.wake_word) or self._goes_on(span, rest):
            return None
        addressed, wake_word = bool(called) or focus.woken, focus.wake_word if called else ()
        candidate = Candidate(
            called or said, span[0].start, span[-1].end, match, addressed, wake_word
        )
        candidate = replace(candidate, fills_the_throw=self._fills_the_throw(match))
        alone = candidate.is_answer and not before and not rest
        opens, closes = self._pauses_around(span, BELOW if alone else FAINT)
        if opens and closes:
            return None if self._ends_a_list(before, span, candidate) else candidate
        if not called or (not opens and before and _describes(before[-1])):
            return None
        short, open_ended = len(called) == 1, not closes and self.focus.could_go_on(said)
        words_needed = WORDS_OF_TALK if short and (open_ended or not opens) else 1
        if not closes and len(rest) < words_needed:
            return None
        return replace(candidate, apart=False)

    def _fills_the_throw(self, match: Match | None) -> bool | None:
        faces = match.command.slots.get("faces") if match else None
        wanted = self.focus.dice_wanted
        return len(faces) == wanted if wanted and isinstance(faces, tuple) else None

    def _pauses_around(self, span: Timed, faint: float) -> tuple[bool, bool]:
        due = span[-1].end + self._pause_after(texts(span))
        over = self.paused or self._buffer.has_reached(due)
        return self._quiet.before(span, faint), over and self._quiet.after(span, due, faint)

    def _ends_a_list(self, before: Timed, span: Timed, candidate: Candidate) -> bool:
        """Faces are said with pauses between, so one pause does not show where they began."""
        return candidate.is_a_list and self._follows_closely(before, span)

    def _follows_closely(self, before: Timed, span: Timed) -> bool:
        lately = (word for word in before if word.end > span[0].start - BETWEEN_FACES)
        return not all(self._quiet.is_murmur(word, span) for word in lately)

    def _goes_on(self, span: Timed, rest: Timed) -> bool:
        """A longer command that was partly misheard must not be taken for its own beginning."""
        if not rest or rest[0].start - span[-1].end >= LONG_PAUSE:
            return False
        return self._fits(texts([*span, rest[0]]))

    def _trails_off(self, span: Timed, rest: Timed) -> bool:
        """Into soft words that are more of the same command, and so not the background's."""
        if len(rest) < 2 or rest[0].start - span[-1].end >= PAUSE_AFTER:
            return False
        return replace(self.focus, woken=True).could_go_on(texts([*span, *rest[:2]]))

    def _fits(self, said: Words) -> bool:
        if said not in self._fitting:
            self._fitting[said] = self.focus.could_go_on(said) or bool(self.focus.overheard(said))
        return self._fitting[said]

    def _pause_after(self, said: Words) -> float:
        if self.focus.could_go_on(said):
            has_more_faces = self._fills_the_throw(self.focus.overheard(said)) is False
            return BETWEEN_FACES if has_more_faces else LONG_PAUSE
        match = self.focus.after_wake_word(said) and self.focus.overheard(said)
        may_be_mended = match and match.pattern.slots and not match.pattern.phrase.harmless
        return SECOND_THOUGHTS if may_be_mended else PAUSE_AFTER
