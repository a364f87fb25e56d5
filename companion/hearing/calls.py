"""Where in running talk the wake word may have been said.

The first listen is tuned to whoever spoke before, so it often mishears a new voice's first word.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

from companion.hearing.candidates import CandidateFinder, texts
from companion.hearing.pauses import Pauses, Timed
from companion.hearing.replay import Replay
from drivers.recogniser import Guess

PLAUSIBLE = 3.0  # a guess this close to the best may well be what was said

# Seconds.
BEFORE_A_CALL = 0.09  # of talk that is heard again with the wake word
LATE_START = 0.45  # a wake word heard later than this is another call, which has its own turn
UNWORDED = 0.36  # between two words, with a voice in it. Less costs more second listens.
AFTER_UNWORDED = 0.9  # heard again with it, for the start of a phrase


def calls_among(replay: Replay, finder: CandidateFinder, guesses: list[Guess]) -> Iterator[Timed]:
    """The words from each such place on; the surest first."""
    starts: list[float] = []
    for call in chain(_guessed(finder, guesses), _passed_over(replay, finder, guesses[0].words)):
        if all(abs(call[0].start - start) > LATE_START for start in starts):
            starts.append(call[0].start)
            yield call


def _guessed(finder: CandidateFinder, guesses: list[Guess]) -> Iterator[Timed]:
    best = guesses[0]
    is_in_the_best = finder.focus.wake_word[0] in texts(best.words)
    for guess in [best] if is_in_the_best else guesses:
        if guess.score >= best.score - PLAUSIBLE:
            yield from finder.calls_in_talk(guess.words)


def _passed_over(replay: Replay, finder: CandidateFinder, words: Timed) -> Iterator[Timed]:
    """Speech that the first listen found no word for is heard again."""
    words = finder.unsettled(words)
    for word, then in pairwise(words):
        if then.start - word.end < UNWORDED or word.text == finder.focus.wake_word[-1]:
            continue
        if Pauses(replay.buffer).has_a_voice(word.end, then.start, beside=words):
            start, end = word.end - BEFORE_A_CALL, then.start + AFTER_UNWORDED
            again = replay.as_running_talk(start, end)[0].words
            if call := next(finder.calls_in_talk([word, *again]), ()):
                yield [*call, *(later for later in words if later.start >= call[-1].end)]
