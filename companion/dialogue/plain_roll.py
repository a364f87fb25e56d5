"""The latest roll of dice that belong to no game, which is the last roll until the game has one."""

from collections.abc import Container
from dataclasses import dataclass

from companion.command import Command, is_open
from rules.dice import Faces

# What each command about the last roll becomes, when that was a plain one.
_FOR_PLAIN_DICE = {
    "why": "explain_plain_roll",
    "read_the_dice": "read_plain_roll",
    "odds": "odds_of_plain_roll",
    "add_bonus": "add_to_plain_roll",
    "roll_again": "repeat_plain_roll",
}
_NAMES_NO_ROLL = {"sign", "amount"}  # any other slot, such as a player, picks out a game's roll


@dataclass(frozen=True)
class PlainRoll:
    dice: str  # in notation
    faces: Faces  # all of them, in the order thrown


def about_last_roll(
    given: Command, plain: PlainRoll | None, of_the_game: Container[str]
) -> Command:
    """A game that has no meaning of its own for such a command also leaves it to plain dice."""
    if given.name not in _FOR_PLAIN_DICE or is_open(given):
        return given
    is_plain = plain and given.slots.keys() <= _NAMES_NO_ROLL
    if is_plain or given.name not in of_the_game:
        return Command(_FOR_PLAIN_DICE[given.name], given.slots)
    return given
