"""The game as it stands, for `companion status`."""

from typing import Any

from companion.export.free_words import each_text, in_print
from companion.game_api.turn import View
from companion.journal.journal import Journal
from companion.journal.transcripts import Transcripts

Status = dict[str, Any]


def status_of(journal: Journal[Any] | None, *, secrets: bool = True) -> Status:
    if journal is None:
        return {"game": None, "players": [], "last_roll": None}
    game, view = journal.game, View(journal.state, journal.table, words_for=journal.words_for)
    players = [
        {
            "name": seat.name,
            **game.player_status(view, seat.player),
            "colour": seat.colour,
            "button": seat.button,
            "present": seat.present,
        }
        for seat in view.table.seats
    ]
    shared = {"number": journal.id, "real_dice": view.table.real_dice}
    own = game.status(view) if secrets else game.public_status(view)
    status = {"game": game.key, "players": players, **own, **shared}
    transcript = Transcripts(journal)
    return dict(each_text(status, lambda text: in_print(text, journal.kept, transcript)))


def as_text(status: Status) -> str:
    if status["game"] is None:
        return "There is no game yet."
    lines = []
    for key, value in status.items():
        if isinstance(value, list):
            lines += [f"{_label(key)}:", *(f"  {_flat(item)}" for item in value)]
        else:
            lines.append(f"{_label(key)}: {_flat(value)}")
    return "\n".join(lines)


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_label(key)} {_flat(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _label(key: str) -> str:
    return key.replace("_", " ")
