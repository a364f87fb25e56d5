"""The game as it stands, for `companion status`."""

from functools import partial
from typing import Any

from companion.export.free_words import each_text, in_print
from companion.game_api.turn import View
from companion.games.any_game import reports
from companion.journal.journal import Journal
from companion.journal.transcripts import Transcripts

Status = dict[str, Any]

_IF_ANY = ("counters", "clocks", "whose_turn", "stats")  # most games never have these


def status_of(journal: Journal[Any] | None, *, secrets: bool = True) -> Status:
    if journal is None:
        return {"game": None, "players": [], "last_roll": None}
    game, view = journal.game, View(journal.state, journal.table, words_for=journal.words_for)
    printed = partial(in_print, journal=journal, transcript=Transcripts(journal))

    def as_a_name(note: str) -> str:
        return printed(f"({note})")[1:-1]  # with no capital, as a sentence would have

    players = [
        {
            "name": seat.name,
            **game.player_status(view, seat.player),
            **reports.player_status(view, seat.player, as_a_name),
            "colour": seat.colour,
            "button": seat.button,
            "present": seat.present,
        }
        for seat in view.table.seats
    ]
    shared = {"number": journal.id, "real_dice": view.table.real_dice}
    own = game.status(view) if secrets else game.public_status(view)
    ledger = reports.status(view, as_a_name)
    status = {"game": game.key, "players": players, **ledger, **own, **shared}
    return dict(each_text(status, printed))


def as_text(status: Status) -> str:
    if status["game"] is None:
        return "There is no game yet."
    lines = []
    for key, value in status.items():
        if key in _IF_ANY and not value:
            continue
        if isinstance(value, list):
            lines += [f"{_label(key)}:", *(f"  {_flat(item)}" for item in value)]
        else:
            lines.append(f"{_label(key)}: {_flat(value)}")
    return "\n".join(lines)


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        items = ((key, item) for key, item in value.items() if item or key not in _IF_ANY)
        return ", ".join(f"{_label(key)} {_flat(item)}" for key, item in items)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _label(key: str) -> str:
    return key.replace("_", " ")
