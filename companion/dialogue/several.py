"""Several actions from one sentence: each in order, and in one reply."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from companion.command import EVERYONE, UNSAID, Command, Value, parts_of
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.reply import Reply
from companion.events import Heard
from companion.game_api.seats import Table
from companion.prose import capital
from companion.understanding.read_back import phrase_for

Perform = Callable[[Command], Reply]


def each_action(heard: Heard, table: Table) -> list[Command]:
    return [each for given in (heard.command, *heard.then) for each in _for_everyone(given, table)]


def in_turn(commands: Sequence[Command], box: Box, perform: Perform) -> Reply:
    """One that is refused is named, and the rest go on. After a question, they wait for it."""
    runner, (given, *rest) = box.runner, commands
    refusals = runner.refusals
    reply = perform(given)
    if runner.refusals > refusals:
        recording.discard(box, given)
        which = capital(phrase_for(given, runner.phrasebook))
        reply = replace(reply, text=f"{which}: not done. {reply.text}")
    return _and_then(reply, rest, box, perform)


def _and_then(reply: Reply, rest: Sequence[Command], box: Box, perform: Perform) -> Reply:
    if not rest:
        return reply
    if asking := box.conversation.asking:

        def resume(value: Value) -> Reply:
            return _and_then(asking.resume(value), rest, box, perform)

        box.conversation.ask(replace(asking, resume=resume))
        return reply
    more = in_turn(rest, box, perform)
    owed_to, rolled = reply.owed_to or more.owed_to, reply.rolled or more.rolled
    return replace(reply.followed_by(more.text), owed_to=owed_to, rolled=rolled)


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
