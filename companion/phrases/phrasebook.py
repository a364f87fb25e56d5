"""Matches words to commands.

hassil expands the templates but does not match them, as hearing needs more than its yes or no:
it must know whether a command could go on, many times a second.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, cast

from companion.command import WORDS, Command, Value
from companion.phrases.choices import FREE_WORDS, NUMBERS, Choices
from companion.phrases.phrase_file import Pattern, Phrase, Slot, patterns_of
from companion.phrases.words import Words

LONGEST_COMMAND = 130  # words; enough for both sides' faces at sixty dice a side

Slots = dict[str, Value]


@dataclass(frozen=True)
class Match:
    command: Command
    pattern: Pattern


@dataclass(slots=True)
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[Slot, "_Node"] = field(default_factory=dict)
    ends: Pattern | None = None
    meanings: set[object] = field(default_factory=set)  # of the patterns that pass through it

    def adds_to(self, before: "_Node") -> bool:
        """False for a word like the "that" of "undo that", which is not worth waiting for."""
        return not before.ends or self.meanings != {_meaning(before.ends)}


class _Index:
    """Some phrases' patterns, by their words and by their command. No list has a say in it."""

    def __init__(self, phrases: tuple[Phrase, ...]) -> None:
        self.patterns = tuple(pattern for phrase in phrases for pattern in patterns_of(phrase))
        self.root = _Node()
        self.by_command: dict[str, list[Pattern]] = defaultdict(list)
        self.slots: dict[str, dict[str, list[Slot]]] = defaultdict(dict)
        for pattern in self.patterns:
            self._add(pattern)
            self.by_command[pattern.phrase.command].append(pattern)
        for command, slot in {(p.phrase.command, s): p for p in self.patterns for s in p.slots}:
            self.slots[command].setdefault(slot.name, []).append(slot)
        self.needed = {
            command: frozenset.intersection(*(frozenset(s.name for s in p.slots) for p in each))
            for command, each in self.by_command.items()
        }

    def _add(self, pattern: Pattern) -> None:
        node, meaning = self.root, _meaning(pattern)
        for part in pattern.parts:
            ways: dict[Any, _Node] = node.slots if isinstance(part, Slot) else node.words
            node = ways.get(part) or ways.setdefault(part, _Node())
            node.meanings.add(meaning)
        node.ends = node.ends or pattern


_index_of = lru_cache(maxsize=64)(_Index)  # it is slow to make, and outlasts every new name


class Phrasebook:
    def __init__(
        self, phrases: Iterable[Phrase], lists: Mapping[str, Choices], source: Path | None = None
    ) -> None:
        self.phrases = tuple(phrases)
        self.lists = lists
        self.source = source  # the game's phrase file, beside which its wordings are kept
        self._index = _index_of(self.phrases)
        self.patterns, self._root = self._index.patterns, self._index.root

    def patterns_for(self, command: str) -> Sequence[Pattern]:
        return self._index.by_command.get(command, ())

    def topics_of(self, command: str) -> set[str]:
        return {pattern.phrase.topic for pattern in self.patterns_for(command)}

    def changes_the_game(self, command: str) -> bool:
        return any(not pattern.phrase.harmless for pattern in self.patterns_for(command))

    def slots_of(self, command: str) -> dict[str, list[Slot]]:
        """Each slot that any of a command's phrases has, with every list that fills it."""
        return self._index.slots.get(command, {})

    def needed_by(self, command: str) -> frozenset[str]:
        """The slots that every one of a command's phrases has."""
        return self._index.needed.get(command, frozenset())

    @cached_property
    def secret_lists(self) -> set[str]:
        slots = (slot for p in self.patterns if p.phrase.names_a_secret for slot in p.slots)
        return {slot.choices for slot in slots if self.lists[slot.choices] is not NUMBERS}

    def free_slot_of(self, command: str) -> str:
        """The slot that takes free words, if there is one."""
        slots = (slot for found in self.slots_of(command).values() for slot in found)
        return next((slot.name for slot in slots if slot.choices == FREE_WORDS), "")

    def slots_for_known_names(self, command: str) -> list[Slot]:
        """Where a name goes if it is in a list already, and so need not be free words."""
        kinds = {pattern.phrase.names_a_new for pattern in self.patterns_for(command)}
        return [s for found in self.slots_of(command).values() for s in found if s.choices in kinds]

    def match(self, words: Words, *, typed: bool = False) -> Match | None:
        """The command that these words are, all of them and nothing else."""
        if len(words) > LONGEST_COMMAND:
            return None
        for node, slots, rest in self._walk(self._root, words, {}, typed):
            if node.ends and not rest:
                phrase = node.ends.phrase
                return Match(Command(phrase.command, {**phrase.slots, **slots}), node.ends)
        return None

    def match_opening(self, words: Words) -> tuple[Match, int] | None:
        """The phrase that these words open with, if it ends in free words, and where they start."""
        found = None
        for node, slots, rest in self._walk(self._root, words[:LONGEST_COMMAND], {}, typed=False):
            for slot, after in node.slots.items():
                start = min(len(words), LONGEST_COMMAND) - len(rest)
                if (
                    slot.choices == FREE_WORDS
                    and rest
                    and after.ends
                    and (not found or start > found[1])
                ):
                    phrase = after.ends.phrase
                    given = Command(phrase.command, {**phrase.slots, **slots, slot.name: WORDS})
                    found = Match(given, after.ends), start
        return found

    def could_go_on(self, words: Words) -> bool:
        """Whether more words could make these a command, or a different one."""
        return any(
            (not rest and any(after.adds_to(node) for after in node.words.values()))
            or any(self._unfinished(slot, rest) for slot in node.slots)
            for node, _, rest in self._walk(self._root, words[:LONGEST_COMMAND], {}, typed=False)
        )

    def _walk(
        self, node: _Node, words: Words, slots: Slots, typed: bool
    ) -> Iterator[tuple[_Node, Slots, Words]]:
        """Every node that the words can reach, with the slots filled and the words left."""
        yield node, slots, words
        if words and words[0] in node.words:
            yield from self._walk(node.words[words[0]], words[1:], slots, typed)
        for slot, after in node.slots.items():
            for value, rest in self._fillings(slot, words, typed):
                yield from self._walk(after, rest, {**slots, slot.name: value}, typed)

    def _fillings(self, slot: Slot, words: Words, typed: bool) -> Iterator[tuple[Value, Words]]:
        choices = self.lists[slot.choices]
        if not slot.repeats:
            yield from choices.starting(words, typed)
            return
        run: list[Value] = []
        while found := next(choices.starting(words, typed), None):
            value, words = found
            run.append(value)
            yield cast(Value, tuple(run)), words
            words = _without_and(words)

    def _unfinished(self, slot: Slot, words: Words) -> bool:
        tails = [words]
        if slot.repeats:
            tails += [_without_and(rest) for _, rest in self._fillings(slot, words, typed=False)]
        return any(map(self.lists[slot.choices].could_go_on, tails))


def _meaning(pattern: Pattern) -> object:
    return pattern.phrase, len(pattern.slots)


def _without_and(words: Words) -> Words:
    return words[1:] if words[:1] == ("and",) else words
