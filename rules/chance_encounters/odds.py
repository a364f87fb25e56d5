"""The exact odds of a challenge, at any size.

Sixty dice can fall in eight million ways, so throws are counted rather than listed. The count
follows `sets.compare`: it goes down the possible sets, by size and then by face, and at each
either both sides have it, or neither does, or the side that has it wins.

Throughout, `unseen` faces are yet to be looked at for this `size` and may have that many dice;
`passed` faces are known to have fewer.
"""

from fractions import Fraction
from functools import cache
from math import comb

from rules.dice import FACES


def first_side_wins(first: int, second: int) -> Fraction:
    """The chance for the first pool, with complete ties thrown again."""
    if first == second:
        return Fraction(1, 2)  # by symmetry; and only equal pools can tie

    @cache
    def throws(dice: int, size: int, unseen: int, passed: int) -> int:
        """In how many ways one side's remaining dice can fall."""
        if dice == 0:
            return 1
        if dice < 0 or dice > size * unseen + (size - 1) * passed:
            return 0
        if size > dice:
            return int((unseen + passed) ** dice)
        if unseen == 0:
            return throws(dice, size - 1, passed, 0)
        with_set = comb(dice, size) * throws(dice - size, size, unseen - 1, passed)
        return with_set + throws(dice, size, unseen - 1, passed + 1)

    @cache
    def wins(ours: int, theirs: int, size: int, unseen: int, passed: int) -> int:
        """In how many of both sides' throws the first wins, when all larger sets are level."""
        if ours <= 0 or theirs < 0 or max(ours, theirs) > size * unseen + (size - 1) * passed:
            return 0
        if unseen == 0:
            return wins(ours, theirs, size - 1, passed, 0)
        both = comb(theirs, size) * wins(ours - size, theirs - size, size, unseen - 1, passed)
        only_ours = throws(ours - size, size, unseen - 1, passed)
        only_ours *= throws(theirs, size, unseen - 1, passed + 1)
        neither = wins(ours, theirs, size, unseen - 1, passed + 1)
        return comb(ours, size) * (both + only_ours) + neither

    faces = len(FACES)
    return Fraction(wins(first, second, max(first, second), faces, 0), faces ** (first + second))
