"""Says a phrasebook's phrases in many ways, for a grammar to learn its pairs of words from."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, pairwise
from random import Random

from companion.game_api.seats import COLOURS
from companion.phrases.choices import FACES, FREE_WORDS, NUMBERS
from companion.phrases.dice import DICE
from companion.phrases.phrase_file import Pattern, Phrase, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, words_of
from companion.understanding.wordings import glossary_of

USUAL_NUMBERS = (*range(1, 22), 0, 25, 42, *range(30, 101, 10), 11, 12) + (*range(1, 11),) * 9
USUAL_FACES = (*range(1, 7),) * 8 + (*range(10),)
NAME_OVER_COLOUR = 5  # a player who has a name is seldom called by the colour of the seat
MOST_COVERED = 32  # of a list, beside each word of each phrase; more makes a grammar slow and large
LONGEST_LIST = 5
LISTS_WITH_AND = 0.3

_COLOURS = {words_of(colour) for colour in COLOURS}


class Sayings:
    """Each slot is filled with the next of its choices in turn."""

    def __init__(
        self, book: Phrasebook, knows: Callable[[str], bool], free_words: Sequence[Words] = ()
    ) -> None:
        self._choices: dict[str, list[Words]] = {}
        for name, choices in book.lists.items():
            spoken = [*choices.values, *(free_words if name == FREE_WORDS else ())]
            if choices is DICE:
                spoken = list(map(words_of, glossary_of(ANY_GAME).samples[name]))
            if choices is NUMBERS or choices is FACES:
                spoken = [spoken[n] for n in (USUAL_FACES if choices is FACES else USUAL_NUMBERS)]
            elif any(words in _COLOURS for words in spoken):
                spoken += [words for words in spoken if words not in _COLOURS] * NAME_OVER_COLOUR
            self._choices[name] = [words for words in spoken if all(map(knows, words))]
        self._turns: dict[object, Iterator[Words]] = {}
        self._covered: set[object] = set()
        self._chance = Random(0)  # seeded, so that the same table is always heard the same way
        self._patterns: dict[Phrase, list[Pattern]] = defaultdict(list)
        for pattern in book.patterns:
            if all(self._choices.get(p.choices) for p in pattern.parts if isinstance(p, Slot)):
                self._patterns[pattern.phrase].append(pattern)

    def hands_free(self, times: int) -> Iterator[Words]:
        """Each phrase that needs no wake word, about so many times."""
        for patterns in self._patterns.values():
            if free := [pattern for pattern in patterns if pattern.hands_free]:
                yield from (*self._say(free, max(times, len(free))), *self._cover(free, math.inf))

    def addressed(self, on_the_card: int, other: int) -> Iterator[Words]:
        """Every phrase, about so many times, and everything in every list."""
        for phrase, patterns in self._patterns.items():
            yield from self._say(patterns, on_the_card if phrase.on_card else other)
            yield from self._cover(patterns, MOST_COVERED)
        for choices in self._choices.values():
            yield from dict.fromkeys(choices)

    def _say(self, patterns: Sequence[Pattern], times: int) -> list[Words]:
        return [self._once(patterns[turn % len(patterns)]) for turn in range(times)]

    def _cover(self, patterns: Sequence[Pattern], most: float) -> Iterator[Words]:
        """Just enough sentences for every pair of neighbouring words to occur."""
        for pattern in patterns:
            names = [f"{{{p.choices}}}" if isinstance(p, Slot) else p for p in pattern.parts]
            new = set(pairwise(["", *names, ""])) - self._covered
            self._covered |= new
            lists = {name[1:-1] for pair in new for name in pair if name.startswith("{")}
            sizes = (len(self._choices[name]) for name in lists - {FREE_WORDS})
            times = max(sizes, default=min(1, len(new)))
            yield from self._say([pattern], int(min(times, most)))

    def _once(self, pattern: Pattern) -> Words:
        words: Words = ()
        for place, part in enumerate(pattern.parts):
            if isinstance(part, str):
                words += (part,)
                continue
            turn = (pattern.phrase, part, pattern.parts[place - 1])
            if turn not in self._turns:
                self._turns[turn] = cycle(self._choices[part.choices])
            words += next(self._turns[turn])
            if part.repeats:
                words += self._some_more(self._choices[part.choices])
        return words

    def _some_more(self, choices: Sequence[Words]) -> Words:
        """The rest of a list, in which anything may follow anything."""
        more = self._chance.choices(choices, k=self._chance.randrange(LONGEST_LIST))
        if more and self._chance.random() < LISTS_WITH_AND:
            more.insert(-1, ("and",))
        return tuple(word for words in more for word in words)
