"""What the words of a dice expression do to the dice. Each gives None where that is unclear."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.dice.expressions import (
    FATE,
    Amount,
    Arithmetic,
    Bound,
    Dice,
    Expression,
    Keep,
    dice_in,
)

Change = Callable[[Dice], Dice | None]
Faces = Bound | range  # a range is of faces that were listed one by one, as "nines and tens" are

PERCENTILE = Dice(1, 100)
D20 = Dice(1, 20)
HIGHEST_DIFFICULTY = 10  # that each die of a pool may have to meet, whatever its sides are called


def is_plain_target(amount: Amount, target: Bound) -> bool:
    """Whether "against" can only mean that the total must reach it.

    Percentile dice are mostly rolled under a number, and a pool's dice each meet it alone.
    """
    is_many = isinstance(amount, Dice) and amount.count > 2
    nearest = Bound(">=", 1) if is_many and target.number <= HIGHEST_DIFFICULTY else target
    return amount != PERCENTILE and not _is_pool(amount, nearest)


def keep(count: int = 1, highest: bool = True) -> Change:
    return lambda dice: _with(dice, keep=Keep(count, highest)) if dice.count > 1 else None


def drop(count: int = 1, highest: bool = False) -> Change:
    return lambda dice: keep(max(dice.count - count, 0), not highest)(dice)


def explode(dice: Dice) -> Dice | None:
    return _with(dice, explode=dice.top_face)


def of_faces(name: str) -> Callable[[Faces], Change]:
    """A change that is about just these faces. `name` is its field of `Dice`."""

    def change(dice: Dice, faces: Faces) -> Dice | None:
        bound = faces if isinstance(faces, Bound) else _bound_for(dice, faces)
        return _with(dice, **{name: bound}) if bound else None

    return lambda faces: lambda dice: change(dice, faces)


def on_faces(name: str) -> Callable[[Faces], Change]:
    """Likewise, but dice that hit or explode "on fives" do so on sixes too."""

    def upwards(dice: Dice, faces: Faces) -> Faces:
        if isinstance(faces, range) and len(faces) == 1 and faces.start > 1:
            return range(faces.start, dice.faces.stop)
        return faces

    return lambda faces: lambda dice: of_faces(name)(upwards(dice, faces))(dice)


def again(number: int) -> Change:
    """ "Ten again" is said only of dice that are counted."""
    return lambda dice: on_faces("explode")(range(number, number + 1))(dice) if dice.hits else None


def and_face(faces: Faces, face: int) -> range | None:
    return range(faces.start, face + 1) if isinstance(faces, range) and face == faces.stop else None


def changed(amount: Amount, change: Change) -> Amount | None:
    """With its dice changed, if it has only one kind."""
    return each_changed(amount, change) if len(dice_in(amount)) == 1 else None


def each_changed(amount: Amount, change: Change) -> Amount | None:
    if isinstance(amount, Dice):
        return change(amount)
    if isinstance(amount, Arithmetic):
        left, right = each_changed(amount.left, change), each_changed(amount.right, change)
        return None if left is None or right is None else Arithmetic(left, amount.operator, right)
    return amount


def exploding(amount: Amount) -> Amount | None:
    """After several kinds of dice, the word may be about the last, or about them all."""
    if sum(not dice.explode for dice in dice_in(amount)) != 1 or dice_in(amount)[-1].explode:
        return None
    return each_changed(amount, lambda dice: dice if dice.explode else explode(dice))


def with_advantage(amount: Amount, highest: bool) -> Amount | None:
    """Of several kinds of dice, it is about the d20."""

    def twice(dice: Dice) -> Dice | None:
        if dice.count == 2 and dice.keep == Keep(1, highest):
            return dice
        is_one_roll = dice.count == 1 or (dice.count, dice.sides) == (2, D20.sides)
        # The lower of two percentile rolls is the better in most games, but not in all.
        is_clear = is_one_roll and dice.sides != PERCENTILE.sides
        return keep(1, highest)(replace(dice, count=2)) if is_clear else None

    if [dice.sides for dice in dice_in(amount)].count(D20.sides) == 1:
        return each_changed(amount, lambda dice: twice(dice) if dice.sides == D20.sides else dice)
    return changed(amount, twice)


def best_of(amount: Amount, times: int, keep: Change) -> Amount | None:
    return changed(amount, lambda die: keep(replace(die, count=times)) if die.count == 1 else None)


def twice_the_dice(amount: Amount) -> Amount | None:
    return each_changed(amount, lambda d: None if d.keep else replace(d, count=d.count * 2))


def and_dice(amount: Amount, dice: Dice) -> Amount | None:
    """Dice that follow a bonus may be another roll, as damage is after an attack."""
    has_a_bonus = isinstance(amount, Arithmetic) and isinstance(amount.right, int)
    return None if has_a_bonus else Arithmetic(amount, "+", dice)


def one_by_one(so_far: Expression) -> Expression | None:
    """Each of its dice is a roll of its own."""
    amount = changed(so_far.amount, lambda d: None if d.keep or d.hits else replace(d, count=1))
    count = dice_in(so_far.amount)[0].count if amount else 0
    return repeated(replace(so_far, amount=amount), count) if amount and count > 1 else None


def each_d20(so_far: Expression) -> Expression | None:
    """Nobody adds those up. With other dice, "plus one each" may be a bonus for each die."""
    are_d20 = all(dice.sides == D20.sides for dice in dice_in(so_far.amount))
    return one_by_one(so_far) if are_d20 else None


def aimed(so_far: Expression, target: Bound) -> Expression | None:
    return None if so_far.target else replace(so_far, target=target)


def needing(so_far: Expression, bound: Bound) -> Expression | None:
    """Two dice are added up in nearly every game, but more may be a pool."""
    is_doubtful = _is_pool(so_far.amount, bound) and dice_in(so_far.amount)[0].count > 2
    return None if is_doubtful else aimed(so_far, bound)


def against(so_far: Expression, number: int) -> Expression | None:
    target = Bound(">=", number)
    return aimed(so_far, target) if is_plain_target(so_far.amount, target) else None


def under(so_far: Expression, number: int) -> Expression | None:
    return aimed(so_far, Bound("<=", number))


def under_a_skill(so_far: Expression, number: int) -> Expression | None:
    """With any other dice, a skill is more often added."""
    return under(so_far, number) if so_far.amount == PERCENTILE else None


def repeated(so_far: Expression, times: int) -> Expression | None:
    return replace(so_far, times=times) if so_far.times == 1 else None


def _is_pool(amount: Amount, target: Bound) -> bool:
    return isinstance(amount, Dice) and not amount.hits and amount.is_pool_for(target)


def _with(dice: Dice, **change: Any) -> Dice | None:
    """Nothing is said twice, and dice are either kept or counted."""
    new = replace(dice, **change)
    is_new = all(getattr(dice, name) is None for name in change)
    return new if is_new and dice.sides != FATE and not (new.keep and new.hits) else None


def _bound_for(dice: Dice, faces: range) -> Bound | None:
    """Several faces must run from the die's lowest, or up to its highest."""
    if len(faces) == 1:
        return Bound("=", faces.start)
    if faces and faces.start == 1:
        return Bound("<=", faces[-1])
    return Bound(">=", faces.start) if faces and faces.stop == dice.faces.stop else None
