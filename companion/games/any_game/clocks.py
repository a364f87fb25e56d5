"""Clocks, whose segments fill as trouble or a long task draws on."""

import re
from typing import Any

from companion.command import command
from companion.game_api.free_text import part_of
from companion.game_api.game import handler
from companion.game_api.own_names import own_name
from companion.game_api.question import how_many, numbered, one_of
from companion.game_api.turn import Declined, Turn, View
from companion.games.any_game import keeping, reports
from companion.phrases.choices import NUMBERS
from companion.phrases.words import words_of
from companion.prose import capital, counted, sentence, spell
from rules.any_game.ledger import MOST_SEGMENTS, Clock, named

_SIZE = re.compile(r"(?i),? (?:with|of) ([\w -]+?) (?:segment|part|tick|step)s?\W*$")


@handler
def make_clock(turn: Turn[Any], note: str = "", segments: int | None = None) -> None:
    if not note:
        again = command("make_clock", **{} if segments is None else {"segments": segments})
        return turn.offer("Hold and say the clock's name.", "a clock", again)
    if segments is None:
        note, segments = _name_and_size(turn, note)
    name = own_name(turn, note, "a clock")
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
    before = _existing(turn, clock) if clock else _which(turn)
    if (after := before.ticked(sign * (how_often or amount))) == before:
        raise Declined(f"No change. {reports.progress(before)}")
    keeping.keep(turn, "clocks", after)
    turn.did(f"{'ticking' if sign > 0 else 'winding back'} {after.name}")
    turn.say(reports.progress(after))
    turn.aside(reports.progress(after))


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


def _existing(view: View[Any], name: str) -> Clock:
    if not (clock := named(view.table.ledger.clocks, name)):
        raise Declined("There is no such clock.")
    return clock


def _which(turn: Turn[Any]) -> Clock:
    if not (clocks := turn.table.ledger.clocks):
        raise Declined("There are no clocks. Say: make a clock called, and its name.")
    if not clocks[1:]:
        return clocks[0]
    names = [clock.name for clock in clocks]
    options = {spell(number): name for number, name in enumerate(names, 1)}
    question = one_of(f"Which clock? {numbered(names)}", options, answers="{clock}")
    return _existing(turn, str(turn.ask(question)))


def _name_and_size(view: View[Any], note: str) -> tuple[str, int | None]:
    """Free words run to the end of a phrase, and so may have taken "with six segments" along."""
    found = _SIZE.search(view.words_in(note))
    if found and isinstance(size := NUMBERS.values.get(words_of(found[1])), int):
        return part_of(note, 0, found.start()), size
    return note, None
