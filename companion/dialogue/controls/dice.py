"""Which dice the table uses, and which house rules."""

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


@handler
def switch_rule(box: Box, turn: Turn[Any], house_rule: str, on: bool) -> None:
    turn.table = replace(turn.table, house_rules={**turn.table.house_rules, house_rule: on})
    turn.did(f"switching {box.game.house_rules[house_rule]} {_on_or_off(on)}")
    turn.say(_standing(box, turn, house_rule))


@handler
def house_rules(box: Box, turn: Turn[Any]) -> None:
    rules = [_standing(box, turn, key) for key in box.game.house_rules]
    turn.say(" ".join(rules) or "This game has no house rules to switch.")
    if rules:
        turn.tip("Say a rule's name, then on or off.")


def _say_dice(turn: Turn[Any], real: bool, whose: str = "") -> None:
    kind = f"{'real' if real else 'virtual'} dice{whose}"
    turn.did(f"the change to {kind}")
    turn.say(f"{capital(kind)}.")
    if real:
        turn.tip("I'll name each throw. Say the faces, or use the reader.")


def _standing(box: Box, turn: Turn[Any], key: str) -> str:
    return f"{capital(box.game.house_rules[key])}: {_on_or_off(turn.house_rule(key))}."


def _on_or_off(on: bool) -> str:
    return "on" if on else "off"
