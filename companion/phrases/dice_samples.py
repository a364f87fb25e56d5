"""Dice as they are usually asked for, with every number in every place, for a grammar to expect."""

from random import Random

from companion.phrases.dice_grammar import plural
from companion.phrases.words import Words, words_of
from companion.prose import spell

_COUNTS = (*range(2, 13), *range(2, 9), 2, 2, 3, 4)
_SIDES = (4, 6, 8, 10, 12, 20) * 4 + (6,) * 8 + (3, 100)
_BONUSES = (*range(1, 16), *range(1, 10), *range(1, 7))

# In these, {n} is a count, {d} a kind of die, {b} a bonus, {f} a face, {t} a target, {p} a percent.
_DICE = ("{n} {d}",) * 9 + ("a {d}", "a {d}", "{d}", "one {d}")
_D20 = ("a d twenty", "a d twenty", "d twenty", "d twenty", "one d twenty")
_BONUS = ("",) * 5 + ("plus {b}",) * 6 + ("minus {b}", "and add {b}")
_AFTER_DICE = ("",) * 16 + (
    "plus {n} {d}",
    "plus a {d}",
    "and a {d}",
    "keep the highest",
    "drop the lowest",
    "count {f} or better",
    "times {b}",
    "exploding",
)
_AFTER_A_D20 = ("",) * 6 + (
    "with advantage",
    "with disadvantage",
    "against {t}",
    "versus {t}",
    "d c {t}",
)
_PERCENTILE = ("percentile", "percentile under {p}", "a d hundred under {p}")


def usual_dice(random: Random) -> Words:
    shapes = (
        (_DICE, _AFTER_DICE, _BONUS),
        (_D20, _BONUS, _AFTER_A_D20),
        (_D20, _AFTER_A_D20[:-3], _BONUS),
        (_PERCENTILE,),
    )
    (shape,) = random.choices(shapes, weights=(12, 5, 2, 2))
    return tuple(word for part in shape for word in _filled(random.choice(part), random))


def _filled(part: str, random: Random) -> Words:
    numbers = {
        "n": random.choice(_COUNTS),
        "b": random.choice(_BONUSES),
        "t": random.randint(5, 25),
        "p": random.randrange(10, 100, random.choice((1, 5, 5))),
    }
    said = {name: spell(number) for name, number in numbers.items()}
    die, face = f"d {spell(random.choice(_SIDES))}", plural(random.randint(3, 9))
    return words_of(part.format(d=die, f=face, **said))
