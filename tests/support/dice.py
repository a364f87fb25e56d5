"""Dice expressions of every kind, drawn at random."""

from rules.dice.expressions import FATE, Arithmetic, Between, Bound, Dice, Expression, Keep


def any_bound(random, highest):
    return Bound(random.choice((">=", "<=", "=")), random.randint(1, highest))


def any_dice(random, most, sides):
    count, sides = random.randint(1, most), random.choice(sides)
    if random.random() < 0.1:
        return Dice(count, FATE)
    extras = {}
    if random.random() < 0.25:
        extras["reroll"] = any_bound(random, sides)
    if random.random() < 0.25:
        extras["explode"] = random.choice((Bound("=", sides), Bound(">=", max(2, sides - 1))))
    if random.random() < 0.25:
        extras["hits"] = any_bound(random, sides + 1)
    elif count > 1 and random.random() < 0.5:
        extras["keep"] = Keep(random.randint(1, count), random.random() < 0.5)
    return Dice(count, sides, **extras)


def any_amount(random, depth, *dice):
    if not depth or random.random() < 0.3:
        lowest = random.randint(0, 60)
        is_range = random.random() < 0.1
        return (
            Between(lowest, lowest + random.randint(1, 9)) if is_range else any_dice(random, *dice)
        )
    operator = random.choice("++--*/")
    is_number = operator in "*/" or random.random() < 0.5
    right = random.randint(1, 25) if is_number else any_amount(random, depth - 1, *dice)
    return Arithmetic(any_amount(random, depth - 1, *dice), operator, right)


def any_expression(random, depth=2, most=3, sides=(2, 3, 4, 6)):
    target = any_bound(random, 22) if random.random() < 0.4 else None
    return Expression(any_amount(random, depth, most, sides), target, random.choice((1, 1, 2, 3)))
