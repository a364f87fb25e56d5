"""Playing the latest actions again, with one of them changed or left out.

Each is given the answers and the dice that it had. Whatever it newly lacks, the table is asked for.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, cast

from companion.command import Command, Value, parts_of
from companion.dialogue.box import Box
from companion.dialogue.errands import Errand, as_commands, from_commands
from companion.dialogue.handlers import BoxTurn
from companion.game_api.question import Question, Throw
from companion.game_api.turn import Answer, Declined, S, Turn, asked_as
from companion.journal.journal import Correction, Journal
from companion.store import Entry
from rules.dice import Faces
from rules.dice.expressions import Sides
from rules.refusal import Refusal

REACH = 30  # entries that a correction looks back through


@dataclass(frozen=True)
class Action:
    """One thing that the table did. It has several entries if it stopped to ask."""

    entries: tuple[Entry, ...]
    errands: tuple[Errand, ...]

    @property
    def label(self) -> str:
        return self.entries[-1].label

    @property
    def is_recording(self) -> bool:
        return self.errands[0].is_recording


def latest_actions(journal: Journal[Any]) -> list[Action]:
    """Oldest first, and none from before format 2, which kept no commands."""
    actions: list[Action] = []
    for entry in journal.standing()[-REACH:]:
        errands = tuple(from_commands(entry.commands))
        if not errands:
            actions.clear()
        elif errands[0].continues and actions:
            actions[-1] = Action((*actions[-1].entries, entry), actions[-1].errands + errands)
        else:
            actions.append(Action((entry,), errands))
    return actions


@dataclass(kw_only=True)
class Again(Turn[S]):
    """A second go at an action."""

    asker: Turn[S]  # the turn of the correction itself
    recalled: list[Answer] = field(default_factory=list)

    def ask(self, question: Question) -> Value:
        known = [answer for answer in self.recalled if answer.to == asked_as(question)]
        return self._given(question, known, lambda: self.asker.ask(question))

    def throw(
        self,
        dice: int,
        thrower: str,
        id: str = "",
        by: str | None = None,
        sides: Sides | None = None,
    ) -> Faces:
        """The dice stand if as many were thrown, whoever is now said to have thrown them."""
        throw = Throw(thrower, dice, id, sides, by)
        alike = (a for a in self.recalled if isinstance(a.value, tuple) and len(a.value) == dice)
        known = [a for a in alike if all(face in throw.faces for face in parts_of(a.value))]
        faces = self._given(throw, known, lambda: self.asker.throw(dice, thrower, id, by, sides))
        if known[0].thrown_for if known else self.asker.table.throws_real_dice(by):
            self.answers[-1] = replace(self.answers[-1], thrown_for=throw)
        return cast(Faces, faces)

    def _given(
        self, need: Question | Throw, known: list[Answer], fresh: Callable[[], Value]
    ) -> Value:
        if known:
            self.recalled.remove(known[0])
        self.answers.append(Answer(asked_as(need), known[0].value if known else fresh()))
        return self.answers[-1].value


def rewrite(
    box: Box,
    turn: BoxTurn[S],
    actions: Sequence[Action],
    instead: Sequence[Errand],
    *,
    renumbers: bool = True,
) -> list[Again[S]]:
    """Put `instead`, if any, in place of the first of these, the latest actions.

    If that `renumbers` things, each recording goes to whatever is now offered before it.
    Gives each action as it went this time.
    """
    replaced = [entry for action in actions for entry in action.entries]
    turn.table, turn.state = box.journal.before(replaced)
    later = actions[1:] if instead else list(dropwhile(lambda a: a.is_recording, actions[1:]))
    plays: list[Again[S]] = []
    entries: list[Entry] = []
    if instead:
        plays.append(_play(box, turn, instead, entries, to_the_end=True))
    for action in later:
        errands = action.errands
        if renumbers and action.is_recording and plays and (offer := plays[-1].offered):
            errands = (_as_offered(errands[0], offer.command), *errands[1:])
        try:
            plays.append(_play(box, turn, errands, entries, to_the_end=False))
        except (Refusal, Declined) as no:
            why = box.handlers.why_not(turn, no)
            raise Declined(f"It stands, because of what came after: {action.label}. {why}") from no
    turn.correction = Correction(len(replaced), entries)
    return plays


def _play(
    box: Box,
    turn: Turn[S],
    errands: Sequence[Errand],
    entries: list[Entry],
    *,
    to_the_end: bool,
) -> Again[S]:
    """An action that the table left at a question stops there again, unless `to_the_end`."""
    before = turn.table, turn.state
    again = Again(
        turn.state,
        turn.table,
        turn.house_defaults,
        has_game_master=turn.has_game_master,
        words_for=turn.words_for,
        chance=turn.chance,
        button=errands[0].button,
        can_hear=turn.can_hear,
        invitations_welcome=turn.invitations_welcome,
        asker=turn,
        recalled=[answer for errand in errands for answer in errand.answers],
    )
    played: list[Errand] = []
    following: Command | None = errands[0].command
    while following and (to_the_end or len(played) < len(errands)):
        played.append(box.handlers.play(replace(errands[0], command=following, answers=()), again))
        following = again.begin_next()
    after = turn.table, turn.state = again.table, again.state
    commands = as_commands(played)
    entries.append(box.journal.entry_for(before, after, again.label, again.moments, commands))
    return again


def _as_offered(recording: Errand, offered: Command) -> Errand:
    """What it names may have another number now."""
    if offered.name != recording.command.name:
        return recording
    slots = {**recording.command.slots, **offered.slots}
    return replace(recording, command=Command(offered.name, slots))
