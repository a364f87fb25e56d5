"""What a sentence may mean, and how likely each meaning is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from itertools import groupby, pairwise
from math import prod

import numpy as np

from companion.command import ME, UNSAID, Command, is_open
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.answers import answer_in, answers_among
from companion.understanding.clauses import Clause, fill
from companion.understanding.commands import commands_in
from companion.understanding.features import features_of
from companion.understanding.mentions import mentions_in
from companion.understanding.tagger import BEGINS, ECHOES, WITHIN, Array, Mask, tagger
from companion.understanding.wordings import (
    ANSWER,
    NO_COMMAND,
    TALK,
    WITHDRAWN,
    Intent,
    game_of,
    is_in_the_game,
)

LONGEST = 60  # words, not counting free words that run on to the end
MOST_CLAUSES = 6
CONSIDERED = 4  # ways to divide a sentence, and headings for each clause
UNLIKELY = 0.03
AN_ECHO = 0.2  # the chance that one needs; a clause that has its own verb gets next to none
AN_INTRODUCTION = 200  # how much likelier one is than the lessons make it seem
FAR_FETCHED = 0.1  # how much less a reading counts if a clause of it is crowded

_INTRODUCTION = re.compile(r"(i'm|i am)( \S+){1,2}")

Heading = tuple[int, float]  # its number, and its chance


@dataclass(frozen=True)
class Meaning:
    commands: tuple[Command, ...]  # in order; or one that is named for a heading in NO_COMMAND
    chance: float
    free_words: tuple[Words, ...] = ()  # a run for each command that takes them
    unexplained: tuple[Words, ...] = ()  # the runs of words that it does not account for

    @property
    def name(self) -> str:
        return self.commands[0].name

    @property
    def is_command(self) -> bool:
        return self.name not in NO_COMMAND

    @property
    def is_whole(self) -> bool:
        """A command that has all its parts, and accounts for every word."""
        lacks_a_part = any(is_open(command, (UNSAID,)) for command in self.commands)
        return self.is_command and not (lacks_a_part or self.unexplained)


def merged(meanings: Iterable[Meaning]) -> list[Meaning]:
    """Likeliest first, with the chances of equal ones added up. A "my" may go without saying."""
    found: dict[str, Meaning] = {}
    for meaning in sorted(meanings, key=lambda meaning: -meaning.chance):
        said = [
            (c.name, sorted(s for s in c.slots.items() if s[1] != ME)) for c in meaning.commands
        ]
        key = repr((said, bool(meaning.unexplained)))
        first = found.setdefault(key, replace(meaning, chance=0.0))
        found[key] = replace(first, chance=first.chance + meaning.chance)
    return sorted(found.values(), key=lambda meaning: -meaning.chance)


@lru_cache(maxsize=64)
def meanings_of(words: Words, book: Phrasebook, answers: Phrasebook | None) -> list[Meaning]:
    """Likeliest first, and never none. `answers` are those to the question that is open."""
    found = merged(_Sentence(words, book, answers).meanings()) if words else []
    return found or [Meaning((Command(TALK),), 0.0)]


def warm_up(book: Phrasebook) -> None:
    """The first sentence takes ten times as long as the next, as it loads the tagger."""
    _Sentence(("hello",), book, None).meanings()


class _Sentence:
    def __init__(self, words: Words, book: Phrasebook, answers: Phrasebook | None) -> None:
        self._words, self._beyond = words[:LONGEST], words[LONGEST:]
        self._book, self._answers = book, answers
        self._mentions = mentions_in(self._words, book)
        seen = [*self._mentions, *answers_among(self._words, answers)]
        self._read = tagger().read(features_of(self._words, seen), game_of(book.source))
        self._joints = tagger().joints(self._read)

    def meanings(self) -> list[Meaning]:
        """A way to divide it counts for less if it leaves a clause that makes little sense."""
        ways = []
        for starts, share in _divisions(self._joints):
            spans = [range(*span) for span in pairwise([*starts, len(self._words)])]
            headings = self._headings(spans)
            ways.append((spans, headings, share * prod(chance for _, chance in headings[0])))
        found, whole = [], 1.0
        for spans, headings, odds in ways:
            share = odds / sum(others for *_, others in ways)
            for chosen in headings:
                clauses = [self._clause(*each) for each in zip(spans, chosen, strict=True)]
                if meaning := self._meaning(clauses):
                    weight = FAR_FETCHED if any(clause.is_crowded for clause in clauses) else 1
                    whole -= meaning.chance * share * (1 - weight)
                    found.append(replace(meaning, chance=meaning.chance * share * weight))
        return [replace(meaning, chance=meaning.chance / whole) for meaning in found]

    def _headings(self, spans: Sequence[range]) -> list[list[Heading]]:
        """The likeliest ways to give each clause a heading."""
        ways: list[list[Heading]] = [[]]
        for span in spans:
            longer = ([*way, each] for way in ways for each in self._headings_after(way, span))
            ways = nlargest(CONSIDERED, longer, key=lambda way: prod(p for _, p in way))
        return ways

    def _headings_after(self, earlier: Sequence[Heading], span: range) -> list[Heading]:
        if earlier and self._chance_of(ECHOES, span) >= AN_ECHO:
            return [(earlier[-1][0], 1.0)]
        after = tagger().headings[earlier[-1][0]] if earlier else ""
        clause, possible = slice(span.start, span.stop), _possible_headings(self._book)
        chances = tagger().chances_of_headings(self._read, clause, after, possible)
        if not earlier and _INTRODUCTION.fullmatch(" ".join(self._words)):
            chances = self._favouring_a_name(chances)
        best, *others = np.argsort(-chances)[:CONSIDERED]
        likely = (best, *(other for other in others if chances[other] >= UNLIKELY))
        return [(int(heading), float(chances[heading])) for heading in likely]

    def _favouring_a_name(self, chances: Array) -> Array:
        """The tagger can tell "I'm Noor" from "I'm hungry", but has had far more of the latter."""
        heading, favoured = tagger().headings.index("take_name"), chances.copy()
        last = tagger().chances_of_parts(self._read, slice(None), heading)[-1]
        favoured[heading] *= 1 + AN_INTRODUCTION * last[tagger().parts.index("note")]
        favoured /= favoured.sum()
        return favoured

    def _chance_of(self, joint: int, span: range) -> float:
        """Given that a clause begins there."""
        chances = self._joints[span.start]
        return float(chances[joint] / chances[BEGINS:].sum())

    def _clause(self, span: range, chosen: Heading) -> Clause:
        heading, chance = chosen
        intent = Intent.headed(tagger().headings[heading])
        clause = Clause(intent, span, chance, goes_on=self._chance_of(BEGINS, span) < 0.5)
        if intent.command == ANSWER or self._has(intent):
            parts = tagger().chances_of_parts(self._read, slice(span.start, span.stop), heading)
            fill(clause, self._words, self._mentions, parts, self._book)
        return clause

    def _has(self, intent: Intent) -> bool:
        return is_in_the_game(intent, self._book)

    def _meaning(self, clauses: Sequence[Clause]) -> Meaning | None:
        chance = prod(clause.chance for clause in clauses)
        requests = [clause for clause in clauses if self._has(clause.intent)]
        if not requests or clauses[-1].intent.command == WITHDRAWN:
            given = answer_in(clauses[-1], self._answers)
            if not given and clauses[-1].intent.command == ANSWER:
                return None  # to no question that is open
            return Meaning((given or Command(clauses[-1].intent.command),), chance)
        found = list(commands_in(requests, self._mentions, self._book))
        commands, runs = zip(*(f for at, f in enumerate(found) if f not in found[:at]), strict=True)
        unexplained = {
            at for c in clauses for at in (c.unexplained if self._has(c.intent) else c.places)
        }
        if self._beyond:
            if not runs[-1] or self._words[-len(runs[-1]) :] != runs[-1]:
                return None
            runs = (*runs[:-1], runs[-1] + self._beyond)
        return Meaning(commands, chance, tuple(filter(None, runs)), self._runs(unexplained))

    def _runs(self, places: set[int]) -> tuple[Words, ...]:
        """These are read out, so a secret name that may only have been misheard is left unsaid."""
        words = list(self._words)
        for mention in (m for m in self._mentions if m.choices in self._book.secret_lists):
            words[mention.start : mention.end] = ["a name", *[""] * (len(mention.places) - 1)]
        runs = groupby(enumerate(words), key=lambda word: word[0] in places)
        return tuple(tuple(word for _, word in run if word) for is_in, run in runs if is_in)


@lru_cache(maxsize=8)
def _possible_headings(book: Phrasebook) -> Mask:
    """Not another game's. The tagger has learnt to call such requests unknown."""
    in_any = (*NO_COMMAND, ANSWER, WITHDRAWN)
    intents = map(Intent.headed, tagger().headings)
    return np.array([i.command in in_any or is_in_the_game(i, book) for i in intents])


def _divisions(joints: Array) -> list[tuple[list[int], float]]:
    """The likeliest sets of places for clauses to begin, each with its chance."""
    ways = [([0], 1.0)]
    for at, within in enumerate(joints[:, WITHIN].tolist()):
        if at and within < 1 - UNLIKELY:
            cut = [([*starts, at], chance * (1 - within)) for starts, chance in ways]
            ways = [*((starts, chance * within) for starts, chance in ways), *cut]
            ways = sorted(ways, key=lambda way: -way[1])[:CONSIDERED]
    return [way for way in ways if len(way[0]) <= MOST_CLAUSES and way[1] >= UNLIKELY]
