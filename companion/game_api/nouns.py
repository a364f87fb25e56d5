"""English nouns, for one and for many."""

import re
from functools import lru_cache

# These are the same for one and for many, and take no "a".
UNCOUNTED = frozenset(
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


@lru_cache(maxsize=4096)
def plural(noun: str) -> str:
    """The first word of `potion of healing`, and otherwise the last, is the one that changes."""
    head, of, rest = noun.partition(" of ")
    *before, word = head.split(" ")
    if word in UNCOUNTED:
        return noun
    changed = (re.sub(end, new, word) for end, new in _ENDINGS if re.search(end, word))
    return " ".join([*before, _IRREGULAR.get(word) or next(changed, word)]) + of + rest


@lru_cache(maxsize=4096)
def singular(noun: str) -> str:
    """A guess, for a noun that is in no list."""
    head, of, rest = noun.partition(" of ")
    guesses = (head[:-3] + "y", head[:-3] + "f", head[:-3] + "man", head[:-1], head[:-2])
    fitting = [guess for guess in guesses if guess and plural(guess) == head != guess]
    if head.endswith(("sses", "ches", "shes", "xes")):
        fitting.reverse()
    return next(iter(fitting), head) + of + rest
