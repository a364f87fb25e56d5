"""The exact chances of one roll of an expression, however often it is to be repeated."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from operator import add

from rules.dice.expressions import (
    OPERATIONS,
    Amount,
    Arithmetic,
    Between,
    Bound,
    Dice,
    Expression,
    Keep,
)
from rules.dice.limits import MOST_EXPLOSIONS, Reason, check
from rules.refusal import Refusal

MOST_STEPS = 200_000  # work is counted and not timed, so every machine declines the same odds
BITS_IN_A_STEP = 400  # longer numbers take longer to multiply

Ways = Mapping[int, int]  # in how many equally likely ways each total comes about


@dataclass(frozen=True)
class Odds:
    ways: Ways

    def of(self, totals: Bound) -> Fraction:
        wanted = sum(ways for total, ways in self.ways.items() if total in totals)
        return Fraction(wanted, sum(self.ways.values()))

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * ways for total, ways in self.ways.items())
        return Fraction(weighted, sum(self.ways.values()))


def odds(expression: Expression) -> Odds:
    """Raises `Refusal` if they would take too long to work out."""
    check(expression)
    return Odds(_Reckoning().ways(expression.amount))


class _Reckoning:
    def __init__(self) -> None:
        self._steps = 0

    def ways(self, amount: Amount) -> Ways:
        match amount:
            case int():
                return {amount: 1}
            case Between():
                return dict.fromkeys(amount.faces, 1)
            case Arithmetic(left, operator, right):
                return self._combined(self.ways(left), self.ways(right), OPERATIONS[operator])
            case Dice(count, keep=Keep() as keep):
                return self._kept(self._one_die(amount), count, keep)
            case Dice(count):
                total = die = self._one_die(amount)
                for _ in range(count - 1):
                    total = self._combined(total, die, add)
                return total

    def _one_die(self, dice: Dice) -> Ways:
        """Worked backwards from the last explosion that it may have."""
        fair = dict.fromkeys(dice.faces, 1)
        later: Ways = {0: 1}
        for _ in range(MOST_EXPLOSIONS if dice.explode else 0):
            later = self._throw(dice, fair, later)
        again = {face for face in fair if face in (dice.reroll or ())}
        first = {face: len(again) + len(fair) * (face not in again) for face in fair}
        return self._throw(dice, first if again else fair, later)

    def _throw(self, dice: Dice, faces: Ways, later: Ways) -> Ways:
        """What one throw is worth, with the later ones if it explodes."""
        stands = {0: sum(later.values())}
        worths: dict[int, int] = defaultdict(int)
        for face, ways in faces.items():
            after, worth = later if face in (dice.explode or ()) else stands, dice.worth(face)
            self._spend(len(after) + 10, stands[0].bit_length())
            for more, more_ways in after.items():
                worths[worth + more] += ways * more_ways
        return worths

    def _combined(self, left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
        self._spend(len(left) * len(right), _bits(left) + _bits(right))
        totals: dict[int, int] = defaultdict(int)
        for first, first_ways in left.items():
            for second, second_ways in right.items():
                totals[operation(first, second)] += first_ways * second_ways
        return totals

    def _kept(self, die: Ways, count: int, keep: Keep) -> Ways:
        """Goes through a die's worths from the most wanted, choosing how many dice show each."""
        totals: dict[int, int] = defaultdict(int)
        # By how many dice have been kept so far, while that is still too few.
        partial: list[dict[int, int]] = [defaultdict(int) for _ in range(keep.count)]
        partial[0][0] = 1
        worse, bits = sum(die.values()), _bits(die) * count
        for worth in sorted(die, reverse=keep.highest):
            worse -= die[worth]
            for kept in reversed(range(keep.count)):
                left, wanted = count - kept, keep.count - kept
                self._spend((len(partial[kept]) + 2) * wanted + 5 * left, bits)
                showing = [comb(left, n) * die[worth] ** n for n in range(left + 1)]
                enough = sum(showing[n] * worse ** (left - n) for n in range(wanted, left + 1))
                for total, ways in partial[kept].items():
                    totals[total + worth * wanted] += ways * enough
                    for n in range(1, wanted):
                        partial[kept + n][total + worth * n] += ways * showing[n]
        return totals

    def _spend(self, steps: int, bits: int) -> None:
        self._steps += steps * (1 + bits // BITS_IN_A_STEP) ** 2
        if self._steps > MOST_STEPS:
            raise Refusal(Reason.ODDS_TOO_LONG)


def _bits(ways: Ways) -> int:
    return sum(ways.values()).bit_length()
