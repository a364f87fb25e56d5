"""Coins and lots, which belong to no game and leave it alone."""

from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Turn


@handler
def flip_coin(box: Box, turn: Turn[Any]) -> None:
    turn.say(turn.chance.choice(("Heads.", "Tails.")))


@handler
def pick_player(box: Box, turn: Turn[Any]) -> None:
    turn.say(f"I pick {turn.name(turn.chance.choice(turn.everyone_present()))}.")
