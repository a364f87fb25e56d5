"""Taking things back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.turn import Turn


@handler
def undo(box: Box, turn: Turn[Any]) -> None:
    """A throw in progress goes first, if it is the latest thing that happened."""
    wanted = None if box.conversation.acted_since_throw else box.gate.wanted
    if wanted and wanted.faces:
        turn.say(f"Undone: those dice. {box.gate.want(replace(wanted, faces=()))}")
    elif wanted:
        never_mind(box, turn)
    else:
        back = " For the one before, say: resume the last game." * (box.gate.journal.id > 1)
        _step(box, turn, box.gate.journal.undo, f"There is nothing to undo in this game.{back}")


@handler
def redo(box: Box, turn: Turn[Any]) -> None:
    _step(box, turn, box.gate.journal.redo, "There is nothing to redo.")


@handler
def never_mind(box: Box, turn: Turn[Any]) -> None:
    turn.say("That throw is off." if box.gate.wanted else "All right.")
    box.gate.want(None)
    box.conversation.withdraw_offers()


@handler
def skip(box: Box, turn: Turn[Any]) -> None:
    """With no prompt open. A game that has steps to skip has a handler of its own."""
    turn.say("There is nothing to skip.")


def _step(box: Box, turn: Turn[Any], step: Callable[[], str | None], otherwise: str) -> None:
    gate = box.gate
    before = gate.view
    if step() is None:
        turn.say(otherwise)
        return
    turn.say(gate.journal.last_said)
    turn.say(gate.game.read_back(before, gate.view))
    box.conversation.withdraw_offers()
    if gate.wanted:
        never_mind(box, turn)
