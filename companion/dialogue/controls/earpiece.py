"""Choosing the game master's earpiece by ear, and doing without it."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.question import Question, yes_or_no
from companion.game_api.turn import Declined, Turn

TRIAL = "earpiece at "  # with an output's name, the id of the question about that output
# Grave, as a "yes" in the table's talk could send every secret to a loudspeaker.
IS_IT_THERE = replace(
    yes_or_no("Do my next words come from the earpiece alone?", grave=True),
    fleeting=True,
    patience=20.0,
)


@handler
def choose_earpiece(box: Box, turn: Turn[Any]) -> None:
    if not turn.has_game_master:
        raise Declined("This game has no game master, so it has no secrets for an earpiece.")
    if turn.has_earpiece:
        turn.say("An earpiece is chosen already. To choose another, first say: no earpiece.")
        return turn.confide("This is the earpiece.", instead="")
    if len(outputs := box.senses.outputs()) < 2:
        raise Declined("I have no second output. Plug an earpiece in, or name it in the settings.")
    # The speaker's own comes last. The sound may have moved to the earpiece as it was plugged in.
    return turn.then(command("try_earpiece", outputs=(*outputs[1:], outputs[0])))


@handler
def try_earpiece(box: Box, turn: Turn[Any], outputs: tuple[str, ...]) -> None:
    for output in outputs:
        if turn.ask(IS_IT_THERE.saved_as(TRIAL + output)):
            box.situation.earpiece = output
            return turn.say("The game master's secrets now go to the earpiece alone.")
    return turn.say("That was the last output, so there is no earpiece. Check its plug.")


@handler
def drop_earpiece(box: Box, turn: Turn[Any]) -> None:
    if not box.situation.earpiece:
        raise Declined("No earpiece is in use. To choose one, say: use an earpiece.")
    box.situation.earpiece = ""
    until = " until I restart, as the settings name one" * bool(box.settings.earpiece.name)
    turn.say(f"No earpiece{until}. I'll say a secret aloud if the game master holds and asks.")


def output_on_trial(question: Question) -> str:
    return question.id.removeprefix(TRIAL) if question.id.startswith(TRIAL) else ""
