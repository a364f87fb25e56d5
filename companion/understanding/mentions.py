"""Finds the names, numbers and listed words in a sentence, before anything is made of them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from companion.command import Value
from companion.phrases.choices import NUMBERS
from companion.phrases.phrase_file import Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words, words_of
from companion.understanding.wordings import glossary_of, synonyms_in

PLAYER, NUMBER, DICE = "player", "number", "dice"  # lists
_OPENING_A_NUMBER = {words[0] for words in NUMBERS.values}
_ARTICLES = ("a", "an", "the")  # after these, a name is some other thing: "the red dragon"


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    choices: str  # the list that has it
    value: Value
    is_loose: bool = False  # as "her" is for a player, and "another" for a number

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    @property
    def is_firm(self) -> bool:
        """Plainly a player, a number or dice, which no meaning may pass over lightly."""
        return self.choices in (PLAYER, NUMBER, DICE) and not self.is_loose


def mentions_in(words: Words, book: Phrasebook) -> list[Mention]:
    """In order, and longest first. They may overlap, as "goblin two" and "two" do.

    The "another" of "another two" is no number.
    """
    index = _index(book)
    found = [mention for start in range(len(words)) for mention in index.at(words, start)]
    found += (m for name in (NUMBER, DICE) for m in _whole(words, book, name))
    numbers = {m.start for m in found if m.choices == NUMBER and not m.is_loose}
    found = [m for m in found if not (m.is_loose and m.choices == NUMBER and m.end in numbers)]
    return sorted(found, key=lambda mention: (mention.start, -mention.end))


@lru_cache(maxsize=32)
def lists_of_people(book: Phrasebook) -> frozenset[str]:
    """Those that have the players in them, or will once somebody is seated."""
    players = book.lists[PLAYER].values.items()
    having = (name for name, its in book.lists.items() if players & its.values.items())
    return frozenset({PLAYER, *having})


@lru_cache(maxsize=2048)
def slots_for_people(command: str, book: Phrasebook) -> list[Slot]:
    """With the doer's first."""
    openings = [pattern.parts[0] for pattern in book.patterns_for(command)]
    slots = (slot for found in book.slots_of(command).values() for slot in found)
    people = (slot for slot in slots if slot.choices in lists_of_people(book))
    return sorted(people, key=lambda slot: slot not in openings)


def _whole(words: Words, book: Phrasebook, name: str) -> Iterator[Mention]:
    """No part of "twenty one" or of "a d six plus two" is a mention of the same list."""
    choices, end = book.lists[name], 0
    for start, word in enumerate(words):
        may_begin = name == DICE or word in _OPENING_A_NUMBER or word.isdecimal()
        if start >= end and may_begin:
            for value, rest in islice(choices.starting(words[start:], typed=True), 1):
                yield Mention(start, end := len(words) - len(rest), name, value)


class _Index:
    """The choices of every other list that a phrase has, by their words."""

    def __init__(self, book: Phrasebook) -> None:
        used = dict.fromkeys(slot.choices for pattern in book.patterns for slot in pattern.slots)
        self._choices: dict[Words, list[tuple[str, Value, bool]]] = defaultdict(list)
        self._players = book.lists[PLAYER].values
        for name in (name for name in used if name not in (NUMBER, DICE)):
            for words, value in {**synonyms_in(book, name), **book.lists[name].values}.items():
                self._choices[words].append((name, value, False))
        glossary = glossary_of(book.source)
        people = sorted(lists_of_people(book).intersection(used))
        for lists, loose in ((people, glossary.pronouns), ([NUMBER], glossary.counts)):
            for meant, ways in loose.items():
                value = int(meant) if meant.isdecimal() else meant
                for words in map(words_of, ways.split(", ")):
                    self._choices[words] += [(name, value, True) for name in lists]
        self._longest: dict[str, int] = {}
        for words in sorted(self._choices, key=len):
            self._longest[words[0]] = len(words)

    def at(self, words: Words, start: int) -> Iterator[Mention]:
        longest = self._longest.get(words[start], 1)
        after_an_article = start > 0 and words[start - 1] in _ARTICLES
        for end in range(start + 1, min(len(words), start + longest) + 1):
            said = words[start:end]
            if said not in self._choices:
                said = (*said[:-1], said[-1].removesuffix("'s"))  # "Beth's" names Beth
            if not (after_an_article and said in self._players):
                yield from (Mention(start, end, *choice) for choice in self._choices.get(said, ()))


_index = lru_cache(maxsize=32)(_Index)
