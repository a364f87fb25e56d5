"""Calls a command's handler on a turn, in earnest or as a rehearsal. It commits nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, Generic, get_type_hints

from companion.command import EVERYONE, Command, is_open
from companion.dialogue.completion import completed
from companion.dialogue.current_game import CurrentGame
from companion.dialogue.reply import Prompt, Reply
from companion.dialogue.throws import Errand, WantedThrow
from companion.game_api.game import Handler
from companion.game_api.question import Question, Throw
from companion.game_api.seats import Table
from companion.game_api.turn import Declined, Line, S, Turn, View, Wanted
from companion.journal.changes import decode
from companion.journal.journal import Correction
from rules.refusal import Refusal

_parameters = cache(get_type_hints)


@dataclass(kw_only=True)
class BoxTurn(Turn[S]):
    """With what the box's own handlers may do, and a game's may not."""

    correction: Correction | None = None
    resumed: Errand | None = None  # what `then` goes on with, if it has had answers already
    prompt: Prompt | None = None  # for something that was being waited for already
    tells_a_secret: bool = False

    def end_with(self, reply: Reply) -> None:
        self.say(reply.news)
        self.prompt = reply.prompt


@dataclass(frozen=True)
class Outcome:
    """Of a rehearsal. It is equal for commands that come to the same thing."""

    table: Table
    state: object
    untried: Command | None = None
    asks: Question | Throw | None = None
    said: tuple[Line, ...] = ()  # if that is all that it does


class Handlers(Generic[S]):
    def __init__(self, current: CurrentGame[S], of_the_box: Mapping[str, Handler]) -> None:
        self._current, self._game = current, current.journal.game
        self._by_name = {**of_the_box, **self._game.handlers}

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

    def rehearse(self, command: Command, button: int | None) -> Outcome | None:
        """What a command would come to. None if it would be refused."""
        turn = self.turn_for(Errand(command, button), Random(0))
        following: Command | None = self._current.meant_by(command)
        try:
            while following and self._can_rehearse(following):
                self._call(following, turn)
                following = turn.begin_next()
        except Wanted as wanted:
            return Outcome(turn.table, turn.state, following, wanted.need)
        except (Refusal, Declined):
            return None
        said = tuple(turn.lines) if turn.state is self._current.journal.state else ()
        return Outcome(turn.table, turn.state, following, said=said)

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
        return command.name in self._game.handlers or is_open(command)

    def _can_rehearse(self, command: Command) -> bool:
        return self.only_changes_the_turn(command) and not is_open(command, (EVERYONE,))

    def _call(self, command: Command, turn: Turn[S]) -> None:
        if is_open(command):
            book, spoken_of = self._current.phrasebook, self._current.conversation.spoken_of
            return turn.then(completed(command, turn, self._game, book, spoken_of))
        handler = self._by_name[command.name]
        hints = _parameters(getattr(handler, "func", handler))
        slots = {slot: decode(value, hints.get(slot, Any)) for slot, value in command.slots.items()}
        return handler(turn, **slots)
