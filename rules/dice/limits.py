"""How much may be rolled at once, and why an expression is refused."""

from enum import Enum, auto

from rules.dice.expressions import Arithmetic, Between, Dice, Expression, dice_in, parts_of
from rules.refusal import Refusal

MOST_DICE = 100  # in all its repeats together, before any is rerolled or explodes
MOST_SIDES = 1000
LARGEST_NUMBER = 1000
MOST_OPERATIONS = 10  # which also limits how deeply they nest
MOST_TIMES = 20
MOST_EXPLOSIONS = 10  # of one die, whose next face then stands


class Reason(Enum):
    DICE = auto()
    SIDES = auto()
    NUMBER = auto()
    OPERATIONS = auto()
    TIMES = auto()
    KEEPS = auto()  # none of the dice, or more than there are
    EMPTY_RANGE = auto()
    FACTOR = auto()  # it multiplies or divides by dice, or by less than one
    EXPLODES_FOR_EVER = auto()
    WRONG_FACES = auto()  # those handed in are not the dice that were asked for
    ODDS_TOO_LONG = auto()


def check(expression: Expression) -> None:
    """Raises `Refusal` unless the expression can be rolled."""
    parts = list(parts_of(expression.amount))
    _require(sum(isinstance(p, Arithmetic) for p in parts) <= MOST_OPERATIONS, Reason.OPERATIONS)
    _require(1 <= expression.times <= MOST_TIMES, Reason.TIMES)
    thrown = sum(dice.count for dice in dice_in(expression.amount)) * expression.times
    _require(thrown <= MOST_DICE, Reason.DICE)
    for part in parts:
        match part:
            case int():
                _require(0 <= part <= LARGEST_NUMBER, Reason.NUMBER)
            case Between(lowest, highest):
                _require(lowest < highest, Reason.EMPTY_RANGE)
                _require(lowest >= 0 and highest <= LARGEST_NUMBER, Reason.NUMBER)
            case Arithmetic(_, "*" | "/", factor):
                _require(isinstance(factor, int) and factor >= 1, Reason.FACTOR)
            case Dice():
                _check_dice(part)


def _check_dice(dice: Dice) -> None:
    _require(dice.count >= 1, Reason.DICE)
    _require(isinstance(dice.sides, str) or 2 <= dice.sides <= MOST_SIDES, Reason.SIDES)
    if dice.keep:
        _require(1 <= dice.keep.count <= dice.count, Reason.KEEPS)
    if dice.explode:
        _require(any(face not in dice.explode for face in dice.faces), Reason.EXPLODES_FOR_EVER)


def _require(holds: bool, reason: Reason) -> None:
    if not holds:
        raise Refusal(reason)
