"""Exact odds, by counting every throw."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from rules.dice import FACES, Faces
from rules.storynite.characters import Level
from rules.storynite.checks import Bonus, Difficulty, HouseRules, Roll, Source, kept, passes


@cache
def chances(level: Level) -> dict[Faces, Fraction]:
    """The chance of each pair of kept dice."""
    ways = Counter(map(kept, product(FACES, repeat=level.dice)))
    return {pair: Fraction(count, ways.total()) for pair, count in ways.items()}


def of_passing(level: Level, bonus: int, difficulty: Difficulty) -> Fraction:
    """With snake eyes, twelves, and the free roll for a second twelve."""
    chance, bonuses = Fraction(0), (Bonus(Source.GAME_MASTER, bonus),)
    for dice, likelihood in chances(level).items():
        roll = Roll("", level, dice, bonuses=bonuses, difficulty=difficulty)
        if passes(roll, HouseRules()):
            chance += likelihood
        elif roll.twelve:
            chance += likelihood * likelihood
    return chance


def of_winning(level: Level, other: Level, lead: int) -> Fraction:
    """The chance of the higher total in an exchange, when `lead` ahead on bonuses."""
    throws = product(chances(level).items(), chances(other).items())
    wins = (p * q for (ours, p), (theirs, q) in throws if sum(ours) + lead > sum(theirs))
    return sum(wins, Fraction(0))
