"""The texts and names that table files are made of."""

import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, StringConstraints, model_validator

from companion.game_api.seats import LONGEST_NAME
from companion.phrases.words import without_the, words_of
from companion.prose import plain
from companion.userfile import Misplaced, Section
from rules.any_game.ledger import MOST_OF_A_KIND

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


N = TypeVar("N", bound=Named)


def distinct(things: tuple[N, ...]) -> tuple[N, ...]:
    """For counters, clocks and the like, which are only ever called by name."""
    if len(things) > MOST_OF_A_KIND:
        raise ValueError(f"there can be {MOST_OF_A_KIND} at most, not {len(things)}")
    taken: set[object] = set()
    for at, thing in enumerate(things):
        names = {words_of(without_the(name)) for name in (thing.name, thing.spoken)}
        if not words_of(thing.spoken):
            raise Misplaced([at, "name"], "it has no word that could be said")
        if names & taken:
            raise Misplaced([at, "name"], f"two of them would answer to {thing.spoken}")
        taken |= names
    return things
