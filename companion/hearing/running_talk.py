"""A phrase after the wake word, with no pause to show where it begins or ends.

The guesses at long talk differ in too few places to show it. So that stretch is heard again by a
decoder that expects little but phrases, which finds the likeliest. That one finds a phrase in any
talk, so whether it was a call at all is judged by other signs.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.hearing.calls import BEFORE_A_CALL, LATE_START, calls_among
from companion.hearing.candidates import Candidate, CandidateFinder, texts
from companion.hearing.judge import Judge, Verdict
from companion.hearing.long_commands import goes_on
from companion.hearing.pauses import COMMA, TOUCHING, Timed, gap_at
from companion.hearing.replay import Replay
from companion.phrases.focus import Focus
from drivers.recogniser import Guess

# Seconds.
USUAL_CALL = 3.6  # heard again, from the wake word on
AFTER_A_PHRASE = 1.2  # or this much beyond a longer one

# The signs of a call, on the judge's scale. They are added to the phrase's lead over talk.
EACH_WORD, MOST_WORDS = 5.0, 5  # talk about a companion often begins like a short phrase
HEARD_AT_FIRST = 5.0
NO_DEED, NO_DEEDS = 8.0, ("undo", "redo")  # which no companion in a story is said to do
A_COMMA = 2.0
A_GAP_AFTER = 3.0  # in each of the two listens
ENOUGH = 20.0  # less hears more calls, and obeys more stories about a companion

JOINING = ("with", "to", "for", "from", "against", "plus", "minus", "not")
CORRECTING = ("no", "know", "sorry")


def call_in_talk(
    replay: Replay, judge: Judge, finder: CandidateFinder, guesses: list[Guess]
) -> Verdict | None:
    """The first that is accepted."""
    calls = calls_among(replay, finder, guesses)
    verdicts = (_Call(words, guesses[0].words, replay, judge, finder).verdict() for words in calls)
    return next(filter(None, verdicts), None)


@dataclass(frozen=True)
class _Call:
    words: Timed  # from the wake word on
    talk: Timed  # all that the first listen heard
    replay: Replay
    judge: Judge
    finder: CandidateFinder

    def verdict(self) -> Verdict | None:
        free = self.replay.as_running_talk(*self._stretch(self.words))
        if not (self._has_a_gap(free[0].words) or any(self._phrase_in(g.words) for g in free)):
            return None
        expectant = self.replay.as_a_call(*self._stretch(self.words, free[0].words))
        if not (verdict := self.judge.weigh(self._phrase_in, expectant)):
            return None
        found = verdict.reading
        words = next(g.words for g in expectant if self._phrase_in(g.words) == found)
        signs = self._signs(found, words, free[0].words)
        if (margin := self.judge.over_talk(self._phrase_in, free, found) + signs - ENOUGH) < 0:
            return None
        likeliest = (self.talk, free[0].words, expectant[0].words)
        is_cut_short = _is_cut_short(self.replay.focus, found, words, likeliest)
        return replace(verdict, reading=replace(found, maybe_more=is_cut_short), margin=margin)

    def _stretch(self, *heard: Timed) -> tuple[float, float]:
        called = self.words[0].start
        ended = max(_end_of_phrase(self.replay.focus, words) for words in heard)
        return called - BEFORE_A_CALL, max(called + USUAL_CALL, ended + AFTER_A_PHRASE)

    def _phrase_in(self, words: Timed) -> Candidate | None:
        found = self.finder.overheard(words)
        is_this_one = found and found.wake_word and found.start < self.words[0].start + LATE_START
        return found if is_this_one else None

    def _has_a_gap(self, free: Timed) -> bool:
        """On either side of the wake word."""
        wake_word = self.words[0]
        return gap_at(self.talk, wake_word.start) > TOUCHING or gap_at(free, wake_word.end) >= COMMA

    def _signs(self, found: Candidate, words: Timed, free: Timed) -> float:
        """A story runs straight through "his companion stops at the gate", and a call does not."""
        said = (*found.wake_word, *found.words)
        begun = [word for word in words if word.end <= found.end][-len(found.words)].start
        heard_at_first = self.words[0] in self.talk and texts(self.words)[: len(said)] == said
        gaps_after = sum(gap_at(each, found.end) > TOUCHING for each in (words, free))
        if len(found.words) == 1 and not found.is_harmless:
            gaps_after = 0  # what seems one may be the end of "rolls"
        return (
            EACH_WORD * min(len(found.words), MOST_WORDS)
            + HEARD_AT_FIRST * heard_at_first
            + NO_DEED * (found.words[0] in NO_DEEDS)
            + A_COMMA * (gap_at(words, begun) >= COMMA)
            + A_GAP_AFTER * gaps_after
        )


def _is_cut_short(focus: Focus, found: Candidate, words: Timed, likeliest: Iterable[Timed]) -> bool:
    """Whether the talk that follows it may be its own ending, misheard."""
    if len(found.words) == 1:
        return False  # or any "the" after "undo" would make it ask
    could_go_on = focus.could_go_on((*found.wake_word, *found.words))
    touching = (word for word in words if abs(word.start - found.end) < TOUCHING)
    runs_on = any(could_go_on or word.text in JOINING + CORRECTING for word in touching)
    return runs_on or any(goes_on(focus, found, each) for each in likeliest)


def _end_of_phrase(focus: Focus, call: Timed) -> float:
    """When the words stopped being the beginning of one."""
    lengths = takewhile(lambda n: focus.could_go_on(texts(call[:n])), range(len(call)))
    return max((call[n].end for n in lengths), default=0.0)
