"""Leading the table through a long job, one short question at a time.

A game lists the job's steps, and leaves out those that its state answers already. Each answer
becomes an ordinary command, after which the list is made afresh. So there is nothing to keep but
a place in the list, and a step can be answered ahead, undone, or taken up after a restart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from companion.command import Command, command
from companion.game_api.question import SKIPPED, Question
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, S, Turn, View
from rules.players import Player

PATIENCE = 30.0  # seconds; these answers take some thought
_NO_WORDS = (
    *("pass", "none", "nothing", "no", "no thanks", "not yet", "later", "next"),
    *("i don't know", "i don't know yet", "no idea", "not sure", "i'm not sure"),
)


@dataclass(frozen=True)
class Step:
    question: Question
    command_for: Callable[[Any], Command]  # given the answer


@dataclass(frozen=True)
class CharacterForm(Generic[S]):
    """What a game asks about each player's character."""

    steps: Callable[[View[S], Player], Sequence[Step | None]]  # None for each that is answered
    read_back: Callable[[Turn[S], Player], None]
    answered_by: tuple[str, ...]  # the commands that fill in some part of it
    afterwards: str  # how to go on, once everyone has a character


def name_question(view: View[Any], player: Player) -> Question:
    text = f"{view.name(player)}, hold and say your character's name."
    return Question(
        text, of=player, stand_in="a name", takes_a_name=True, outranks=("name_character",)
    )


def with_its_words(question: Question, then: Command) -> Step:
    """A step whose answer becomes the command's `note`."""
    return Step(question, lambda note: command(then.name, **then.slots, note=note))


def lead(
    turn: Turn[Any],
    steps: Sequence[Step | None],
    itself: Command,
    at: int = 0,
    *,
    answered_by: tuple[str, ...] = (),
    patience: float = 0.0,
) -> bool:
    """Ask the first open step from `at` on. False if there is none.

    `itself` is the command that is leading, and must take `at`. The questions go on after any of
    the commands in `answered_by`, and any other that changes the game ends them. A no skips.
    """
    if not (waiting := _askable(turn, steps, at)):
        return False
    place, step = waiting[0]
    skipping = ((said, SKIPPED) for said in (_NO_WORDS if step.question.stand_in else ("skip",)))
    options = (*step.question.options, *skipping)
    question = replace(step.question, options=options, is_a_step=True, answered_by=answered_by)
    answer = turn.ask(replace(question, patience=patience or question.patience))
    if answer is False or answer == SKIPPED:
        turn.then(command(itself.name, **itself.slots, at=place + 1))
    else:
        turn.then(step.command_for(answer))
        turn.afterwards = command(itself.name, **itself.slots, at=place)
    return True


def begin_characters(turn: Turn[S], form: CharacterForm[S], player: Player | None) -> None:
    """One player's, or those of all who have something left to fill in."""
    if not turn.table.present:
        raise Declined(NOBODY_SEATED)
    players = (player,) if player else turn.table.present
    if not any(any(form.steps(turn, each)) for each in players):
        turn.say("There is nothing left to fill in.")
        return form.read_back(turn, player) if player else turn.guide(form.afterwards)
    if not (players := tuple(p for p in players if _askable(turn, form.steps(turn, p)))):
        raise Declined("The rest needs a microphone, so keep it on paper.")
    turn.tip("Say skip to pass over a question, or never mind to stop.")
    return turn.then(command("ask_about_character", players=players))


def ask_about_character(
    turn: Turn[S], form: CharacterForm[S], players: tuple[Player, ...], at: int
) -> None:
    """The first of these players' characters, and then the others'."""
    itself = command("ask_about_character", players=players)
    steps = form.steps(turn, players[0])
    if lead(turn, steps, itself, at, answered_by=form.answered_by, patience=PATIENCE):
        return
    form.read_back(turn, players[0])
    if players[1:]:
        turn.then(command(itself.name, players=players[1:]))
    else:
        turn.guide(form.afterwards)


def _askable(turn: Turn[Any], steps: Sequence[Step | None], at: int = 0) -> list[tuple[int, Step]]:
    return [
        (place, step)
        for place, step in enumerate(steps)
        if step and place >= at and (turn.can_hear or not step.question.stand_in)
    ]
