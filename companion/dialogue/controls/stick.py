"""Agreeing that a USB stick may be written to. Until then it is only read."""

from dataclasses import replace
from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn

NO_STICK = "There is no stick. Plug one in, and I'll offer to save to it."
# Grave, so that a "yes" in the table's talk gives nothing away.
SAVE_TO_IT = replace(yes_or_no("Save tonight's story to it?", grave=True), fleeting=True)


@handler
def offer_to_save(box: Box, turn: Turn[Any]) -> None:
    if turn.ask(SAVE_TO_IT):
        save_to_stick(box, turn)
    else:
        turn.say("Nothing is written.")


@handler
def save_to_stick(box: Box, turn: Turn[Any], every_game: bool = False) -> None:
    if not box.save_to_stick:
        raise Declined(NO_STICK)
    turn.say(box.save_to_stick(every_game))
