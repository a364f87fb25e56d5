"""What the store keeps."""

from dataclasses import dataclass, field

BOX = 0  # in place of a game's id, for the notes that belong to the box itself


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that happened. `changes` and `moments` are JSON."""

    kind: str
    label: str
    said: str
    changes: str
    moments: str


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    started: str  # by the wall clock, which a Pi often has wrong, so never sort by it
    entries: int


@dataclass(frozen=True)
class Title:
    """Which game this is. Row numbers are used again after a restore; the key never is."""

    key: str
    game: str
    started: str


@dataclass
class Pages:
    """A game's entries and notes, or some of them."""

    entries: list[Entry] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)

    def add(self, more: "Pages") -> None:
        self.entries += more.entries
        self.notes |= more.notes
