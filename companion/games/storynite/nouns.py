"""Creatures and items by number: a wolf, three wolves, twenty gold."""

import re

from companion.game_api.names import written
from companion.phrases.words import without_the
from companion.prose import spell

# These are the same for one and for many, and take no "a".
_UNCOUNTED = frozenset(
    "ale ammunition armor bait bread chalk cheese copper firewood food fuel gold ink meat medicine "
    "money oil poison silver soap treasure water wine".split()
)
_IRREGULAR = {
    "cyclops": "cyclops",
    "fish": "fish",
    "goose": "geese",
    "staff": "staffs",
    "undead": "undead",
}
_ENDINGS = (
    (r"(?<!hu)(?<!sha)(?<!talis)man$", "men"),
    (r"(?<=l)f$|(?<=ie|ar)f$|(?<=i)fe$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=ss|ch|sh|us)$|(?<=x)$", "es"),
    (r"(?<!s)$", "s"),
)


def plural(noun: str) -> str:
    """The first word of `potion of healing`, and otherwise the last, is the one that changes."""
    head, of, rest = noun.partition(" of ")
    *before, word = head.split(" ")
    if word in _UNCOUNTED or not written(noun):
        return noun
    changed = (re.sub(end, new, word) for end, new in _ENDINGS if re.search(end, word))
    return " ".join([*before, _IRREGULAR.get(word) or next(changed, word)]) + of + rest


def some(noun: str, count: int) -> str:
    """`a rope`, `one gold`, `no arrows`, `three arrows`."""
    noun = without_the(noun)
    if count != 1:
        return f"{spell(count) if count else 'no'} {plural(noun)}"
    if plural(noun) == noun:
        return f"one {noun}" if noun in _UNCOUNTED else f"the {noun}"
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
