"""The shapes that a user's file is checked against."""

import difflib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    ConfigDict,
    ValidationInfo,
    model_validator,
)

from companion.prose import listed

Place = Sequence[str | int]


def key_of(text: str) -> str:
    """A key as the program spells it: `Sounds Like` and `sounds-like` are `sounds_like`."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())


class Section(BaseModel):
    """A table in a user's file. Letter case is free; a key that we do not know is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        tidy: dict[str, Any] = {}
        fields, given = cls.fields_by_key(), set[str]()
        for written, value in table.items():
            if (key := key_of(written)) not in fields:
                close = difflib.get_close_matches(key, cls.model_fields, n=1)
                hint = (
                    f"did you mean {close[0]}?"
                    if close
                    else f"use {listed(cls.model_fields, 'or')}"
                )
                tidy[written] = f"there is no such key; {hint}"  # for pydantic to report
                continue
            if fields[key] in given:
                raise Misplaced(written, "it is also written another way; choose one spelling")
            given.add(fields[key])
            kind = cls.model_fields[fields[key]].annotation
            if get_origin(kind) is Literal and isinstance(value, str):
                value = next((c for c in get_args(kind) if key_of(c) == key_of(value)), value)
            tidy[key] = value
        return tidy

    @classmethod
    @cache
    def fields_by_key(cls) -> dict[str, str]:
        """A field answers to its name, and to any aliases."""
        keys = {name: name for name in cls.model_fields}
        for name, field in cls.model_fields.items():
            if isinstance(field.validation_alias, AliasChoices):
                keys |= dict.fromkeys(map(str, field.validation_alias.choices), name)
        return keys


class Misplaced(ValueError):
    """A fault in one key of the table that is being checked."""

    def __init__(self, key: str | Place, cause: str) -> None:
        super().__init__(cause)
        self.place = [key] if isinstance(key, str) else key


def _beside_its_file(path: Path, info: ValidationInfo) -> Path:
    if "\0" in str(path):
        raise ValueError("a path cannot hold a NUL character")
    try:
        path = path.expanduser()
    except RuntimeError as error:
        raise ValueError("there is no such home folder") from error
    folder: Path = info.context or Path()
    return folder / path


UserPath = Annotated[Path, AfterValidator(_beside_its_file)]


def sections_in(shape: type[Section]) -> dict[str, type[Section]]:
    """The shape under each of its headings."""
    return {
        name: kind
        for name, field in shape.model_fields.items()
        for kind in (*get_args(field.annotation), field.annotation)
        if isinstance(kind, type) and issubclass(kind, Section)
    }


def unknown_keys(value: Any, shape: type[Section]) -> int:
    if isinstance(value, list):
        return sum(unknown_keys(entry, shape) for entry in value)
    inner, count = sections_in(shape), 0
    for written, held in value.items() if isinstance(value, dict) else ():
        key = key_of(written)
        count += (
            unknown_keys(held, inner[key]) if key in inner else key not in shape.fields_by_key()
        )
    return count
