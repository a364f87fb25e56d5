"""Finds the exact phrases in the guesses at one utterance, and which of them is likeliest.

Scores are natural logarithms: a lead of 2 means seven times as likely.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.hearing.grammar import INTERJECTIONS
from companion.hearing.pauses import BELOW, LONG_PAUSE, PAUSE_AFTER, Pauses, Timed, texts
from companion.hearing.talk import as_talk
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from companion.prose import spell
from companion.understanding.throws import faces_in, is_a_throw, is_bare
from drivers.graphs import Usage
from drivers.recogniser import GUESS_BEAM, Guess

BETWEEN_FACES = 1.2  # seconds of quiet after fewer than were thrown, as people look from die to die
# It asks about a phrase without this lead over every other. More asks more, and errs less.
CLEAR_LEAD = 3.2
UNEXPECTED = 1.5  # off the score of other words, when they are set against an answer
MISCOUNTED = 3.0  # off the score of more or fewer faces than were thrown


@dataclass(frozen=True)
class Found:
    words: Timed
    match: Match | None  # None for the beginning of a phrase
    pause: float  # that must follow, or it was not over


@dataclass(frozen=True)
class Likeliest:
    words: Timed
    match: Match
    pause: float
    margin: float  # over the likeliest words that are no phrase
    lead: float  # over the next likeliest phrase

    @property
    def is_answer(self) -> bool:
        return _is_answer(self.match)

    @property
    def is_clear(self) -> bool:
        return self.lead >= CLEAR_LEAD or only_tells(self.match)


class Finder:
    def __init__(self, focus: Focus, pauses: Pauses, usage: Usage) -> None:
        self._focus, self._pauses, self._usage = focus, pauses, usage
        self._read: dict[Words, tuple[Match | None, bool]] = {}  # the guesses share most words

    def whole(self, words: Timed) -> Found:
        """What all of these words are, and nothing less."""
        match, could_go_on = self._reading(texts(words))
        if self._miscounts(match):
            return Found(words, match, BETWEEN_FACES)
        return Found(words, match, LONG_PAUSE if could_go_on else PAUSE_AFTER)

    def with_any_soft_end(self, words: Timed, guess: Guess) -> Found:
        """What was taken for the room's murmur after these words may finish a phrase."""
        rest = [word for word in guess.words if words and word.start > words[-1].start]
        return longer if (longer := self.whole([*words, *rest])).match else self.whole(words)

    def between_pauses(self, words: Timed, now: float) -> Found | None:
        """The first phrase that stands apart from any talk, or else one that may be unfinished."""
        for said in (words, self._pauses.near(words)) if self._focus.answers else ():
            if _is_answer((answer := self.whole(said)).match):
                return answer if self._pauses.before(said, faint=BELOW) else None
        for first in range(len(words)):
            last = first
            while last < len(words) and any(self._reading(texts(words[first : last + 1]))):
                last += 1
            if last == first or not self._pauses.opens(span := words[first:last], words[:first]):
                continue
            found = self.whole(span)
            if self._focus.dice_wanted and _is_answer(found.match):
                continue  # faces have pauses between them, so they count only all together
            may_go_on = span[-1].end + found.pause > now
            if (found.match or may_go_on) and self._pauses.after(span, found.pause):
                return found
        return None

    def likeliest(
        self, guesses: Sequence[Guess], found: Sequence[Found | None]
    ) -> Likeliest | None:
        """Of what was found in each guess."""
        phrases: list[tuple[float, Found, Match]] = []
        talk: list[Guess] = []
        for guess, each in zip(guesses, found, strict=True):
            if each and each.match:
                score = guess.score - MISCOUNTED * self._miscounts(each.match)
                phrases.append((score, each, each.match))
            else:
                talk.append(guess)
        if not phrases:
            return None
        top, best, match = max(phrases, key=lambda phrase: phrase[0])
        rivals = (score for score, _, other in phrases if other.command != match.command)
        others = (self._against(match, guess) for guess in talk)
        unlisted = guesses[0].score - GUESS_BEAM - 1
        margin, lead = (top - max(scores, default=unlisted) for scores in (others, rivals))
        return Likeliest(best.words, match, best.pause, margin, lead)

    def _against(self, match: Match, talk: Guess) -> float:
        """People do say "fine" on its own, but "file" is more likely a misheard "five"."""
        if not _is_answer(match):
            return as_talk(talk, self._focus.phrasebook, self._usage)
        # Too many remarks sound like faces for those to be given the benefit of the doubt.
        is_usual = self._focus.dice_wanted or " ".join(texts(talk.words)) in INTERJECTIONS
        return talk.score - (0 if is_usual else UNEXPECTED)

    def _miscounts(self, match: Match | None) -> bool:
        given = match.command.slots.values() if match and _is_answer(match) else ()
        wanted = self._focus.dice_wanted
        return any(isinstance(faces, tuple) and wanted not in (0, len(faces)) for faces in given)

    def _reading(self, said: Words) -> tuple[Match | None, bool]:
        """Its meaning, and whether it could go on. A call is for the addressed listen to hear."""
        if said not in self._read:
            focus, plain = self._focus, self._as_bare_faces(said)
            is_a_call = focus.after_wake_word(plain) is not None
            reading = (
                (None, False) if is_a_call else (focus.overheard(plain), focus.could_go_on(plain))
            )
            self._read[said] = reading
        return self._read[said]

    def _as_bare_faces(self, said: Words) -> Words:
        """Two sixes are "six six", but "that's two" is more often a remark than half a throw."""
        if not ((wanted := self._focus.dice_wanted) and is_a_throw(said)):
            return said
        faces = faces_in(said)
        is_meant = len(faces) == wanted or is_bare(said) or 1 < len(faces) < wanted
        return tuple(map(spell, faces)) if is_meant else said


def only_tells(match: Match) -> bool:
    """So that mishearing it does no harm. Other dice than were asked for would pass unnoticed."""
    return match.pattern.phrase.harmless and "dice" not in match.command.slots


def _is_answer(match: Match | None) -> bool:
    return match is not None and match.command.name == "answer"
