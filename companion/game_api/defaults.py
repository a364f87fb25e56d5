"""What a game answers to the shared phrases, until it has answers of its own."""

from typing import Any

from companion.command import command
from companion.game_api.turn import Declined, Turn
from companion.prose import listed


def roll(turn: Turn[Any]) -> None:
    raise Declined("Say which dice, as in: roll two d six.")


def about_no_roll(turn: Turn[Any]) -> None:
    raise Declined("I can only tell you that after a roll of plain dice.")


def where_are_we(turn: Turn[Any]) -> None:
    turn.say(f"At the table: {listed(map(turn.name, turn.table.present)) or 'nobody'}.")


def teach_me(turn: Turn[Any]) -> None:
    turn.then(command("what_can_i_say"))


def my_count(turn: Turn[Any]) -> None:
    turn.then(command("read_counters", **{"player": turn.speaker} if turn.speaker else {}))


DEFAULT_HANDLERS = {
    "roll": roll,
    "odds": about_no_roll,
    "read_the_dice": about_no_roll,
    "why": about_no_roll,
    "where_are_we": where_are_we,
    "teach_me": teach_me,
    "my_count": my_count,
}
