"""Dice expressions of every kind, drawn at random."""

from rules.dice.expressions import FATE, Arithmetic, Between, Bound, Dice, Expression, Keep


def any_bound(chance, highest):
    return Bound(chance.choice((">=", "<=", "=")), chance.randint(1, highest))


def any_dice(chance, most, sides):
    count, sides = chance.randint(1, most), chance.choice(sides)
    if chance.random() < 0.1:
        return Dice(count, FATE)
    extras = {}
    if chance.random() < 0.25:
        extras["reroll"] = any_bound(chance, sides)
    if chance.random() < 0.25:
        extras["explode"] = chance.choice((Bound("=", sides), Bound(">=", max(2, sides - 1))))
    if chance.random() < 0.25:
        extras["hits"] = any_bound(chance, sides + 1)
    elif count > 1 and chance.random() < 0.5:
        extras["keep"] = Keep(chance.randint(1, count), chance.random() < 0.5)
    return Dice(count, sides, **extras)


def any_amount(chance, depth, *dice):
    if not depth or chance.random() < 0.3:
        lowest = chance.randint(0, 60)
        is_range = chance.random() < 0.1
        return (
            Between(lowest, lowest + chance.randint(1, 9)) if is_range else any_dice(chance, *dice)
        )
    operator = chance.choice("++--*/")
    is_number = operator in "*/" or chance.random() < 0.5
    right = chance.randint(1, 25) if is_number else any_amount(chance, depth - 1, *dice)
    return Arithmetic(any_amount(chance, depth - 1, *dice), operator, right)


def any_expression(chance, depth=2, most=3, sides=(2, 3, 4, 6)):
    target = any_bound(chance, 22) if chance.random() < 0.4 else None
    return Expression(any_amount(chance, depth, most, sides), target, chance.choice((1, 1, 2, 3)))
