"""Switching a game's house rules, and saying which are on."""

from dataclasses import replace
from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.prose import capital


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


def _standing(box: Box, turn: Turn[Any], key: str) -> str:
    return f"{capital(box.game.house_rules[key])}: {_on_or_off(turn.house_rule(key))}."


def _on_or_off(on: bool) -> str:
    return "on" if on else "off"
