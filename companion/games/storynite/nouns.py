"""Creatures and items by number: a wolf, three wolves, twenty gold."""

from companion.game_api import nouns
from companion.game_api.free_text import MANY, in_number
from companion.game_api.names import written
from companion.phrases.words import without_the
from companion.prose import spell

MONEY = ("coin", "copper", "credit", "dollar", "gold", "money", "silver")


def plural(noun: str) -> str:
    return nouns.plural(noun) if written(noun) else in_number(noun, MANY)


def some(noun: str, count: int) -> str:
    """`a rope`, `one gold`, `no arrows`, `three arrows`."""
    noun = without_the(noun)
    if count != 1:
        return f"{spell(count) if count else 'no'} {plural(noun)}"
    if plural(noun) == noun or not written(noun):
        return f"one {noun}" if noun in nouns.UNCOUNTED else f"the {noun}"
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
