"""Was that meant for the companion? Weighs the recogniser's guesses at one utterance.

Scores are natural logarithms: a lead of 2 means seven times as likely.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from companion.hearing.candidates import Candidate, texts
from companion.hearing.pauses import PAUSE_AFTER
from companion.phrases.words import Words
from drivers.recogniser import GUESS_BEAM, Guess, Word

# How far a command may trail the likeliest talk and still count, at each sensitivity.
# More hears more commands through noise, and takes more talk for commands.
LEEWAY = {1: -4.0, 2: -2.0, 3: 0.0, 4: 2.0, 5: 4.0}
# Further leeway, where talk is less likely than the grammar can be told.
FOR_EACH_SLOT = 1.2  # of the first two; each name or number has only a share of its phrase's weight
WHEN_ADDRESSED = 5.0
FOR_AN_ANSWER = 3.5
# Instead of those.
IN_RUNNING_TALK = 1.0  # for each of the first six words of the command
DOUBTFUL_WAKE_WORD = -2.5  # when the likeliest guess lacks it, since the grammar favours it greatly

# For each word of a phrase in running talk, whose ending may be heard as the talk that follows.
LONGER_IN_TALK = 0.8
# Against talk that is the command with a splinter of sound added: "is start combat", "rolls heals".
SPLINTER = 2.5
LARGE_NUMBER = 2.5  # against one over twelve, or a face over six: "six" sounds like "sixty"
MISCOUNTED = 5.0  # against more or fewer faces than were thrown

CLEAR_LEAD = 1.5  # over every other command; with less it asks. More asks more, and errs less.
# A second listen is for a command this far over its threshold, or under it. Wider costs CPU, and
# delays those replies.
DOUBT_OVER, DOUBT_UNDER = 3.0, 7.0

_UNLISTED = -GUESS_BEAM - 1  # the score of a meaning that no guess had
_TALK = ""

Read = Callable[[Sequence[Word]], Candidate | None]


@dataclass(frozen=True)
class Verdict:
    reading: Candidate
    margin: float  # over its threshold
    lead: float  # over the next likeliest command
    is_best_guess: bool = True  # no other words were likelier, such as a natural wording

    @property
    def accepted(self) -> bool:
        return self.margin >= 0

    @property
    def sure(self) -> bool:
        clear = self.lead >= CLEAR_LEAD and not self.reading.maybe_more
        return clear or not self.reading.match or self.reading.is_harmless

    @property
    def doubtful(self) -> bool:
        close = self.margin < DOUBT_OVER or self.lead < CLEAR_LEAD + DOUBT_OVER
        return (close or not self.sure) and (self.margin > -DOUBT_UNDER or self.reading.addressed)


SecondListen = Callable[[Verdict | None], list[Guess] | None]  # None if it is not worth one


class Judge:
    def __init__(self, sensitivity: int) -> None:
        self.leeway = LEEWAY[sensitivity]

    def decide(self, read: Read, guesses: Sequence[Guess], again: SecondListen) -> Verdict | None:
        """The command that is accepted, if any, after a second listen where there is doubt."""
        verdict = self.weigh(read, guesses)
        if (not verdict or verdict.doubtful) and (more := again(verdict)):
            verdict = self.weigh(read, guesses, more)
        return verdict if verdict and verdict.accepted else None

    def weigh(self, read: Read, *listens: Sequence[Guess]) -> Verdict | None:
        """The likeliest command, by the average of one or more listens to the same sound."""
        candidates: dict[str, Candidate] = {}
        tallies = [_tally(guesses, read, candidates) for guesses in listens]

        def score(meaning: str) -> float:
            return fmean(tally.get(meaning, _UNLISTED) for tally in tallies)

        if not candidates:
            return None

        def rank(meaning: str) -> float:
            found = candidates[meaning]
            return score(meaning) + (0 if found.apart else LONGER_IN_TALK * len(found.words))

        best, *others = sorted(candidates, key=rank, reverse=True)
        leeway = self._leeway_for(candidates[best], likeliest=texts(listens[0][0].words))
        lead = rank(best) - rank(others[0]) if others else score(best) - _UNLISTED
        return Verdict(
            candidates[best],
            score(best) - score(_TALK) + leeway,
            lead,
            score(best) > score(_TALK),
        )

    def over_talk(self, read: Read, guesses: Sequence[Guess], found: Candidate) -> float:
        """How much likelier one listen finds this command than talk, at this sensitivity."""
        scores = _tally(guesses, read, {})
        lead = scores.get(repr(found.command), _UNLISTED) - scores.get(_TALK, _UNLISTED)
        return lead + min(self.leeway, 0)

    def _leeway_for(self, candidate: Candidate, likeliest: Words) -> float:
        strict = min(self.leeway, 0)
        if not set(candidate.wake_word) <= set(likeliest):
            return strict + DOUBTFUL_WAKE_WORD
        if not candidate.match:
            return strict
        if not candidate.apart:
            return strict + IN_RUNNING_TALK * min(len(candidate.words), 6)
        leeway = self.leeway + FOR_EACH_SLOT * min(len(candidate.slots), 2)
        if candidate.is_answer:
            return leeway + FOR_AN_ANSWER
        return leeway + (WHEN_ADDRESSED if candidate.addressed else 0)


def _tally(
    guesses: Sequence[Guess], read: Read, candidates: dict[str, Candidate]
) -> dict[str, float]:
    """The best score of each meaning, where the best of all is zero. Adds to the candidates."""
    scores: dict[str, float] = {}
    found = [read(guess.words) for guess in guesses]
    commands = {(each.words, each.start, each.end): each for each in found if each}.values()
    for guess, candidate in zip(guesses, found, strict=True):
        meaning = _TALK
        score = guess.score - guesses[0].score
        if candidate:
            meaning = repr(candidate.command)
            candidates.setdefault(meaning, candidate)
            score -= LARGE_NUMBER if _has_a_large_number(candidate) else 0
            score -= MISCOUNTED if candidate.fills_the_throw is False else 0
        elif any(_only_adds_a_splinter(guess.words, other) for other in commands):
            score -= SPLINTER
        scores[meaning] = max(score, scores.get(meaning, score))
    return scores


def _only_adds_a_splinter(words: Sequence[Word], candidate: Candidate) -> bool:
    start, end = candidate.start, candidate.end + PAUSE_AFTER
    within = texts([word for word in words if word.end > start and word.start < end])
    *head, last = candidate.words
    return candidate.words in (within[1:], within[:-1]) or within == (*head, f"{last}s")


def _has_a_large_number(candidate: Candidate) -> bool:
    values = candidate.match.command.slots.values() if candidate.match else ()
    is_over_twelve = any(isinstance(value, int) and value > 12 for value in values)
    return is_over_twelve or candidate.has_an_impossible_face
