"""Several actions from one sentence: each in order, and in one reply."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from companion.command import EVERYONE, UNSAID, Command, Value, parts_of
from companion.dialogue.box import Box
from companion.dialogue.reply import Effect, Reply
from companion.events import Heard
from companion.game_api.seats import Table
from companion.prose import capital
from companion.understanding.read_back import phrase_for

Perform = Callable[[Command], Reply]


def each_action(heard: Heard, table: Table) -> list[Command]:
    return [each for given in (heard.command, *heard.then) for each in _for_everyone(given, table)]


def in_turn(commands: Sequence[Command], box: Box, perform: Perform) -> Reply:
    """One that is refused is named, and the rest go on. After a question, they wait for it."""
    given, *rest = commands
    reply = perform(given)
    if Effect.REFUSED in reply.effect:
        which = capital(phrase_for(given, box.phrasebook))
        reply = Reply(f"{which}: not done.").followed_by(reply)
    return _and_then(reply, rest, box, perform)


def _and_then(reply: Reply, rest: Sequence[Command], box: Box, perform: Perform) -> Reply:
    if not rest:
        return reply
    if asking := box.conversation.asking:

        def resume(value: Value) -> Reply:
            return _and_then(asking.resume(value), rest, box, perform)

        box.conversation.ask(replace(asking, resume=resume))
        return reply
    return reply.followed_by(in_turn(rest, box, perform))


def _for_everyone(given: Command, table: Table) -> Iterator[Command]:
    name = next((name for name, value in given.slots.items() if EVERYONE in parts_of(value)), None)
    if name is None:
        yield given
        return
    whom: Sequence[Value] = table.present or [UNSAID]
    if isinstance(given.slots[name], tuple):
        whom = [cast(Value, tuple(whom))]
    for value in whom:
        yield from _for_everyone(Command(given.name, {**given.slots, name: value}), table)
