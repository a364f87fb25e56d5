"""What the store keeps."""

import uuid
from dataclasses import dataclass, field

from companion.store.clock import trusted_now

BOX = 0  # in place of a game's id, for the notes that belong to the box itself


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that happened. `changes`, `moments` and any `commands` are JSON."""

    kind: str
    label: str
    said: str
    changes: str
    moments: str
    commands: str = ""  # what brought it about, so that it can be corrected


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    started: str  # empty if the clock could not be trusted, so never sort by it
    entries: int
    key: str  # unlike `id`, no other game on any box has it


@dataclass(frozen=True)
class Title:
    """Which game this is. Row numbers are used again after a restore; the key never is."""

    key: str
    game: str
    started: str

    @classmethod
    def new(cls, game: str) -> "Title":
        return cls(uuid.uuid4().hex, game, trusted_now())


@dataclass
class Pages:
    """A game's entries and notes, or some of them."""

    entries: list[Entry] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    after: int = 0  # how many of the game's entries come before these

    def add(self, more: "Pages") -> None:
        self.entries += more.entries
        self.notes |= more.notes

    def copy(self) -> "Pages":
        return Pages(list(self.entries), dict(self.notes), self.after)

    def beyond(self, earlier: "Pages") -> "Pages | None":
        """What would bring an earlier copy up to date, or None if it is no such thing."""
        shared = len(earlier.entries)
        if self.entries[:shared] != earlier.entries:
            return None
        return Pages(self.entries[shared:], dict(self.notes), after=shared)
