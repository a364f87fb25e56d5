"""How long a game has been played. A Pi has no clock, so the seconds are counted as they pass."""

LONGEST_LULL = 3 * 3600  # seconds; a box that says nothing for longer was left on, not played


class TimePlayed:
    def __init__(self, note: str = "") -> None:
        self._earlier = 60.0 * int(note) if note.isdecimal() else 0.0
        self._sitting = self._lull = 0.0
        self._now: float | None = None

    @property
    def this_sitting(self) -> int:
        """In minutes, as `in_all` is."""
        return int(self._sitting + self._lull) // 60 if self._lull <= LONGEST_LULL else 0

    @property
    def in_all(self) -> int:
        lull = self._lull if self._lull <= LONGEST_LULL else 0
        return int(self._earlier + self._sitting + lull) // 60

    def tick(self, now: float, playing: bool) -> None:
        if playing and self._now is not None:
            self._lull += now - self._now
        self._now = now

    def end_lull(self) -> None:
        if self._lull <= LONGEST_LULL:
            self._sitting += self._lull
        else:
            self._earlier, self._sitting = self._earlier + self._sitting, 0.0
        self._lull = 0.0

    def as_note(self) -> str:
        return str(self.in_all or "")
