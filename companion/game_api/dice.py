"""Throwing a dice expression in a turn, with real dice or virtual ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from companion.game_api import roll_replies
from companion.game_api.seats import THE_BOX
from companion.game_api.turn import Declined, Turn
from companion.phrases.dice import expression_of
from companion.phrases.dice_changes import with_advantage
from rules.dice import Faces
from rules.dice.expressions import FATE, Between, Expression, parts_of
from rules.dice.rolls import Roll, handed, roll
from rules.players import Player
from rules.refusal import Refusal

_FATE_DIE = range(-1, 2)


def as_asked(dice: str, advantage: bool | None = None) -> Expression:
    """Dice in notation, with any advantage or disadvantage that was said apart from them."""
    expression = expression_of(dice)
    if advantage is None:
        return expression
    if not (amount := with_advantage(expression.amount, advantage)):
        raise Declined("Say which dice to keep, as in: three d six, keep the highest two.")
    return replace(expression, amount=amount)


def throw_dice(
    turn: Turn[Any], expression: Expression, by: Player | None = None, id: str = "dice"
) -> tuple[tuple[Roll, ...], Faces]:
    """Its rolls, and all their faces in the order thrown. No real die picks from a range."""
    thrown: list[int] = []
    thrower = turn.name(by) if by and by != THE_BOX else ""
    by = THE_BOX if any(isinstance(p, Between) for p in parts_of(expression.amount)) else by

    def throw(count: int, faces: range) -> Faces:
        if faces == _FATE_DIE:  # it is read from a d6
            shown = tuple((face - 3) // 2 for face in turn.throw(count, thrower, id, by, FATE))
        else:
            shown = tuple(faces[n - 1] for n in turn.throw(count, thrower, id, by, len(faces)))
        thrown.extend(shown)
        return shown

    with within_limits():
        return roll(expression, throw), tuple(thrown)


def replayed(dice: str, faces: Faces) -> tuple[Expression, tuple[Roll, ...]]:
    """What dice in notation come to, with faces that were thrown before."""
    with within_limits():
        return (expression := expression_of(dice)), roll(expression, handed(faces))


@contextmanager
def within_limits() -> Iterator[None]:
    """A game would not know how to explain these refusals."""
    try:
        yield
    except Refusal as refusal:
        raise Declined(roll_replies.REFUSALS[refusal.reason]) from None
