"""Clocks, whose segments fill as trouble or a long task draws on."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import by_place, how_many, numbered, one_of
from companion.game_api.turn import Declined, Turn, View
from companion.games.any_game import keeping, reports
from companion.prose import capital, counted, sentence, spell
from rules.any_game.ledger import MOST_SEGMENTS, Clock, named


@handler
def make_clock(turn: Turn[Any], note: str = "", segments: int | None = None) -> None:
    if not note:
        again = command("make_clock", **{} if segments is None else {"segments": segments})
        return turn.offer("Hold and say the clock's name.", "a clock", again)
    name, segments = keeping.new_name(turn, note, segments, "a clock")
    if old := keeping.called(turn, turn.table.ledger.clocks, name):
        raise Declined(f"There is such a clock already. {reports.progress(old)}")
    if segments is None:
        segments = int(str(turn.ask(how_many("How many segments?"))))
    if not 1 <= segments <= MOST_SEGMENTS:
        raise Declined(f"A clock has from one to {spell(MOST_SEGMENTS)} segments.")
    keeping.keep(turn, "clocks", Clock(name, segments))
    turn.did(f"the clock called {name}")
    turn.say(text := capital(f"{name}: a clock with {counted(segments, 'segment')}."))
    turn.record(text)
    return turn.tip("Say tick, and its name.")


@handler
def tick_clock(
    turn: Turn[Any], sign: int, clock: str = "", amount: int = 1, how_often: int | None = None
) -> None:
    _move(turn, _meant(turn, clock), sign * (how_often or amount))


@handler
def set_clock(turn: Turn[Any], value: int, clock: str = "") -> None:
    meant = _meant(turn, clock)
    if value > meant.segments:
        raise Declined(capital(f"{meant.name} has only {counted(meant.segments, 'segment')}."))
    _move(turn, meant, value - meant.filled)


@handler
def fill_clock(turn: Turn[Any], clock: str = "") -> None:
    meant = _meant(turn, clock)
    _move(turn, meant, meant.segments)


@handler
def read_clocks(turn: Turn[Any], clock: str = "") -> None:
    clocks = [_existing(turn, clock)] if clock else turn.table.ledger.clocks
    turn.say(" ".join(map(reports.progress, clocks)) or "There are no clocks.")


@handler
def drop_clock(turn: Turn[Any], clock: str) -> None:
    gone = _existing(turn, clock)
    keeping.change(turn, clocks=tuple(c for c in turn.table.ledger.clocks if c is not gone))
    turn.did(f"removing {clock}")
    turn.say(sentence(f"Removed: {clock}"))


def _move(turn: Turn[Any], before: Clock, segments: int) -> None:
    if (after := before.ticked(segments)) == before:
        raise Declined(f"No change. {reports.progress(before)}")
    keeping.keep(turn, "clocks", after)
    turn.did(f"{'ticking' if segments > 0 else 'winding back'} {after.name}")
    turn.say(reports.progress(after))
    turn.aside(reports.progress(after))


def _existing(view: View[Any], name: str) -> Clock:
    if not (clock := named(view.table.ledger.clocks, name)):
        raise Declined("There is no such clock.")
    return clock


def _meant(turn: Turn[Any], name: str) -> Clock:
    """The one that is named, or the only one; failing that, it asks."""
    if name:
        return _existing(turn, name)
    if not (clocks := turn.table.ledger.clocks):
        raise Declined("There are no clocks. Say: make a clock called, and its name.")
    if not clocks[1:]:
        return clocks[0]
    names = [clock.name for clock in clocks]
    options = {spell(number): name for number, name in enumerate(names, 1)}
    question = one_of(f"Which clock? {numbered(names)}", options, answers="{clock}")
    question = replace(question, options=(*question.options, *by_place(names)))
    return _existing(turn, str(turn.ask(question)))
