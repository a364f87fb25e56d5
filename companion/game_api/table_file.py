"""The part of a table file that all games share. Each game extends it with its own keys."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, StringConstraints, field_validator, model_validator

from companion.game_api.seats import COLOURS, LONGEST_NAME
from companion.phrases.words import words_of
from companion.prose import plain
from companion.userfile import Section

LONGEST_TEXT = 2000
MOST_LISTED = 100


def _tidy(text: str) -> str:
    """macOS writes an accent as a character of its own, which would make another name."""
    return plain(unicodedata.normalize("NFC", text))


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(_tidy)]
Filled = Annotated[Text, AfterValidator(_not_blank)]
Name = Annotated[
    str,
    StringConstraints(max_length=LONGEST_NAME),
    AfterValidator(_tidy),
    AfterValidator(_not_blank),
]


class Named(Section):
    """Anything that players may call by name."""

    name: Name
    sounds_like: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written

    @property
    def spoken(self) -> str:
        return self.sounds_like or self.name


class TableFile(Section):
    game: str
    title: Text = ""
    player: tuple[Named, ...] = ()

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
        return list(self.player)

    def secret_names(self) -> list[Named]:
        """Those of its `names` that the table must not hear before their time."""
        return []

    def summary(self) -> str:
        """What to say after its title, when it is loaded from the shelf."""
        return ""
