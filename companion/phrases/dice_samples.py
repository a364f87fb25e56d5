"""Dice as they are usually asked for, with every number in every place, for a grammar to expect."""

from random import Random

from companion.phrases.dice_grammar import plural
from companion.phrases.words import Words, words_of
from companion.prose import spell


def _spelt(*numbers: int) -> list[str]:
    return [" ".join(words_of(spell(number))) for number in numbers]


# A count, a kind of die, a bonus, a face, a target and a percentage.
_BLANKS = {
    "{n}": _spelt(*range(2, 13), *range(2, 9), 2, 2, 3, 4),
    "{d}": [f"d {sides}" for sides in _spelt(*(4, 6, 8, 10, 12, 20) * 4, *(6,) * 8, 3, 100)],
    "{b}": _spelt(*range(1, 16), *range(1, 10), *range(1, 7)),
    "{f}": list(map(plural, range(3, 11))),
    "{t}": _spelt(*range(5, 26)),
    "{p}": _spelt(*range(10, 100), *[*range(10, 100, 5)] * 10),
}
_DICE = ("{n} {d}",) * 9 + ("a {d}", "a {d}", "{d}", "one {d}")
_POOL = ("{n} {d}",) * 3 + ("{n} dice",)
_D20 = ("a d twenty", "a d twenty", "d twenty", "d twenty", "one d twenty")
_BONUS = ("",) * 5 + ("plus {b}",) * 6 + ("minus {b}", "and add {b}")
_MORE_DICE = ("",) * 12 + ("plus {n} {d}", "plus a {d}", "and a {d}", "and {n} {d}")
_AND = ("", "", "and")
# Vosk has no "reroll".
_CHANGE = """
    keep the highest, keep the lowest, take the higher, take the best {b}, keep the worse one,
    drop the lowest, drop lowest, count {f} or better, count {f} or higher, count the {f},
    hits on {f}, {f} and up are successes, how many are {b} or more, exploding, {f} explode,
    re roll ones, re rolling ones, re roll any ones, re rolling ones and twos, times {b},
    double it, halve it, half damage, {n} times, twice
"""
_ADVANTAGE = ("", "with advantage", "with disadvantage")
_TARGET = ("",) * 6 + ("against {t}", "versus {t}", "d c {t}", "i need a {t} or better")
_PERCENTILE = ("percentile", "percentile under {p}", "a d hundred under {p}")
_FATE = ("four fate dice", "fate dice", "fudge dice")
_RANGE = ("a number between one and {t}", "a random number from {b} to {p}")

# Each has the choices for its parts, and how common it is.
_SHAPES = {
    (_DICE, _MORE_DICE, _BONUS): 16,
    (_POOL, _AND, tuple(_CHANGE.split(","))): 10,
    (_D20, _BONUS, _TARGET): 6,
    (_D20, _BONUS, _ADVANTAGE): 2,
    (_D20, _ADVANTAGE, _BONUS): 3,
    (_PERCENTILE,): 3,
    (_FATE, _BONUS): 1,
    (_RANGE,): 1,
}


def usual_dice(random: Random) -> Words:
    (shape,) = random.choices(list(_SHAPES), list(_SHAPES.values()))
    words = " ".join(map(random.choice, shape)).split()
    return tuple(" ".join(random.choice(_BLANKS.get(word, [word])) for word in words).split())
