"""Writing a table file."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from companion.game_api.free_text import Clip, pieces
from companion.game_api.seats import Seat


def seat_entry(seat: Seat) -> dict[str, Any]:
    return {"name": seat.name, "sounds_like": seat.sounds_like}


def as_text(note: str, longest: int) -> str:
    """A file cannot hold a clip, so that is left out."""
    return "".join(piece for piece in pieces(note) if not isinstance(piece, Clip))[:longest].strip()


def as_toml(top: Mapping[str, Any], players: Sequence[Mapping[str, Any]]) -> str:
    """Keys with nothing to say are left out."""
    tables = [_pairs(top), *(["[[player]]", *_pairs(player)] for player in players)]
    return "\n\n".join("\n".join(lines) for lines in tables) + "\n"


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{key} = {_value(v)}" for key, v in table.items() if v not in (None, "", [], ())]


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)  # TOML's strings, numbers and booleans are JSON's
