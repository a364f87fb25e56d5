"""Calls a command's handler on a turn, in earnest or as a rehearsal. It commits nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, Generic, get_type_hints

from companion.command import EVERYONE, Command, is_open
from companion.dialogue import game_master
from companion.dialogue.completion import completed
from companion.dialogue.current_game import CurrentGame
from companion.dialogue.errands import Errand
from companion.dialogue.plain_roll import PlainRoll
from companion.dialogue.reply import Prompt, Reply
from companion.dialogue.throws import WantedThrow
from companion.game_api import roll_replies
from companion.game_api.dice import throw_dice
from companion.game_api.game import Handler, handlers_in
from companion.game_api.question import Question, Throw
from companion.game_api.seats import Table
from companion.game_api.turn import Answer, Declined, Line, S, Turn, View, Wanted
from companion.games.any_game import HANDLERS
from companion.journal.changes import decode
from companion.journal.journal import Correction
from companion.phrases.dice import expression_of
from rules.refusal import Refusal

ROLLED = "rolled"  # the slot for dice that stand for an `amount`

_parameters = cache(get_type_hints)
_ABOUT_ROLES = handlers_in(game_master)


@dataclass(kw_only=True)
class BoxTurn(Turn[S]):
    """With what the box's own handlers may do, and a game's may not."""

    correction: Correction | None = None
    resumed: Errand | None = None  # what `then` goes on with, if it has had answers already
    plain_roll: PlainRoll | None = None  # of dice that stood for an amount
    prompt: Prompt | None = None  # for something that was being waited for already

    def end_with(self, reply: Reply) -> None:
        self.say(reply.news)
        self.prompt = reply.prompt


@dataclass(frozen=True)
class Outcome:
    """Of a rehearsal. It is equal for commands that come to the same thing."""

    table: Table
    state: object
    untried: tuple[Command, ...] = ()
    asks: Question | Throw | None = None
    said: tuple[Line, ...] = ()  # if that is all that it does

    def changes(self, view: View[Any]) -> bool:
        return self.state is not view.state or self.table.ledger != view.table.ledger


class Handlers(Generic[S]):
    def __init__(self, current: CurrentGame[S], of_the_box: Mapping[str, Handler]) -> None:
        self._current, self._game = current, current.journal.game
        self._by_name = {**of_the_box, **HANDLERS, **self._game.handlers}

    def turn_for(self, errand: Errand, random: Random) -> BoxTurn[S]:
        return BoxTurn(
            **vars(self._current.view),
            chance=random,
            button=errand.button,
            can_hear=self._current.situation.can_hear,
            brief=self._current.situation.brief,
            invitations_welcome=self._current.tips.invitations_welcome,
            answers=list(errand.answers),
        )

    def play(self, errand: Errand, turn: Turn[S]) -> Errand:
        """Run one handler, and give the errand with all the answers and dice that it had."""
        before = turn.state
        self._call(errand.command, turn)
        if turn.table.seating and turn.table.seats[1:] and turn.state is not before:
            turn.table = replace(turn.table, seating=False)  # they have begun to play
        return replace(errand, answers=tuple(turn.answers))

    def rehearse(self, command: Command, button: int | None, *then: Command) -> Outcome | None:
        """What a command would come to, with any that follow it. None if one would be refused."""
        turn = self.turn_for(Errand(command, button), Random(0))
        untried = list(map(self._current.meant_by, (command, *then)))
        try:
            while untried and self._can_rehearse(untried[0]):
                self._call(untried[0], turn)
                untried[:1] = filter(None, [turn.begin_next()])
        except Wanted as wanted:
            return Outcome(turn.table, turn.state, tuple(untried), wanted.need)
        except (Refusal, Declined):
            return None
        outcome = Outcome(turn.table, turn.state, tuple(untried))
        only_tells = not outcome.changes(self._current.view)
        return replace(outcome, said=tuple(turn.lines)) if only_tells else outcome

    def completed(
        self, commands: Sequence[Command], button: int | None, answers: tuple[Answer, ...]
    ) -> list[Command]:
        """With nothing left open. Raises `Wanted` for a part that the answers do not give."""
        turn = self.turn_for(Errand(commands[0], button, answers), Random(0))
        return [self._completed(command, turn) for command in commands]

    def still_wants(self, wanted: WantedThrow, now: tuple[Table, S]) -> bool:
        """Whether its command would still stop at the same throw, now that the game has changed."""
        turn = self.turn_for(wanted.errand, Random(0))
        turn.table, turn.state, turn.throw_wanted = *now, False
        try:
            self._call(wanted.errand.command, turn)
        except Wanted as again:
            return isinstance(again.need, Throw) and wanted.is_for(again.need)
        except (Refusal, Declined):
            pass
        return False

    def why_not(self, view: View[S], no: Refusal | Declined) -> str:
        return self._game.explain(view, no) if isinstance(no, Refusal) else str(no)

    def only_changes_the_turn(self, command: Command) -> bool:
        """The box's own handlers do more, so they cannot be run on trial or after a restart."""
        return self.is_of_the_game(command) or command.name in _ABOUT_ROLES or is_open(command)

    def is_of_the_game(self, command: Command) -> bool:
        return command.name in self._game.handlers or command.name in HANDLERS

    def _can_rehearse(self, command: Command) -> bool:
        """A correction can be, unless it may be about an open question and not the journal."""
        asking = self._current.conversation.asking
        is_a_correction = command.name == "correct" and not (asking and asking.errand)
        is_safe = self.only_changes_the_turn(command) or is_a_correction
        return is_safe and not is_open(command, (EVERYONE,))

    def _call(self, command: Command, turn: Turn[S]) -> None:
        if is_open(command):
            return turn.then(self._completed(command, turn))
        if ROLLED in command.slots:
            command = _with_its_amount(command, turn)
        handler = self._by_name[command.name]
        hints = _parameters(getattr(handler, "func", handler))
        slots = {slot: decode(value, hints.get(slot, Any)) for slot, value in command.slots.items()}
        return handler(turn, **slots)

    def _completed(self, command: Command, turn: Turn[S]) -> Command:
        book, spoken_of = self._current.phrasebook, self._current.conversation.spoken_of
        return completed(command, turn, self._game, book, spoken_of)


def _with_its_amount(command: Command, turn: Turn[Any]) -> Command:
    """The dice are thrown, so that no handler need know of them."""
    slots = dict(command.slots)
    expression = expression_of(dice := str(slots.pop(ROLLED)))
    if expression.target or expression.times > 1:
        raise Declined("Dice that stand for an amount can have no target and no repeats.")
    rolls, faces = throw_dice(turn, expression, id="amount")
    turn.say(roll_replies.result(expression, rolls))
    if isinstance(turn, BoxTurn):
        turn.plain_roll = PlainRoll(dice, faces)
    return Command(command.name, {**slots, "amount": max(0, rolls[0].total)})
