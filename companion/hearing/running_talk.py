"""A phrase after the wake word, with no pause to show where it begins or ends.

The guesses at long talk differ in too few places to show it. So that stretch is heard again by a
decoder that expects little but phrases, which finds the likeliest. Since that one finds phrases in
any talk, a short or doubtful one must also be heard by the listens that expect talk.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, pairwise, takewhile

from companion.hearing.calls import BEFORE_A_CALL, LATE_START, calls_among
from companion.hearing.candidates import Candidate, CandidateFinder, texts
from companion.hearing.judge import Judge, Verdict
from companion.hearing.long_commands import goes_on
from companion.hearing.pauses import COMMA, ONSET, TOUCHING, Pauses, Timed
from companion.hearing.replay import Replay
from companion.phrases.focus import Focus
from companion.understanding.repairs import has_misgivings
from drivers.recogniser import Guess

# Seconds.
USUAL_CALL = 3.6  # heard again, from the wake word on
AFTER_A_PHRASE = 1.2  # or this much beyond a longer one

AFTER_A_COMMA = 1.5  # more leeway, for a phrase that is not short
SHORT = 3  # words; talk about a companion often begins like such a phrase: "stops at the gate"
NO_DEEDS = ("undo", "redo")  # which no companion in a story is said to do
JOINING = ("with", "to", "for", "from", "against", "plus", "minus", "not")

Listens = list[list[Guess]]


def call_in_talk(
    replay: Replay, judge: Judge, finder: CandidateFinder, guesses: list[Guess]
) -> Verdict | None:
    """The first that is accepted."""
    calls = calls_among(replay, finder, guesses)
    verdicts = (_Call(words, guesses, replay, judge, finder).verdict() for words in calls)
    return next(filter(None, verdicts), None)


@dataclass(frozen=True)
class _Call:
    words: Timed  # from the wake word on
    guesses: list[Guess]  # of the first listen, at all the talk
    replay: Replay
    judge: Judge
    finder: CandidateFinder

    def verdict(self) -> Verdict | None:
        free, expectant = self._listen_again()
        # The first listen may have missed the phrase only for want of guesses.
        had_one = any(self._phrase_in(guess.words) for guess in self.guesses)
        unprompted = [free, self.guesses] if had_one else [free]
        # Expecting a phrase, it may make a longer one of a short one and the talk that follows.
        weighed = (self._weigh(each, unprompted) for each in (expectant, expectant + unprompted))
        return max(filter(None, weighed), key=lambda verdict: verdict.sure, default=None)

    def _weigh(self, listens: Listens, unprompted: Listens) -> Verdict | None:
        if not (verdict := self.judge.weigh(self._phrase_in, *listens)):
            return None
        found = verdict.reading
        words = next(g.words for g in chain(*listens) if self._phrase_in(g.words) == found)
        has_a_comma = _has_a_comma(found, words)
        if has_a_comma and len(found.words) >= SHORT:
            verdict = replace(verdict, margin=verdict.margin + AFTER_A_COMMA)
        if not (verdict.accepted and self._stands(verdict, unprompted, has_a_comma)):
            return None
        likeliest = (each[0].words for each in (self.guesses, *unprompted, *listens))
        is_cut_short = _is_cut_short(self.replay.focus, found, words, likeliest)
        maybe_more = is_cut_short or has_misgivings(texts(self.words))
        return replace(verdict, reading=replace(found, maybe_more=maybe_more))

    def _listen_again(self) -> tuple[list[Guess], Listens]:
        """As any talk is heard, and expecting a phrase."""
        replay, called = self.replay, self.words[0].start
        start = called - BEFORE_A_CALL
        end = max(called + USUAL_CALL, _end_of_phrase(replay.focus, self.words) + AFTER_A_PHRASE)
        free = replay.as_talk_after_a_call(start, end)
        end = max(end, _end_of_phrase(replay.focus, free[0].words) + AFTER_A_PHRASE)
        return free, replay.as_a_call(start, end)

    def _phrase_in(self, words: Timed) -> Candidate | None:
        found = self.finder.overheard(words)
        is_this_one = found and found.wake_word and found.start < self.words[0].start + LATE_START
        return found if is_this_one else None

    def _stands(self, verdict: Verdict, unprompted: Listens, has_a_comma: bool) -> bool:
        """Unless it is long and plain, the listens that expect talk must have heard it too."""
        found, again = verdict.reading, self.judge.weigh(self._phrase_in, *unprompted)
        agree = bool(again and again.accepted and again.reading.command == found.command)
        if self.words[0] not in self.guesses[0].words:  # so even the wake word is in doubt
            return agree and len(found.words) >= SHORT
        if len(found.words) > (1 if has_a_comma else SHORT):
            return agree or verdict.is_best_guess
        is_a_noun = self._is_mid_sentence(found, unprompted[0][0].words, has_a_comma)
        return agree and (verdict.is_best_guess or found.is_harmless) and not is_a_noun

    def _is_mid_sentence(self, found: Candidate, words: Timed, has_a_comma: bool) -> bool:
        """Whether the wake word may be a noun, with talk before it and the phrase running on."""
        # A pause alone is not enough, as what seems one may be a soft "her".
        has_a_pause = Pauses(self.replay.buffer).before(self.words)
        reassuring = (found.is_harmless, len(found.words) > 1, has_a_pause)
        if sum(reassuring) >= 2 or found.words[0] in NO_DEEDS:
            return False
        if len(found.words) == 1 and not (found.is_harmless and has_a_comma):
            return True  # what seems a gap after one word may be the end of "rolls"
        joins = (word.end for word, then in pairwise(words) if then.start - word.end < TOUCHING)
        return any(abs(join - found.end) <= ONSET for join in joins)


def _has_a_comma(found: Candidate, words: Timed) -> bool:
    first = sum(word.end <= found.end for word in words) - len(found.words)
    return words[first].start - words[first - 1].end >= COMMA


def _is_cut_short(focus: Focus, found: Candidate, words: Timed, likeliest: Iterable[Timed]) -> bool:
    """Whether the talk that follows it may be its own ending, misheard."""
    if len(found.words) == 1:
        return False  # or any "the" after "undo" would make it ask
    could_go_on = focus.could_go_on((*found.wake_word, *found.words))
    touching = (word for word in words if abs(word.start - found.end) < TOUCHING)
    runs_on = any(could_go_on or word.text in JOINING for word in touching)
    return runs_on or any(goes_on(focus, found, each) for each in likeliest)


def _end_of_phrase(focus: Focus, call: Timed) -> float:
    """When the words stopped being the beginning of one."""
    lengths = takewhile(lambda n: focus.could_go_on(texts(call[:n])), range(len(call)))
    return max((call[n].end for n in lengths), default=0.0)
