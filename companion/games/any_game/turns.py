"""Taking turns round the table, with no rules about what a turn is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import keeping
from companion.prose import listed
from rules.players import Player


@handler
def set_initiative(turn: Turn[Any], order: tuple[Player, ...]) -> None:
    players = dict.fromkeys([*order, *(seat.player for seat in turn.table.seats)])
    turn.say(f"The order is {listed(map(turn.name, players))}.")
    begin_turns(turn, order)


def begin_turns(turn: Turn[Any], order: Sequence[Player]) -> None:
    """Anyone left out follows."""
    players = dict.fromkeys([*order, *(seat.player for seat in turn.table.seats)])
    turn.table = replace(turn.table, seats=tuple(map(turn.table.seat_of, players)))
    keeping.change(turn, whose_turn=None)
    start_next_turn(turn)
    turn.did("the turn order")


@handler
def pass_turn(turn: Turn[Any]) -> None:
    if not turn.table.ledger.whose_turn:
        raise Declined("There is no turn order yet. Say: the turn order is, and the names.")
    start_next_turn(turn)


def start_next_turn(turn: Turn[Any]) -> None:
    give_turn(turn, next_player(turn))


def give_turn(turn: Turn[Any], player: Player | None = None) -> None:
    player = turn.who(player, "Whose turn?")
    if player not in turn.table.present:
        raise Declined(f"{turn.name(player)} has stepped out.")
    keeping.change(turn, whose_turn=player)
    turn.did(f"the start of {turn.name(player)}'s turn")
    turn.say(f"{turn.name(player)}'s turn.")


def next_player(turn: Turn[Any]) -> Player:
    """Whoever has stepped out is skipped."""
    seated, now = [seat.player for seat in turn.table.seats], turn.table.ledger.whose_turn
    after, present = seated.index(now) + 1 if now in seated else 0, turn.everyone_present()
    return next(player for player in seated[after:] + seated[:after] if player in present)
