"""Where the companion was called: by the wake word after a pause, or after "okay" anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.hearing.pauses import LONG_PAUSE, Pauses, Timed, said_after, texts
from companion.phrases.focus import OKAY, Focus
from companion.phrases.words import Words
from drivers.recogniser import Guess

BEHIND_THE_BEST = 2.0  # how far a guess may trail and still show a call, in each of the two listens


@dataclass(frozen=True)
class Call:
    start: float
    end: float  # of the wake word; the same as the start, if a chime or a button stood for it
    in_talk: bool = False  # so whoever was talking may well carry on after the command
    is_hailed: bool = False  # with "okay", which no story has

    @property
    def was_spoken(self) -> bool:
        return self.end > self.start


def wake_word_places(focus: Focus, words: Words) -> list[int]:
    length = len(focus.wake_word)
    return [at for at in range(len(words)) if words[at : at + length] == focus.wake_word]


def likeliest_call(
    focus: Focus, guesses: Sequence[Guess], pauses: Pauses, since: float
) -> tuple[Call | None, Sequence[Guess]]:
    """By the best guess that has the wake word. The guesses above that one are left out."""
    likely = (guess for guess in guesses if guess.score >= guesses[0].score - BEHIND_THE_BEST)
    for rank, guess in enumerate(likely):
        if wake_word_places(focus, texts(guess.words)):
            call = _call_in(focus, guess.words, pauses, since)
            # Running talk has too many near misses for any guess but the first to be trusted.
            if call and (rank == 0 or not call.in_talk):
                return call, guesses[rank:]
            break
    return None, ()


def _call_in(focus: Focus, words: Timed, pauses: Pauses, since: float) -> Call | None:
    """The first in these words. Any other wake word is part of the story."""
    for at in wake_word_places(focus, texts(words)):
        is_hailed = at > 0 and words[at - 1].text in OKAY
        call = words[at - is_hailed : at + len(focus.wake_word)]
        if call[0].start >= since and (is_hailed or pauses.opens(call, after=words[:at])):
            return Call(call[0].start, call[-1].end, not pauses.before(call, LONG_PAUSE), is_hailed)
    return None


def said_after_call(focus: Focus, words: Timed, pauses: Pauses, call: Call) -> Timed:
    """What one guess has after the call, without the room's murmur."""
    whole, length = said_after(call.start, words), len(focus.wake_word)
    near = pauses.near(whole)
    places = wake_word_places(focus, texts(near[: length + 1]))
    if not (places and (call.was_spoken or focus.after_wake_word(texts(near)) is not None)):
        return said_after(call.end, near)
    soft = said_after(near[-1].end, whole)  # as "undo" is, beside "companion"
    return near[places[0] + length :] or (soft if focus.addressed(texts(soft)) else ())
