"""What an expression comes to, given the faces that were thrown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from rules.dice import Faces
from rules.dice.expressions import OPERATIONS, Amount, Arithmetic, Between, Dice, Expression
from rules.dice.limits import MOST_EXPLOSIONS, Reason, check
from rules.refusal import Refusal

Throw = Callable[[int, range], Faces]  # given how many dice, and the faces that they have


@dataclass(frozen=True)
class Die:
    faces: Faces  # more than one if it exploded
    rerolled: int | None = None  # the face that it showed at first
    kept: bool = True


@dataclass(frozen=True)
class Handful:
    of: Dice | Between
    dice: tuple[Die, ...]
    total: int


@dataclass(frozen=True)
class Roll:
    total: int
    handfuls: tuple[Handful, ...]
    success: bool | None = None  # if there was a target


def roll(expression: Expression, throw: Throw) -> tuple[Roll, ...]:
    """One roll for each repeat.

    It asks for each kind of die in the order written, and for more as they are rerolled or explode.
    """
    check(expression)

    def checked(count: int, faces: range) -> Faces:
        thrown = throw(count, faces) if count else ()
        if len(thrown) != count or any(face not in faces for face in thrown):
            raise Refusal(Reason.WRONG_FACES)
        return thrown

    target = expression.target
    rolls = (_roll(expression.amount, checked) for _ in range(expression.times))
    return tuple(replace(one, success=one.total in target) if target else one for one in rolls)


def handed(faces: Iterable[int]) -> Throw:
    """Faces that are already known, in the order in which they will be asked for."""
    remaining = iter(faces)
    return lambda count, _: tuple(islice(remaining, count))


def _roll(amount: Amount, throw: Throw) -> Roll:
    match amount:
        case int():
            return Roll(amount, ())
        case Between():
            faces = throw(1, amount.faces)
            return Roll(faces[0], (Handful(amount, (Die(faces),), faces[0]),))
        case Dice():
            dice = _kept(amount, _exploded(amount, _thrown(amount, throw), throw))
            total = sum(_worth(amount, die) for die in dice if die.kept)
            return Roll(total, (Handful(amount, tuple(dice), total),))
        case Arithmetic():
            left, right = _roll(amount.left, throw), _roll(amount.right, throw)
            total = OPERATIONS[amount.operator](left.total, right.total)
            return Roll(total, left.handfuls + right.handfuls)


def _thrown(kind: Dice, throw: Throw) -> list[Die]:
    first, again = throw(kind.count, kind.faces), kind.reroll or ()
    second = iter(throw(sum(face in again for face in first), kind.faces))
    return [Die((next(second),), face) if face in again else Die((face,)) for face in first]


def _exploded(kind: Dice, dice: list[Die], throw: Throw) -> list[Die]:
    dice, again = list(dice), kind.explode or ()
    for _ in range(MOST_EXPLOSIONS):
        live = [at for at, die in enumerate(dice) if die.faces[-1] in again]
        for at, face in zip(live, throw(len(live), kind.faces), strict=True):
            dice[at] = replace(dice[at], faces=(*dice[at].faces, face))
    return dice


def _kept(kind: Dice, dice: list[Die]) -> list[Die]:
    if not kind.keep:
        return dice
    ranked = sorted(
        range(len(dice)), key=lambda at: _worth(kind, dice[at]), reverse=kind.keep.highest
    )
    return [replace(die, kept=at in ranked[: kind.keep.count]) for at, die in enumerate(dice)]


def _worth(kind: Dice, die: Die) -> int:
    return sum(map(kind.worth, die.faces))
