"""A phrase after the wake word, with no pause to show where it begins or ends.

The guesses at long talk differ in too few places to show it. So that stretch is heard again, once
as any talk is, and once by a decoder that expects little but phrases, and all three have a say.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile

from companion.hearing.candidates import Candidate, CandidateFinder, texts
from companion.hearing.judge import Judge, Verdict
from companion.hearing.long_commands import goes_on
from companion.hearing.pauses import ONSET, Pauses, Timed
from companion.hearing.replay import Replay
from companion.phrases.focus import Focus
from companion.understanding.repairs import has_misgivings
from drivers.recogniser import Guess

# Seconds.
BEFORE_A_CALL = 0.09  # of talk that is heard again with the wake word
USUAL_CALL = 3.6  # and from there on
AFTER_A_PHRASE = 1.2  # or this much beyond a longer one
LATE_START = 0.45  # a wake word heard later than this is another call, which has its own turn
TOUCHING = 0.015  # words no further apart than this were said in one breath

SHORT = 3  # words; talk about a companion often begins like such a phrase: "stops at the gate"
NO_DEEDS = ("undo", "redo")  # which no companion in a story is said to do


def call_in_talk(
    replay: Replay, judge: Judge, finder: CandidateFinder, guesses: list[Guess]
) -> Verdict | None:
    """The first that is accepted."""
    for call in finder.calls_in_talk(guesses[0].words):
        read = partial(_phrase_from, call[0].start, finder)
        free, expectant = _listens(replay, call)
        # The first listen may have missed the phrase only for want of guesses.
        first = [guesses] if any(read(guess.words) for guess in guesses) else []
        verdict = judge.weigh(read, free, expectant, *first)
        if not (verdict and verdict.accepted):
            continue
        found = verdict.reading
        listens = (each[0].words for each in (guesses, free, expectant))
        if has_misgivings(texts(call)) or any(goes_on(replay.focus, found, w) for w in listens):
            verdict = replace(verdict, reading=replace(found, maybe_more=True))
        if len(found.words) > SHORT:
            return verdict
        unprompted = judge.weigh(read, free, *first)
        is_a_noun = _is_mid_sentence(replay, found, call, free[0].words)
        is_plain = verdict.is_best_guess or found.is_harmless
        if unprompted and unprompted.accepted and is_plain and not is_a_noun:
            return verdict
    return None


def _listens(replay: Replay, call: Timed) -> tuple[list[Guess], list[Guess]]:
    start, end = call[0].start - BEFORE_A_CALL, call[0].start + USUAL_CALL
    end = max(end, _end_of_phrase(replay.focus, call) + AFTER_A_PHRASE)
    free = replay.as_talk_after_a_call(start, end)
    end = max(end, _end_of_phrase(replay.focus, free[0].words) + AFTER_A_PHRASE)
    return free, replay.as_a_call(start, end)


def _phrase_from(start: float, finder: CandidateFinder, words: Timed) -> Candidate | None:
    found = finder.overheard(words)
    return found if found and found.wake_word and found.start < start + LATE_START else None


def _is_mid_sentence(replay: Replay, found: Candidate, call: Timed, words: Timed) -> bool:
    """Whether the wake word may be a noun, with talk before it and the phrase running on."""
    # A pause alone is not enough, as what seems one may be a soft "her".
    reassuring = (found.is_harmless, len(found.words) > 1, Pauses(replay.buffer).before(call))
    if sum(reassuring) >= 2 or found.words[0] in NO_DEEDS:
        return False
    joins = (word.end for word, then in pairwise(words) if then.start - word.end < TOUCHING)
    return any(abs(join - found.end) <= ONSET for join in joins)


def _end_of_phrase(focus: Focus, call: Timed) -> float:
    """When the words stopped being the beginning of one."""
    lengths = takewhile(lambda n: focus.could_go_on(texts(call[:n])), range(len(call)))
    return max((call[n].end for n in lengths), default=0.0)
