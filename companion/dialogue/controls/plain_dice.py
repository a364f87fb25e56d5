"""Dice that belong to no game, and leave it alone. They are always virtual."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue.box import Box
from companion.dialogue.plain_roll import PlainRoll
from companion.game_api import roll_replies
from companion.game_api.dice import as_asked, replayed, within_limits
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.phrases.dice import expression_of
from rules.dice import Faces
from rules.dice.expressions import Arithmetic, Bound, Expression
from rules.dice.odds import odds
from rules.dice.rolls import Roll, handed, roll


@handler
def roll_dice(box: Box, turn: Turn[Any], dice: str, advantage: bool | None = None) -> None:
    expression = as_asked(dice, advantage)
    thrown: list[int] = []

    def throw(count: int, faces: range) -> Faces:
        thrown.extend(turn.chance.choice(faces) for _ in range(count))
        return tuple(thrown[-count:])

    with within_limits():
        rolls = roll(expression, throw)
    turn.rattled = True
    box.conversation.rolled_plain_dice(PlainRoll(str(expression), tuple(thrown)))
    turn.say(roll_replies.result(expression, rolls))
    if roll_replies.are_worth_reading(rolls, tuple(thrown)):
        turn.guide(roll_replies.faces(rolls))


@handler
def repeat_plain_roll(box: Box, turn: Turn[Any]) -> None:
    turn.then(command("roll_dice", dice=_last(box, "roll again").dice))


@handler
def add_to_plain_roll(box: Box, turn: Turn[Any], sign: int, amount: int) -> None:
    last = _last(box, "add to" if sign > 0 else "take from")
    before = expression_of(last.dice)
    after = replace(before, amount=Arithmetic(before.amount, "+" if sign > 0 else "-", amount))
    with within_limits():
        rolls = roll(after, handed(last.faces))
    box.conversation.rolled_plain_dice(replace(last, dice=str(after)))
    turn.say(roll_replies.result(after, rolls))


@handler
def read_plain_roll(box: Box, turn: Turn[Any]) -> None:
    _, rolls = _replayed(_last(box, "read"))
    turn.say(roll_replies.faces(rolls))


@handler
def explain_plain_roll(box: Box, turn: Turn[Any]) -> None:
    turn.say(roll_replies.working(*_replayed(_last(box, "explain"))))


@handler
def odds_of_plain_roll(box: Box, turn: Turn[Any]) -> None:
    """Of its target, or else of doing as well as it did."""
    expression, rolls = _replayed(_last(box, "give the odds of"))
    if not expression.target and len(rolls) == 1:
        expression = replace(expression, target=Bound(">=", rolls[0].total))
    _say_odds(turn, expression)


@handler
def odds_of_dice(box: Box, turn: Turn[Any], dice: str, total: int | None = None) -> None:
    expression = expression_of(dice)
    if total is not None:
        if expression.target:
            raise Declined("That has two totals to reach. Ask about one at a time.")
        expression = replace(expression, target=Bound("=", total))
    _say_odds(turn, expression)


def _say_odds(turn: Turn[Any], expression: Expression) -> None:
    with within_limits():
        turn.say(roll_replies.chances(expression, odds(expression)))


def _last(box: Box, to_do: str) -> PlainRoll:
    if not (last := box.conversation.plain_roll):
        raise Declined(f"There is no roll of plain dice to {to_do}.")
    return last


def _replayed(last: PlainRoll) -> tuple[Expression, tuple[Roll, ...]]:
    return replayed(last.dice, last.faces)
