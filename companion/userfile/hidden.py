"""Finding the mistakes that others hide.

Pydantic checks how a table's keys fit together only once each is right, and then stops at the first
misfit. So each faulty key is set aside, and the file is checked again.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from companion.userfile.causes import explain
from companion.userfile.sections import Place, key_of


def hidden_behind(
    errors: list[ErrorDetails], content: dict[str, Any], check: Callable[[Any], object]
) -> Iterator[ErrorDetails]:
    content = deepcopy(content)
    patched: set[Place] = set()  # tables whose own keys may misfit only because one is gone
    while True:
        places = {_key_at(explain(error)[0]) for error in errors}
        keys = sorted(places, key=len, reverse=True)  # inner ones first
        if not all(_set_aside(content, key) for key in keys):
            return
        patched |= {key[:-1] for key in keys if key[:-1]}
        try:
            check(content)
        except ValidationError as error:
            errors = error.errors()
        else:
            return
        yield from (e for e in errors if e["type"] == "value_error" and e["loc"] not in patched)


def _key_at(place: Place) -> tuple[str | int, ...]:
    """A faulty entry takes its whole list with it, or else the later ones would change places."""
    while place and isinstance(place[-1], int):
        place = place[:-1]
    return tuple(place)


def _set_aside(content: Any, key: Place) -> bool:
    """False if it is missing, or is a whole heading, which other keys may refer to."""
    holder, written = None, None
    for part in key:
        holder = content
        if isinstance(content, dict):
            written = next((k for k in content if key_of(k) == key_of(str(part))), None)
        else:
            written = part if isinstance(content, list) and isinstance(part, int) else None
        if written is None:
            return False
        content = content[written]
    entries = content if isinstance(content, list) else [content]
    is_a_heading = len(key) == 1 and any(isinstance(entry, dict) for entry in entries)
    if is_a_heading or not isinstance(holder, dict):
        return False
    del holder[written]
    return True
