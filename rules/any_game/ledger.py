"""The numbers and lists that a table keeps beside its game's own rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TypeVar

from rules.any_game.outcomes import NamedRoll
from rules.players import Player

THE_TABLE = "(table)"  # in place of a player, for a count that they all share

MOST_OF_A_KIND = 40  # of counters, and likewise of clocks, tables, rolls and stats
LARGEST_COUNT = 9999
MOST_SEGMENTS = 40
MOST_ENTRIES = 100  # in a random table


@dataclass(frozen=True)
class Counter:
    name: str
    sounds_like: str = ""
    shared: bool | None = None  # the table has one, and not each player; None until it is used
    start: int = 0
    least: int = 0
    most: int = LARGEST_COUNT
    fills: bool = False  # spending it raises it
    at_zero: str = ""
    at_most: str = ""
    counts: dict[Player, int] = field(default_factory=dict)

    def of(self, owner: Player) -> int:
        return self.counts.get(owner, self.start)

    def set_to(self, owner: Player, count: int) -> "Counter":
        """Or as near to it as its limits allow."""
        counts = {**self.counts, owner: max(self.least, min(count, self.most))}
        return replace(self, shared=owner == THE_TABLE, counts=counts)


@dataclass(frozen=True)
class Clock:
    name: str
    segments: int
    filled: int = 0
    sounds_like: str = ""

    def ticked(self, segments: int) -> "Clock":
        return replace(self, filled=max(0, min(self.filled + segments, self.segments)))


@dataclass(frozen=True)
class Entry:
    say: str
    weight: int = 1  # how many of the die's faces give it


@dataclass(frozen=True)
class RandomTable:
    name: str
    entries: tuple[Entry, ...]
    sounds_like: str = ""

    @property
    def sides(self) -> int:
        return sum(entry.weight for entry in self.entries)

    def at(self, face: int) -> str:
        return [entry.say for entry in self.entries for _ in range(entry.weight)][face - 1]


@dataclass(frozen=True)
class Ledger:
    counters: tuple[Counter, ...] = ()
    clocks: tuple[Clock, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    rolls: tuple[NamedRoll, ...] = ()
    whose_turn: Player | None = None  # once turns have begun
    asks_first: bool = True  # before a new counter, since the game's own numbers may be meant


Kept = TypeVar("Kept", Counter, Clock, RandomTable, NamedRoll)


def named(things: Iterable[Kept], name: str) -> Kept | None:
    return next((thing for thing in things if thing.name == name), None)


def with_each(things: Iterable[Kept], new: Iterable[Kept]) -> tuple[Kept, ...]:
    """Each takes the place of the one with its name and owner, or else comes last."""
    kept = {(thing.name, getattr(thing, "owner", None)): thing for thing in chain(things, new)}
    return tuple(kept.values())
