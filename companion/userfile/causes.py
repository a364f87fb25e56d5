"""What pydantic found wrong with a file, as a place and a plain cause."""

import re
from typing import Any

from pydantic_core import ErrorDetails

from companion.prose import listed
from companion.userfile.sections import Misplaced, Place, Section, key_of, sections_in


def worth_telling(errors: list[ErrorDetails]) -> list[ErrorDetails]:
    """Pydantic also calls a list too short if its members are faulty."""
    outer = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    return [e for e in errors if not (e["type"] == "too_short" and e["loc"] in outer)]


def astray(error: ErrorDetails, shape: type[Section]) -> tuple[Place, str] | None:
    """A key belongs to the last heading above it, which few people know."""
    place, _ = explain(error)
    if error["type"] != "extra_forbidden":
        return None
    key, sections = key_of(str(place[-1])), sections_in(shape)
    if len(place) > 1 and key in shape.fields_by_key():
        return place, "it belongs at the top of the file; move it above the first heading"
    homes = [name for name, section in sections.items() if key in section.fields_by_key()]
    if len(place) == 1 and homes:
        headings = (
            f"[{h}]" if shape.model_fields[h].annotation is sections[h] else f"[[{h}]]"
            for h in homes
        )
        return place, f"it belongs under a heading; put {listed(headings, 'or')} on a line above it"
    return None


def explain(error: ErrorDetails) -> tuple[Place, str]:
    place = [part for part in error["loc"] if part != "[key]"]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Misplaced):
        return [*place, *cause.place], str(cause)
    if error["type"] == "extra_forbidden":
        return place, error["input"]
    if error["type"] == "missing":
        return place, "it is missing"
    heading = ".".join(part for part in place if isinstance(part, str))
    if error["type"] == "tuple_type" and isinstance(error["input"], dict):
        return place, (
            f"there can be several, so head each one [[{heading}]], with two brackets on each side"
        )
    if error["type"] in ("model_type", "dict_type") and _is_entries(error["input"]):
        return place, f"there is only one, so head it [{heading}], with one bracket on each side"
    if error["type"] == "string_type" and isinstance(error["input"], int | float):
        return place, "it should be text; put it in quotes"
    if error["type"] == "model_type":
        return place, "it should be a table of keys and values"
    message = error["msg"].removeprefix("Value error, ")
    message = message.replace("a valid tuple", "a list in square brackets")
    message = message.replace("a valid integer", "a whole number, without quotes")
    return place, re.sub(r"^(Input|Tuple|String|Dictionary)", "it", message)


def _is_entries(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)
