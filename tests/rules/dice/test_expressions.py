from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import icepool
import pytest

from rules.dice.expressions import (
    FATE,
    OPERATIONS,
    Arithmetic,
    Between,
    Bound,
    Dice,
    Expression,
    Keep,
)
from rules.dice.limits import MOST_EXPLOSIONS, Reason
from rules.dice.odds import odds
from rules.dice.rolls import Die, handed, roll
from rules.refusal import Refusal
from tests.support.dice import any_expression

SIX = Bound("=", 6)


def by_icepool(amount):
    match amount:
        case int():
            return icepool.Die([amount])
        case Between(lowest, highest):
            return icepool.Die(range(lowest, highest + 1))
        case Arithmetic(left, operator, right):
            return OPERATIONS[operator](by_icepool(left), by_icepool(right))
    fair = icepool.Die([-1, 0, 1]) if amount.sides == FATE else icepool.d(amount.sides)

    def among(bound):
        return [face for face in fair if bound and face in bound]

    def worth(face, explosions_left):
        own = int(face in among(amount.hits)) if amount.hits else face
        return own + later[explosions_left - 1] if face in explodes and explosions_left else own

    explodes, later = among(amount.explode), []
    for left in range(MOST_EXPLOSIONS if explodes else 0):
        later.append(fair.map(lambda face, left=left: worth(face, left)))
    again = among(amount.reroll)
    first = fair.reroll(again, depth=1) if 0 < len(again) < len(fair) else fair
    die = first.map(lambda face: worth(face, MOST_EXPLOSIONS))
    if not (keep := amount.keep):
        return amount.count @ die
    return (die.highest if keep.highest else die.lowest)(amount.count, keep.count)


def shares(ways):
    whole = sum(ways.values())
    return {total: Fraction(count, whole) for total, count in ways.items() if count}


def totals_of_every_throw(expression, faces=(), share=Fraction(1)):
    """Rolls it with each face that each die it asks for could show."""
    remaining, unthrown = list(faces), []

    def throw(count, possible):
        if len(remaining) < count:
            unthrown.extend(possible)
            raise LookupError
        return tuple(remaining.pop(0) for _ in range(count))

    try:
        return Counter({roll(expression, throw)[0].total: share})
    except LookupError:
        each = share / len(unthrown)
        ways = (totals_of_every_throw(expression, (*faces, face), each) for face in unthrown)
        return sum(ways, Counter())


@pytest.mark.parametrize("seed", range(6))
def test_odds_are_those_of_icepool(seed):
    chance = Random(seed)
    for _ in range(25):
        expression = any_expression(chance)
        expected, found = by_icepool(expression.amount), odds(expression)
        assert shares(found.ways) == shares(dict(expected.items())), str(expression)
        assert found.mean == expected.mean()
        assert found.of(Bound(">=", 5)) == expected.probability(">=", 5)
        assert found.of(Bound("<=", 5)) == expected.probability("<=", 5)


def test_a_die_explodes_as_it_does_in_icepool():
    found = odds(Expression(Dice(2, 6, explode=SIX)))
    expected = 2 @ icepool.d6.explode(depth=MOST_EXPLOSIONS)
    assert shares(found.ways) == shares(dict(expected.items()))


@pytest.mark.parametrize("seed", range(4))
def test_every_throw_together_gives_the_odds_of_icepool(seed):
    chance = Random(seed)
    for _ in range(12):
        expression = replace(any_expression(chance, depth=0, most=2, sides=(2,)), times=1)
        expression = replace(expression, amount=Arithmetic(expression.amount, "-", Dice(1, 2)))
        expected = shares(dict(by_icepool(expression.amount).items()))
        assert totals_of_every_throw(expression) == expected, str(expression)


def test_dice_are_asked_for_as_written_and_then_as_they_are_rerolled_and_explode():
    asked, faces = [], handed([1, 6, 3, 6, 6, 2, 1, 8])

    def throw(count, possible):
        asked.append((count, possible[-1]))
        return faces(count, possible)

    pool = Dice(3, 6, reroll=Bound("=", 1), explode=SIX, keep=Keep(2))
    (result,) = roll(Expression(Arithmetic(pool, "+", Dice(1, 8)), Bound(">=", 29)), throw)
    assert asked == [(3, 6), (1, 6), (2, 6), (1, 6), (1, 8)]
    assert result.handfuls[0].dice == (Die((6, 6, 1), 1), Die((6, 2)), Die((3,), kept=False))
    assert (result.total, result.success) == (29, True)


def test_each_repeat_has_its_own_faces_and_verdict():
    rolls = roll(Expression(Dice(1, 100), Bound("<=", 60), times=2), handed([60, 61]))
    assert [(one.total, one.success) for one in rolls] == [(60, True), (61, False)]


@pytest.mark.parametrize("faces", [[3], [3, 7], [0, 3]])
def test_faces_that_are_not_those_of_the_dice_are_refused(faces):
    with pytest.raises(Refusal) as refusal:
        roll(Expression(Dice(2, 6)), handed(faces))
    assert refusal.value.reason is Reason.WRONG_FACES


def nested(depth):
    amount = Dice(1, 6)
    for _ in range(depth):
        amount = Arithmetic(1, "+", amount)
    return amount


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        (Expression(Dice(0, 6)), Reason.DICE),
        (Expression(Arithmetic(Dice(50, 6), "+", Dice(51, 6))), Reason.DICE),
        (Expression(Dice(51, 6), times=2), Reason.DICE),
        (Expression(Dice(1, 1)), Reason.SIDES),
        (Expression(Dice(1, 1001)), Reason.SIDES),
        (Expression(Arithmetic(Dice(1, 6), "+", 1001)), Reason.NUMBER),
        (Expression(Between(1, 1001)), Reason.NUMBER),
        (Expression(Between(5, 5)), Reason.EMPTY_RANGE),
        (Expression(nested(11)), Reason.OPERATIONS),
        (Expression(nested(5000)), Reason.OPERATIONS),
        (Expression(Dice(1, 6), times=21), Reason.TIMES),
        (Expression(Dice(2, 6, keep=Keep(3))), Reason.KEEPS),
        (Expression(Arithmetic(Dice(1, 6), "/", 0)), Reason.FACTOR),
        (Expression(Arithmetic(6, "/", Dice(1, FATE))), Reason.FACTOR),
        (Expression(Dice(1, 6, explode=Bound(">=", 1))), Reason.EXPLODES_FOR_EVER),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_past_a_limit_there_is_neither_a_roll_nor_odds(expression, reason):
    for attempt in (odds, lambda expression: roll(expression, handed([]))):
        with pytest.raises(Refusal) as refusal:
            attempt(expression)
        assert refusal.value.reason is reason


@pytest.mark.parametrize(
    "dice", [Dice(100, 1000), Dice(100, 100, keep=Keep(50)), Dice(2, 1000, explode=Bound(">=", 2))]
)
def test_odds_that_would_take_long_are_declined(dice):
    with pytest.raises(Refusal) as refusal:
        odds(Expression(dice))
    assert refusal.value.reason is Reason.ODDS_TOO_LONG


@pytest.mark.parametrize(
    "dice", [Dice(100, 6), Dice(5, 100), Dice(10, 10, explode=Bound("=", 10), keep=Keep(5))]
)
def test_the_odds_of_the_largest_usual_rolls_are_not_declined(dice):
    assert odds(Expression(dice)).of(Bound(">=", 5)) == 1
