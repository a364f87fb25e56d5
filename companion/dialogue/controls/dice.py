"""Whether the table throws real dice, or lets the companion roll."""

from dataclasses import replace
from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.prose import capital, listed
from rules.players import Player


@handler
def choose_dice(box: Box, turn: Turn[Any], real: bool) -> None:
    """For the whole table, whatever each player had chosen."""
    seats = tuple(replace(seat, real_dice=None) for seat in turn.table.seats)
    turn.table = replace(turn.table, real_dice=real, seats=seats)
    _say_dice(turn, real)


@handler
def choose_own_dice(
    box: Box, turn: Turn[Any], real: bool, players: tuple[Player, ...] = ()
) -> None:
    players = tuple(dict.fromkeys(players)) or (turn.who(None, "Whose dice?"),)
    for player in players:
        turn.table = turn.table.with_seat(replace(turn.table.seat_of(player), real_dice=real))
    _say_dice(turn, real, f" for {listed(map(turn.name, players))}")


def _say_dice(turn: Turn[Any], real: bool, whose: str = "") -> None:
    kind = f"{'real' if real else 'virtual'} dice{whose}"
    turn.did(f"the change to {kind}")
    turn.say(f"{capital(kind)}.")
    if real:
        turn.tip("I'll name each throw. Say the faces, or use the reader.")
