"""Taking things back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.handlers import BoxTurn
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn, View
from companion.prose import spell

MOST_UNDONE = 10  # at once; each is read back


@handler
def undo(box: Box, turn: BoxTurn[Any]) -> None:
    """A throw in progress goes first, if it is the latest thing that happened."""
    wanted = None if box.conversation.acted_since_throw else box.conversation.wanted
    if wanted and wanted.faces:
        turn.say("Undone: those dice.")
        turn.end_with(box.runner.want(replace(wanted, faces=())))
    elif wanted:
        never_mind(box, turn)
    else:
        back = " For the one before, say: resume the last game." * (box.journal.id > 1)
        _step(box, turn, box.journal.undo, f"There is nothing to undo in this game.{back}")


@handler
def undo_many(box: Box, turn: Turn[Any], times: int) -> None:
    if not 1 <= times <= MOST_UNDONE:
        raise Declined(f"I can undo from one to {spell(MOST_UNDONE)} things at a time.")
    before, undone = box.view, list(filter(None, (box.journal.undo() for _ in range(times))))
    if not undone:
        raise Declined("There is nothing to undo in this game.")
    turn.say(f"Undone: {'; '.join(undone)}.")
    _after_a_step(box, turn, before)


@handler
def redo(box: Box, turn: Turn[Any]) -> None:
    _step(box, turn, box.journal.redo, "There is nothing to redo.")


@handler
def never_mind(box: Box, turn: Turn[Any]) -> None:
    turn.say("That throw is off." if box.conversation.wanted else "All right.")
    box.runner.want(None)
    box.conversation.withdraw_offers()


@handler
def pick_up(box: Box, turn: BoxTurn[Any]) -> None:
    """Ask again for whatever was being asked for, before an undo or a restart."""
    for offer in box.conversation.offers.values():
        turn.say(recording.reminder(turn, offer))
    if errand := box.conversation.take_unanswered():
        turn.resumed = errand
        turn.then(errand.command)


@handler
def nothing_to_cancel(box: Box, turn: Turn[Any]) -> None:
    """It may have been meant for the last action, which must not seem to be gone."""
    never_mind(box, turn)
    if label := box.journal.last_label:
        turn.say(f"Say undo to take back {label}.")


@handler
def withdrawn(box: Box, turn: Turn[Any]) -> None:
    """A command that was taken back in the same breath."""
    turn.say("All right, nothing has changed.")


@handler
def skip(box: Box, turn: Turn[Any]) -> None:
    """With no prompt open. A game that has steps to skip has a handler of its own."""
    turn.say("There is nothing to skip.")


def _step(box: Box, turn: Turn[Any], step: Callable[[], str | None], otherwise: str) -> None:
    before = box.view
    if step() is None:
        turn.say(otherwise)
        return
    turn.say(box.journal.last_said)
    _after_a_step(box, turn, before)


def _after_a_step(box: Box, turn: Turn[Any], before: View[Any]) -> None:
    turn.say(box.read_back(before, box.view))
    if box.conversation.wanted:
        never_mind(box, turn)
    box.current.restore_prompts()
    turn.then(command("pick_up"))
