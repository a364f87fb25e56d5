"""The part of a table file that all games share. Each game extends it with its own keys."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints, field_validator

from companion.phrases.words import words_of
from companion.prose import plain
from companion.seats import LONGEST_NAME
from companion.settings import MOST_PLAYERS
from companion.userfile import Section

LONGEST_TEXT = 2000


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(plain)]
Filled = Annotated[Text, AfterValidator(_not_blank)]
Name = Annotated[
    str,
    StringConstraints(max_length=LONGEST_NAME),
    AfterValidator(plain),
    AfterValidator(_not_blank),
]


class Named(Section):
    """Anything that players may call by name."""

    name: Name
    sounds_like: Text = ""

    @property
    def spoken(self) -> str:
        return self.sounds_like or self.name


class TableFile(Section):
    game: str
    player: tuple[Named, ...] = Field(default=(), max_length=MOST_PLAYERS)

    @field_validator("player")
    @classmethod
    def _distinct(cls, players: tuple[Named, ...]) -> tuple[Named, ...]:
        taken: set[object] = set()
        for player in players:
            names = {words_of(name) or name for name in (player.name, player.spoken)}
            if names & taken:
                raise ValueError(f"two players would answer to {player.spoken}")
            taken |= names
        return players

    def names(self) -> list[Named]:
        """Everything in the file that the recogniser will have to know."""
        return list(self.player)
