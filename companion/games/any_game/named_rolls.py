"""Dice that are given a name, so that nobody has to say them again."""

from collections.abc import Sequence
from typing import Any

from companion.command import command
from companion.game_api.dice import as_asked, within_limits
from companion.game_api.game import handler
from companion.game_api.own_names import own_name
from companion.game_api.turn import Declined, Turn
from companion.games.any_game import keeping
from companion.phrases.dice import dice_in_words, expression_of
from companion.prose import listed
from rules.any_game.outcomes import NamedRoll
from rules.dice.limits import check
from rules.players import Player


@handler
def name_roll(
    turn: Turn[Any], dice: str, roll: str = "", note: str = "", player: Player | None = None
) -> None:
    with within_limits():
        check(expression_of(dice))
    if not (name := roll or own_name(turn, note, "a roll")):
        raise Declined("Give it a name, as in: my fireball is three d six.")
    owner = turn.who(player, "Whose roll?")
    alike = keeping.called(turn, turn.table.ledger.rolls, name)
    kept = NamedRoll(alike.name if alike else name, dice, owner, alike.sounds_like if alike else "")
    keeping.keep(turn, "rolls", kept)
    turn.did(f"{turn.name(owner)}'s {kept.name}")
    turn.say(f"{turn.name(owner)}'s {kept.name} is {dice_in_words(dice)}.")


@handler
def make_roll(
    turn: Turn[Any], roll: str, player: Player | None = None, advantage: bool | None = None
) -> None:
    expression = as_asked(roll_called(turn, roll, player)[0].dice, advantage)
    turn.then(command("roll_dice", dice=str(expression)))


def roll_called(
    turn: Turn[Any], name: str, player: Player | None
) -> tuple[NamedRoll, Player | None]:
    """The player's own, or else the game's; and whose it is, if that can be told."""
    rolls = {roll.owner: roll for roll in turn.table.ledger.rolls if roll.name == name}
    player = player or turn.speaker
    if not player and None not in rolls and rolls:
        player = turn.who(None, f"Whose {name}?") if len(rolls) > 1 else next(iter(rolls))
    if not (found := rolls.get(player) or rolls.get(None)):
        raise Declined(_only_for(turn, name, list(filter(None, rolls))))
    return found, player


def _only_for(turn: Turn[Any], name: str, owners: Sequence[Player]) -> str:
    if not owners:
        return "There is no such roll."
    return f"I know {name} only for {listed(map(turn.name, owners))}."
