"""Small pieces of English that every game's replies need."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction

LARGEST_SPOKEN = 999
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def spell(number: int) -> str:
    if number < 0:
        return f"minus {spell(-number)}"
    if number < 20:
        return _SMALL[number]
    if number > LARGEST_SPOKEN:
        return str(number)
    if number < 100:
        head, rest, joint = _TENS[number // 10 - 2], number % 10, "-"
    else:
        head, rest, joint = f"{_SMALL[number // 100]} hundred", number % 100, " and "
    return f"{head}{joint}{spell(rest)}" if rest else head


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """With a capital and a full stop, unless the user's own text already ends in a stop."""
    return capital(text) if text.rstrip("\"'\u201d").endswith((*".?!",)) else f"{capital(text)}."


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    """`no dice`, `one die`, `two dice`."""
    noun = one if number == 1 else many or f"{one}s"
    return f"{spell(number) if number else 'no'} {noun}"


def spelt(faces: Iterable[int]) -> str:
    return ", ".join(map(spell, faces))


def percent(chance: Fraction | float) -> str:
    """To a tenth of a percent, and never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "under 0.1 percent"
    if 0.999 < chance < 1:
        return "over 99.9 percent"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + " percent"


def plain(text: str) -> str:
    """A user's text on one line, without control characters or the marks that enclose clips."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Co", "Cs") else c for c in text)
    return " ".join("".join(visible).split())
