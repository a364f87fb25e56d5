"""One clause with its words' parts: what fills each slot, and what is left unexplained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import NamedTuple, cast

import numpy as np

from companion.command import ME, UNSAID, WORDS, Value
from companion.phrases.choices import FREE_WORDS, NUMBERS
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.mentions import (
    NUMBER,
    PLAYER,
    Mention,
    lists_of_people,
    slots_for_people,
)
from companion.understanding.tagger import (
    EXCEPTED,
    HALVES,
    INCIDENTAL,
    PLAIN,
    REPLACED,
    UNEXPLAINED,
    Array,
    tagger,
)
from companion.understanding.wordings import ANSWER, Intent, glossary_of

# At these chances a word is unexplained, or is one more free word, though another part be likelier.
SUSPECT, WORTH_KEEPING = 0.3, 0.1
LEFT_OUT = 0.2  # how much less often a part is left out than said
AMOUNT, COUNT = "amount", "count"  # the slots that "half" is about, and that "a" may fill


class Run(NamedTuple):
    """Free words, or a name in their place that the game knows already."""

    words: Words
    slot: str
    value: Value = WORDS
    counted: Value | None = None  # by the words before it, as in "a rope and five gold"


@dataclass
class Clause:
    intent: Intent
    places: range
    chance: float
    goes_on: bool = False  # with the doer of the clause before
    slots: dict[str, list[Value]] = field(default_factory=lambda: defaultdict(list))
    runs: list[Run] = field(default_factory=list)
    excepted: list[Value] = field(default_factory=list)
    unexplained: set[int] = field(default_factory=set)
    is_crowded: bool = False  # with more values than its command has room for


def fill(
    clause: Clause, words: Words, mentions: Sequence[Mention], chances: Array, book: Phrasebook
) -> None:
    """`chances` has a row for each of the clause's words, and a column for each part."""
    _Filling(clause, words, mentions, chances, book).account_for_every_word()


class _Filling:
    def __init__(
        self,
        clause: Clause,
        words: Words,
        mentions: Sequence[Mention],
        chances: Array,
        book: Phrasebook,
    ) -> None:
        self._clause, self._words, self._book = clause, words, book
        first, last = clause.places.start, clause.places.stop
        self._mentions = [m for m in mentions if first <= m.start and m.end <= last]
        self._firm = {at for m in self._mentions if m.is_firm for at in m.places}
        units = {m.end for m in self._mentions if m.is_firm and m.choices == NUMBER}
        self._weighty = {at for at in self._firm | units if not self._is_an_article(at)}
        self._glossary = glossary_of(book.source)
        self._chances = dict(zip(clause.places, chances, strict=True))
        self._parts = {at: _likeliest(row) for at, row in self._chances.items()}
        self._close_up_free_words(book.free_slot_of(clause.intent.command))

    def account_for_every_word(self) -> None:
        clause, at, halves = self._clause, self._clause.places.start, []
        while at < clause.places.stop:
            part, end = self._parts[at], at + 1
            if part == UNEXPLAINED:
                clause.unexplained.add(at)
            elif part == HALVES:
                halves.append(at)
            elif part == EXCEPTED or not part.startswith("("):
                end = self._take(part, at)
            elif part == PLAIN and self._is_a_stray_number(at):
                clause.unexplained.add(at)
            elif at in self._weighty:
                clause.chance *= 1 - self._doubt(at)
            at = end
        self._look_again_for_what_it_needs()
        self._look_again_for_a_stranger()
        amounts = clause.slots.get(AMOUNT, [])
        if halves and len(amounts) == 1 and isinstance(amounts[0], int):
            amounts[0] //= 2
        else:
            clause.unexplained.update(halves)

    def _look_again_for_what_it_needs(self) -> None:
        """People seldom leave out a part that every phrase has, so a doubtful word may be it."""
        clause, name = self._clause, self._clause.intent.command
        for slot in self._book.needed_by(name).difference(clause.slots, dict(clause.intent.fixed)):
            lists = [found.choices for found in self._book.slots_of(name)[slot]]
            spare = (m for m in self._mentions if self._parts[m.start] == PLAIN)
            chances = {m: self._chance(m.start, slot) for m in spare if m.choices in lists}
            best = max(chances, key=chances.__getitem__, default=None)
            if best and (chance := chances[best]) >= WORTH_KEEPING:
                clause.slots[slot].append(best.value)
                clause.chance *= chance / (chance + LEFT_OUT * (1 - chance))

    def _look_again_for_a_stranger(self) -> None:
        """With nobody named it is the speaker's, so a word that may be a name makes it ask who."""
        clause = self._clause
        people = [slot.name for slot in slots_for_people(clause.intent.command, self._book)]
        if people and not any(map(clause.slots.get, people)) and not clause.goes_on:
            listed = {at for mention in self._mentions for at in mention.places}
            unlisted = (at for at in clause.places if at not in listed and self._parts[at] == PLAIN)
            if any(self._chance(at, people[0]) >= WORTH_KEEPING for at in unlisted):
                clause.slots[people[0]].append(UNSAID)

    def _close_up_free_words(self, slot: str) -> None:
        """Losing a word is worse than keeping one too many. An "and" or a count parts two names."""
        free = [at for at, part in self._parts.items() if part == slot]
        if not free:
            return
        intent = self._clause.intent
        is_a_sentence = self._glossary.takes_a_sentence(intent.command, intent.fixed)
        for before, after in pairwise(free):
            between = range(before + 1, after)
            parts_them = any(self._words[at] == "and" or self._parts[at] == COUNT for at in between)
            if is_a_sentence or not parts_them:
                self._parts |= dict.fromkeys(range(before, after), slot)
        places = self._clause.places
        edges = (range(free[0] - 1, places.start - 1, -1), range(free[-1] + 1, places.stop))
        for edge in edges:
            kept = takewhile(lambda at: self._chance(at, slot) >= WORTH_KEEPING, edge)
            self._parts |= dict.fromkeys(kept, slot)

    def _take(self, part: str, start: int) -> int:
        """Fill a slot from the words that begin here, and give the place after them."""
        clause = self._clause
        slots = self._book.slots_of(clause.intent.command).get(part, ())
        lists = [PLAYER] if part == EXCEPTED else [slot.choices for slot in slots]
        later = (at for at in clause.places if at > start and self._parts[at] != part)
        run = range(start, next(later, clause.places.stop))
        if FREE_WORDS in lists or part == clause.intent.command == ANSWER:
            counts = clause.slots.pop(COUNT) if len(clause.slots.get(COUNT, ())) == 1 else [None]
            clause.runs.append(self._free_words(run, part)._replace(counted=counts[0]))
            return run.stop
        values = clause.excepted if part == EXCEPTED else clause.slots[part]
        fitting = (m for m in self._mentions if m.choices in lists and start in m.places)
        if mention := max(fitting, key=lambda m: self._agreement(m, part), default=None):
            values.append(mention.value)
            if mention.value != ME and not self._is_an_article(mention.end - 1):  # as if unsaid
                clause.chance *= max(self._chance(at, part) for at in mention.places)
            return mention.end
        if any(m.choices in lists and m.start in run for m in self._mentions):
            clause.unexplained.update({start} & self._firm)  # otherwise as "the" is to a name
        elif slot := self._slot_for_a_stranger(part, lists, start):
            clause.slots[slot].append(UNSAID)  # so it asks who, or which
            return run.stop
        else:
            clause.unexplained.add(start)
            clause.is_crowded |= not lists
        return start + 1

    def _slot_for_a_stranger(self, part: str, lists: Sequence[str], start: int) -> str | None:
        """A name that it does not know may be one of the table's, and first, a player's."""
        if part == EXCEPTED:
            return None
        if lists_of_people(self._book).intersection(lists):
            return part
        if start > 0 or not any(map(self._glossary.gains_names, lists)):
            return None
        return next(
            (s.name for s in slots_for_people(self._clause.intent.command, self._book)), part
        )

    def _free_words(self, run: range, part: str) -> Run:
        """Unless they are a name that it knows: "rope" is an item, and "glass eye" is new."""
        words = self._words[run.start : run.stop]
        for slot in self._book.slots_for_known_names(self._clause.intent.command):
            for m in (m for m in self._mentions if (m.places, m.choices) == (run, slot.choices)):
                return Run(words, slot.name, cast(Value, (m.value,)) if slot.repeats else m.value)
        return Run(words, part)

    def _agreement(self, mention: Mention, part: str) -> tuple[float, bool]:
        return sum(self._chance(at, part) - 0.5 for at in mention.places), not mention.is_loose

    def _is_a_stray_number(self, at: int) -> bool:
        """Unlike that of "that one", "the second side" or "clever, plus two"."""
        intent, here = self._clause.intent, [m for m in self._mentions if at in m.places]
        if any(m.choices != NUMBER and len(m.places) > 1 for m in here):
            return False
        numbers = {m.value for m in here if m.is_firm and m.choices == NUMBER} - {1}
        is_stray = bool(numbers) and not numbers <= _implied(intent, self._book)
        return is_stray and self._book.changes_the_game(intent.command)

    def _is_an_article(self, at: int) -> bool:
        return self._words[at : at + 1] in (("a",), ("an",))

    def _doubt(self, at: int) -> float:
        """That a name, a number or its unit, which was passed over, matters after all."""
        return 1 - sum(self._chance(at, part) for part in (PLAIN, REPLACED, INCIDENTAL))

    def _chance(self, at: int, part: str) -> float:
        parts = tagger().parts
        return float(self._chances[at][parts.index(part)]) if part in parts else 0.0


def _implied(intent: Intent, book: Phrasebook) -> set[Value]:
    """The numbers that are a command's fixed slots, or are among the words for them."""
    found: set[Value] = {abs(value) for _, value in intent.fixed if isinstance(value, int)}
    for name, value in intent.fixed:
        for slot in book.slots_of(intent.command).get(name, ()):
            ways = (words for words, its in book.lists[slot.choices].values.items() if its == value)
            found.update(NUMBERS.values.get((word,), 1) for words in ways for word in words)
    return found


def _likeliest(chances: Array) -> str:
    parts = tagger().parts
    is_suspect = chances[parts.index(UNEXPLAINED)] >= SUSPECT
    return UNEXPLAINED if is_suspect else parts[np.argmax(chances)]
