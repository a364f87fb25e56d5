"""What it says of a dice expression's roll and its odds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from fractions import Fraction

from companion.phrases.dice import amount_in_words, bound_in_words, dice_in_words
from companion.prose import capital, counted, listed, percent, spell
from rules.dice import Faces, limits
from rules.dice.expressions import FATE, Amount, Arithmetic, Dice, Expression, dice_in
from rules.dice.limits import Reason
from rules.dice.odds import Odds
from rules.dice.rolls import Die, Handful, Roll

REFUSALS: dict[Enum, str] = {
    Reason.DICE: f"I can roll from one to {spell(limits.MOST_DICE)} dice.",
    Reason.SIDES: f"A die can have from two to {spell(limits.MOST_SIDES)} sides.",
    Reason.NUMBER: f"The numbers in a roll can go up to {spell(limits.LARGEST_NUMBER)}.",
    Reason.OPERATIONS: f"A roll can have up to {spell(limits.MOST_OPERATIONS + 1)} parts.",
    Reason.TIMES: f"I can make a roll from one to {spell(limits.MOST_TIMES)} times.",
    Reason.KEEPS: "I must keep at least one die, and no more than I roll.",
    Reason.EMPTY_RANGE: "Say the lower number first, and then a higher one.",
    Reason.FACTOR: "I can only multiply or divide by one or more.",
    Reason.EXPLODES_FOR_EVER: "That die would explode for ever.",
    Reason.WRONG_FACES: "Those faces are not on those dice.",
    Reason.ODDS_TOO_LONG: "Those odds are too long to work out.",
}
MOST_FACES_READ = 10
_FATE_FACES = {-1: "minus", 0: "blank", 1: "plus"}


def result(expression: Expression, rolls: Sequence[Roll]) -> str:
    """The totals first, and then what was rolled."""
    totals = [_total(expression.amount, one) for one in rolls]
    said = "; ".join(totals) if expression.target else listed(totals)
    return f"{capital(said)}, {_on(expression)}."


def are_worth_reading(rolls: Sequence[Roll], thrown: Faces) -> bool:
    """Without being asked: few enough, and not the totals over again."""
    return len(thrown) <= MOST_FACES_READ and list(thrown) != [one.total for one in rolls]


def faces(rolls: Sequence[Roll], opening: str = "I rolled") -> str:
    handfuls = (_handful(handful) for one in rolls for handful in one.handfuls)
    return f"{opening} {'; then '.join(handfuls)}."


def working(expression: Expression, rolls: Sequence[Roll], opening: str = "I rolled") -> str:
    said = [f"{capital(_on(expression))}."]
    for one in rolls:
        worked = _with_totals(expression.amount, iter(one.handfuls))
        sum_said = "That" if isinstance(worked, int) else capital(amount_in_words(worked))
        said += [faces([one], opening), f"{sum_said} makes {_total(expression.amount, one)}."]
    return " ".join(said)


def chances(expression: Expression, odds: Odds) -> str:
    """For one roll of it."""
    dice = on_dice(expression.amount)
    if target := expression.target:
        each = " each time" if expression.times > 1 else ""
        chance = capital(percent(odds.of(target)))
        return f"{chance}{each}, for a total of {bound_in_words(target)}, {dice}."
    span = f"from {spell(min(odds.ways))} to {spell(max(odds.ways))}"
    return f"An average of {_to_a_tenth(odds.mean)}, {span}, {dice}."


def on_dice(amount: Amount) -> str:
    return _on(Expression(amount))


def _on(expression: Expression) -> str:
    return f"{'on' if dice_in(expression.amount) else 'for'} {dice_in_words(str(expression))}"


def _total(amount: Amount, roll: Roll) -> str:
    is_a_count = isinstance(amount, Dice) and amount.hits
    total = counted(roll.total, "success", "successes") if is_a_count else spell(roll.total)
    if roll.success is None:
        return total
    if is_a_count:
        return f"{total}, {'enough' if roll.success else 'not enough'}"
    return f"{total}, a {'success' if roll.success else 'failure'}"


def _handful(handful: Handful) -> str:
    is_fate = isinstance(handful.of, Dice) and handful.of.sides == FATE
    said = listed(_FATE_FACES[die.faces[0]] if is_fate else _die(die) for die in handful.dice)
    kept = [spell(sum(die.faces)) for die in handful.dice if die.kept]
    dropped = [spell(sum(die.faces)) for die in handful.dice if not die.kept]
    if len(kept) > len(dropped) > 0:
        return f"{said}, and dropped {listed(dropped)}"
    return f"{said}, and kept {listed(kept)}" if dropped else said


def _die(die: Die) -> str:
    said = " plus ".join(map(spell, die.faces))
    return said if die.rerolled is None else f"{spell(die.rerolled)} rerolled to {said}"


def _with_totals(amount: Amount, handfuls: Iterator[Handful]) -> Amount:
    """With what each kind of die came to in its place."""
    if isinstance(amount, Arithmetic):
        left = _with_totals(amount.left, handfuls)
        return replace(amount, left=left, right=_with_totals(amount.right, handfuls))
    return amount if isinstance(amount, int) else next(handfuls).total


def _to_a_tenth(number: Fraction) -> str:
    tenths = round(number * 10)
    whole, tenth = divmod(abs(tenths), 10)
    return f"{'minus ' * (tenths < 0)}{spell(whole)}{f' point {spell(tenth)}' if tenth else ''}"
