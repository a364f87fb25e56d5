"""Dice, coins and lots that belong to no game, and leave it alone."""

from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, Turn
from companion.phrases.dice import dice_in_words, expression_of
from companion.prose import capital, listed, spell
from rules.dice.rolls import roll
from rules.refusal import Refusal


@handler
def roll_dice(box: Box, turn: Turn[Any], dice: str) -> None:
    try:
        rolls = roll(expression_of(dice), lambda n, faces: tuple(turn.chance.choices(faces, k=n)))
    except Refusal:
        raise Declined("I can't roll those dice.") from None
    turn.rattled = True
    turn.say(f"{capital(listed(spell(one.total) for one in rolls))}, on {dice_in_words(dice)}.")


@handler
def flip_coin(box: Box, turn: Turn[Any]) -> None:
    turn.say(turn.chance.choice(("Heads.", "Tails.")))


@handler
def pick_player(box: Box, turn: Turn[Any]) -> None:
    if not (present := turn.table.present):
        raise Declined("Everyone has stepped out." if turn.table.seats else NOBODY_SEATED)
    turn.say(f"I pick {turn.name(turn.chance.choice(present))}.")
