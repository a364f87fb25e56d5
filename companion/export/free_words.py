"""The table's own words in print. Typed ones are text, and a transcript is marked as a guess."""

from collections.abc import Callable
from typing import Any

from companion.game_api.free_text import Clip, pieces, written_out
from companion.journal.journal import Journal
from companion.journal.transcripts import Transcripts


def in_print(text: str, journal: Journal[Any], transcript: Callable[[Clip], str]) -> str:
    kept = journal.kept

    def shown(clip: Clip) -> str:
        if heard := transcript(clip):
            return heard_as(heard.rstrip("."))
        return placeholder(clip, erased=not kept.has(clip.id), lost=not kept.is_whole(clip.id))

    parts = pieces(written_out(text, journal.typed))
    return "".join(shown(part) if isinstance(part, Clip) else part for part in parts)


def players_of(journal: Journal[Any]) -> list[str]:
    return [in_print(seat.name, journal, Transcripts(journal)) for seat in journal.table.seats]


def heard_as(transcript: str) -> str:
    return f"{transcript} (machine-heard)"


def placeholder(clip: Clip, *, erased: bool, lost: bool) -> str:
    what = "erased clip" if erased else "missing clip" if lost else "clip"
    return f"({what} of {clip.stand_in})"


def each_text(value: Any, change: Callable[[str], str]) -> Any:
    """JSON's kinds of value, with every string changed."""
    if isinstance(value, dict):
        return {key: each_text(part, change) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [each_text(part, change) for part in value]
    return change(value) if type(value) is str else value
