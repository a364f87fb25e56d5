"""Writing a table file."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from companion.game_api.free_text import Clip, pieces
from companion.game_api.seats import Seat


def seat_entry(seat: Seat) -> dict[str, Any]:
    return {"name": seat.name, "sounds_like": seat.sounds_like}


def as_text(note: str, longest: int) -> str:
    """A file cannot hold a clip, so that is left out."""
    return "".join(piece for piece in pieces(note) if not isinstance(piece, Clip))[:longest].strip()


def as_toml(top: Mapping[str, Any], players: Sequence[Mapping[str, Any]]) -> str:
    return tomli_w.dumps(_filled({**top, "player": players}))


def _filled(value: Any) -> Any:
    """Keys with nothing to say are left out."""
    if isinstance(value, dict):
        return {key: _filled(v) for key, v in value.items() if v not in (None, "", [], ())}
    return list(map(_filled, value)) if isinstance(value, list | tuple) else value
