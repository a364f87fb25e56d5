"""Copying a game file into the game, and writing the game out as one."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any

from companion.game_api.seats import LONGEST_NAME
from companion.game_api.table_text import as_toml, seat_entry
from companion.game_api.turn import Turn, View
from companion.games.any_game import keeping, reports
from companion.games.open_table import sheets
from companion.games.open_table.game_file import GameFile, PlayerEntry
from companion.games.open_table.state import OpenGame
from companion.phrases.words import words_of
from rules.any_game.ledger import THE_TABLE, Counter
from rules.any_game.outcomes import NamedRoll
from rules.players import Player


def bring_in(turn: Turn[OpenGame], file: GameFile, players: Mapping[str, Player]) -> None:
    """The game then has its own copy of the rules, and never reads the file again."""
    state = turn.state
    known = {words_of(name) for name in state.stats}
    new = {s.name: s.sounds_like for s in file.every_stat() if words_of(s.name) not in known}
    turn.state = replace(
        state,
        title=file.title or state.title,
        credit=file.credit or state.credit,
        how_to_play=file.how_to_play or state.how_to_play,
        stats=state.stats | new,
        ladder=state.ladder | file.ladder,
        usual_roll=file.roll[0].name if file.roll else state.usual_roll,
    )
    keeping.keep(turn, "rolls", *(entry.roll() for entry in file.roll))
    for entry in file.player:
        _bring_in_player(turn, entry, players[entry.name])


def _bring_in_player(turn: Turn[OpenGame], entry: PlayerEntry, player: Player) -> None:
    stats = {words_of(name): name for name in turn.state.stats}
    sheets.rate(turn, player, {stats[words_of(name)]: n for name, n in entry.stats.items()})
    for name, count in entry.counters.items():
        counter = keeping.called(turn, turn.table.ledger.counters, name) or Counter(name)
        keeping.keep(
            turn, "counters", counter.set_to(THE_TABLE if counter.shared else player, count)
        )
    for name, dice in entry.rolls.items():
        alike = keeping.called(turn, turn.table.ledger.rolls, name)
        keeping.keep(turn, "rolls", NamedRoll(alike.name if alike else name, dice, player))


def as_file(view: View[OpenGame]) -> str:
    """With everything as it stands. What has lost its name, by being erased, is left out."""
    state, ledger = view.state, view.table.ledger

    def name(thing: Any) -> str:
        return view.words_in(thing.name)[:LONGEST_NAME].strip()

    def entries(things: Any) -> list[dict[str, Any]]:
        return [_keys(thing) | {"name": name(thing)} for thing in things if name(thing)]

    def player(of: Player) -> dict[str, Any]:
        counts = {name(c): c.of(of) for c in reports.players_counters(view) if name(c)}
        rolls = {name(r): r.dice for r in ledger.rolls if r.owner == of and name(r)}
        own = {"stats": state.ratings.get(of), "counters": counts, "rolls": rolls}
        return {key: filled for key, filled in own.items() if filled}

    counters = (replace(c, start=c.of(THE_TABLE), counts={}) for c in ledger.counters)
    rolls = sorted(ledger.rolls, key=lambda roll: roll.name != state.usual_roll)
    top = {
        "game": "open",
        "title": state.title,
        "credit": state.credit,
        "how_to_play": state.how_to_play,
        "stats": [{"name": stat, "sounds_like": like} for stat, like in state.stats.items()],
        "ladder": state.ladder,
        "counter": entries(counters),
        "clock": entries(ledger.clocks),
        "table": entries(ledger.tables),
        "roll": entries(roll for roll in rolls if not roll.owner),
    }
    return as_toml(top, [seat_entry(seat) | player(seat.player) for seat in view.table.seats])


def _keys(thing: Any) -> Any:
    """A file's keys are named for the rules' fields. Those with their defaults are left out."""
    if isinstance(thing, tuple):
        return list(map(_keys, thing))
    if not is_dataclass(thing):
        return thing
    own = ((f, getattr(thing, f.name)) for f in fields(thing) if f.default_factory is MISSING)
    return {field.name: _keys(value) for field, value in own if value != field.default}
