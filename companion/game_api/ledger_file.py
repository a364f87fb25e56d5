"""The counters, clocks and random tables that a table file of any game may have."""

from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, model_validator

from companion.game_api.file_parts import Filled, Named, Text
from companion.userfile import Misplaced, Section
from rules.any_game.ledger import (
    LARGEST_COUNT,
    MOST_ENTRIES,
    MOST_SEGMENTS,
    Clock,
    Counter,
    Entry,
    RandomTable,
)
from rules.dice.limits import MOST_SIDES

Count = Annotated[StrictInt, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]


class CounterEntry(Named):
    start: Count = 0
    least: Count = 0
    most: Count = LARGEST_COUNT
    shared: bool = False
    fills: bool = False
    at_zero: Text = ""
    at_most: Text = ""

    @model_validator(mode="after")
    def _starts_within_its_limits(self) -> Self:
        if self.most <= self.least:
            raise Misplaced("most", f"it should be more than {self.least}")
        if not self.least <= self.start <= self.most:
            raise Misplaced("start", f"it should be from {self.least} to {self.most}")
        return self

    def counter(self, old: Counter | None) -> Counter:
        """What has been counted so far stands."""
        new = Counter(**self.model_dump())
        for owner, count in old.counts.items() if old and old.shared == new.shared else ():
            new = new.set_to(owner, count)
        return new


class ClockEntry(Named):
    segments: Annotated[StrictInt, Field(ge=1, le=MOST_SEGMENTS)]
    filled: Annotated[StrictInt, Field(ge=0)] = 0

    @model_validator(mode="after")
    def _is_not_overfilled(self) -> Self:
        if self.filled > self.segments:
            raise Misplaced("filled", f"it has only {self.segments} segments")
        return self

    def clock(self, old: Clock | None) -> Clock:
        """What has been ticked so far stands."""
        new = Clock(**self.model_dump())
        return replace(new, filled=0).ticked(old.filled) if old else new


class EntryOfTable(Section):
    say: Filled
    weight: Annotated[StrictInt, Field(ge=1)] = 1

    @model_validator(mode="before")
    @classmethod
    def _words_alone(cls, written: Any) -> Any:
        return {"say": written} if isinstance(written, str) else written


class TableEntry(Named):
    entries: tuple[EntryOfTable, ...]

    @model_validator(mode="after")
    def _fits_a_die(self) -> Self:
        if not 2 <= len(self.entries) <= MOST_ENTRIES:
            raise Misplaced("entries", f"there should be from 2 to {MOST_ENTRIES}")
        if self.table().sides > MOST_SIDES:
            raise Misplaced("entries", f"their weights add up to more than {MOST_SIDES}")
        return self

    def table(self) -> RandomTable:
        entries = tuple(Entry(entry.say, entry.weight) for entry in self.entries)
        return RandomTable(self.name, entries, self.sounds_like)
