"""Dice, coins and lots that belong to no game, and leave it alone."""

from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, Turn
from companion.prose import capital, listed, spell

MOST_DICE, MOST_SIDES, LARGEST_MODIFIER = 100, 1000, 1000
MOST_FACES_READ = 10


@handler
def roll_dice(
    box: Box, turn: Turn[Any], count: int = 1, sides: int = 6, sign: int = 1, amount: int = 0
) -> None:
    if not 1 <= count <= MOST_DICE:
        raise Declined(f"I can roll from one to {spell(MOST_DICE)} dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise Declined(f"A die can have from two to {spell(MOST_SIDES)} sides.")
    if amount > LARGEST_MODIFIER:
        raise Declined(f"I can add or take away up to {spell(LARGEST_MODIFIER)}.")
    faces = [turn.chance.randint(1, sides) for _ in range(count)]
    turn.rattled = True
    dice = f"{spell(count) if count > 1 else 'a'} d {spell(sides)}"
    modifier = f" {'plus' if sign > 0 else 'minus'} {spell(amount)}" if amount else ""
    turn.say(f"{capital(spell(sum(faces) + sign * amount))}, on {dice}{modifier}.")
    if (count > 1 or amount) and count <= MOST_FACES_READ:
        turn.guide(f"I rolled {listed(map(spell, faces))}.")


@handler
def flip_coin(box: Box, turn: Turn[Any]) -> None:
    turn.say(turn.chance.choice(("Heads.", "Tails.")))


@handler
def pick_player(box: Box, turn: Turn[Any]) -> None:
    if not (present := turn.table.present):
        raise Declined("Everyone has stepped out." if turn.table.seats else NOBODY_SEATED)
    turn.say(f"I pick {turn.name(turn.chance.choice(present))}.")
