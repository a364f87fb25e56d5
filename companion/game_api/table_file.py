"""The part of a table file that all games share. Each game extends it with its own keys."""

from typing import Annotated

from pydantic import AfterValidator, field_validator

from companion.game_api.file_parts import (
    LONGEST_TEXT,
    MOST_LISTED,
    Filled,
    Name,
    Named,
    Text,
    distinct,
)
from companion.game_api.ledger_file import ClockEntry, CounterEntry, TableEntry
from companion.game_api.seats import COLOURS
from companion.phrases.words import words_of
from companion.userfile import Section

__all__ = ["LONGEST_TEXT", "MOST_LISTED", "Filled", "Name", "Named", "TableFile", "Text"]


class TableFile(Section):
    game: str
    title: Text = ""
    player: tuple[Named, ...] = ()
    counter: Annotated[tuple[CounterEntry, ...], AfterValidator(distinct)] = ()
    clock: Annotated[tuple[ClockEntry, ...], AfterValidator(distinct)] = ()
    table: Annotated[tuple[TableEntry, ...], AfterValidator(distinct)] = ()

    @field_validator("player")
    @classmethod
    def _distinct(cls, players: tuple[Named, ...]) -> tuple[Named, ...]:
        if len(players) > len(COLOURS):
            raise ValueError(f"there are seats for {len(COLOURS)} players, not {len(players)}")
        taken: set[object] = set()
        for player in players:
            names = {words_of(name) or name for name in (player.name, player.spoken)}
            if names & taken:
                raise ValueError(f"two players would answer to {player.spoken}")
            taken |= names
        return players

    def names(self) -> list[Named]:
        """Everything in the file that the recogniser will have to know."""
        return [*self.player, *self.counter, *self.clock, *self.table]

    def secret_names(self) -> list[Named]:
        """Those of its `names` that the table must not hear before their time."""
        return []

    def summary(self) -> str:
        """What to say after its title, when it is loaded from the shelf."""
        return ""
