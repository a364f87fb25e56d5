"""Who runs the game. They may have sat down like anybody else, and may change role later."""

from typing import Any

from companion.command import Command, Value, command
from companion.game_api.game import handler
from companion.game_api.leading import Step, lead
from companion.game_api.question import ME, Question
from companion.game_api.turn import Declined, Turn
from companion.prose import spell
from rules.players import Player

_NOBODY = ("nobody", "no one", "none of us", "no", "somebody else", "someone else")
_WHO = Question(
    "Who is the game master? Tap your button once, or twice if it's nobody seated.",
    "player",
    tuple((said, False) for said in _NOBODY),
    taps=(ME, False),
)


@handler
def ask_for_game_master(turn: Turn[Any], at: int = 0) -> None:
    if turn.table.game_master or not turn.table.seats[1:]:
        return

    def chosen(player: Value) -> Command:
        return command("name_game_master", player=player)

    if not lead(turn, [Step(_WHO, chosen)], command("ask_for_game_master"), at):
        who_is_game_master(turn)


@handler
def name_game_master(turn: Turn[Any], player: Player | None = None) -> None:
    """Any game master before them becomes a player again."""
    if not turn.table.seating:
        _check_has_one(turn)
    if not player and turn.button == turn.table.game_masters_button:
        return who_is_game_master(turn)
    seat = turn.table.seat_of(turn.who(player, "Who is the game master?"))
    if (was := turn.table.game_master) and was.player == seat.player:
        return who_is_game_master(turn)
    turn.table = turn.table.with_game_master(seat)
    turn.did(f"{seat.name} becoming the game master")
    turn.say(f"{seat.name} is the game master, at button {spell(seat.button)}.")
    return turn.say(f"{was.name} is a player again." if was else "")


@handler
def game_master_plays(turn: Turn[Any], game_master: str = "") -> None:
    """`game_master` is only how they were named."""
    if not (seat := turn.table.game_master):
        _check_has_one(turn)
        raise Declined("No seat is the game master's. For one more, say: add a player.")
    turn.table = turn.table.with_game_master(None)
    turn.did(f"{seat.name} becoming a player")
    turn.say(f"{seat.name} is a player again.")
    if not turn.table.seating:
        who_is_game_master(turn)


@handler
def who_is_game_master(turn: Turn[Any]) -> None:
    button = spell(turn.table.game_masters_button)
    if seat := turn.table.game_master:
        turn.say(f"{seat.name} is the game master, at button {button}.")
    else:
        _check_has_one(turn)
        turn.say(f"The game master's button is {button}.")


def _check_has_one(turn: Turn[Any]) -> None:
    if not turn.has_game_master:
        raise Declined("This game has no game master.")
