"""Reading the TOML files that people write, with errors that name the line and the cause."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import charset_normalizer
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from companion.problem import Problem
from companion.prose import listed, plain
from companion.userfile.lines import lines_of

LARGEST_FILE = 1_000_000  # bytes; a long scenario guide is a fiftieth of this
MOST_MISTAKES = 50  # that are reported in one file
DEEPEST = 20  # tables and lists inside each other; no file has a use for more than six

# Looked for before parsing, since tomllib's time and memory grow as the square of a key's parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{100}}", re.MULTILINE)

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

HINTS = {
    "Invalid value": "; text goes in straight quotes",
    "Invalid statement": "; a line is a key = value, a [heading] or a # comment",
}

Place = Sequence[str | int]


def text_of(raw: bytes, name: str) -> str:
    """A file's text, with plain line ends."""
    if (text := charset_normalizer.from_bytes(raw, cp_isolation=ENCODINGS).best()) is None:
        raise Problem(f"{name} is not text; save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", str(text))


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
        for written, value in table.items():
            if (key := key_of(written)) in tidy:
                raise Misplaced(written, "it is also written another way; choose one spelling")
            if key not in cls.model_fields:
                close = difflib.get_close_matches(key, cls.model_fields, n=1)
                hint = (
                    f"did you mean {close[0]}?"
                    if close
                    else f"use {listed(cls.model_fields, 'or')}"
                )
                tidy[written] = f"there is no such key; {hint}"  # for pydantic to report
                continue
            kind = cls.model_fields[key].annotation
            if get_origin(kind) is Literal and isinstance(value, str):
                value = next((c for c in get_args(kind) if key_of(c) == key_of(value)), value)
            tidy[key] = value
        return tidy


class Misplaced(ValueError):
    """A fault in one key of the table that is being checked."""

    def __init__(self, key: str | Place, cause: str) -> None:
        super().__init__(cause)
        self.place = [key] if isinstance(key, str) else key


class Mistakes(Problem):
    """All that were found in a file. As a `Problem`, it is the first of them."""

    def __init__(self, each: list[str]) -> None:
        super().__init__(each[0])
        self.each = each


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
S = TypeVar("S", bound=Section)


def load(path: Path, shape: type[S]) -> S:
    return UserFile(path).checked(shape)


class UserFile:
    def __init__(self, path: Path, raw: bytes | None = None) -> None:
        """`raw` is its content, if that has been read already."""
        self.path = path
        raw = self._read() if raw is None else raw
        if len(raw) > LARGEST_FILE:
            raise Problem(f"{path} is over the limit of {LARGEST_FILE:,} bytes.")
        self.text = text_of(raw, str(path))
        self.content = self._parse()

    def checked(self, shape: type[S]) -> S:
        try:
            return shape.model_validate(self.content, context=self.path.parent)
        except ValidationError as error:
            found = sorted(_worth_telling(error.errors()), key=self._order)[:MOST_MISTAKES]
            raise Mistakes([str(self.problem(*_explain(each))) for each in found]) from error

    def problem(self, place: Place, cause: str) -> Problem:
        name = ".".join(part for part in place if isinstance(part, str))
        where = f"{self.path}, line {self._line_of(place)}"
        parts = filter(None, [where, plain(name), plain(cause)])
        return Problem(": ".join(parts).rstrip(".") + _stop(cause))

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise Problem(f"I can't read {self.path}: {error.strerror}.") from error

    def _parse(self) -> dict[str, Any]:
        if key := _ENDLESS_KEY.search(self.text):
            number = self.text.count("\n", 0, key.start()) + 1
            raise Problem(f"{self.path}, line {number}: its key has too many dots.")
        try:
            content = tomllib.loads(self.text)
        except (RecursionError, ValueError) as error:
            lines = self.text.split("\n")
            found = re.search(r"at line (\d+)", str(error))
            number = int(found[1]) if found else len(self.text.rstrip().split("\n"))
            cause = _syntax_cause(lines[number - 1], error)
            raise Problem(f"{self.path}, line {number}: {cause}.") from error
        if _is_too_deep(content):
            raise Problem(f"{self.path}: keys or brackets are nested too deeply.")
        return content

    def _order(self, error: ErrorDetails) -> tuple[bool, int]:
        """Misspelt keys come first, as they cause others to be missing."""
        return error["type"] != "extra_forbidden", self._line_of(_explain(error)[0])

    def _line_of(self, place: Place) -> int:
        """The line of this place or, if it is missing, of the entry that should have it."""
        around = (_spelt(place[:length]) for length in range(len(place), 0, -1))
        return next((self._lines[path] for path in around if path in self._lines), 1)

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return {_spelt(path): line for path, line in lines_of(self.text).items()}


def _spelt(place: Place) -> Place:
    return tuple(key_of(part) if isinstance(part, str) else part for part in place)


def _is_too_deep(content: dict[str, Any]) -> bool:
    level: list[Any] = [content]
    for _ in range(DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    return bool(level)


def _worth_telling(errors: list[ErrorDetails]) -> list[ErrorDetails]:
    """Pydantic also calls a list too short if its members are faulty."""
    outer = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    return [e for e in errors if not (e["type"] == "too_short" and e["loc"] in outer)]


def _explain(error: ErrorDetails) -> tuple[Place, str]:
    place = [part for part in error["loc"] if part != "[key]"]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Misplaced):
        return [*place, *cause.place], str(cause)
    if error["type"] == "extra_forbidden":
        return place, error["input"]
    if error["type"] == "missing":
        return place, "it is missing"
    if error["type"] == "model_type":
        return place, "it should be a table of keys and values"
    message = error["msg"].removeprefix("Value error, ")
    message = message.replace("a valid tuple", "a list in square brackets")
    message = message.replace("a valid integer", "a whole number, without quotes")
    return place, re.sub(r"^(Input|Tuple|String|Dictionary)", "it", message)


def _syntax_cause(line: str, error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "brackets are nested too deeply"
    if re.search(r"(^|[=\[,])\s*[\u201c\u201d\u201e\u2018\u2019]|[\u201d\u2019]\s*($|[,\]])", line):
        return 'curly quotes cannot enclose text; use straight ones, like "this"'
    if re.search(r"[\u00a0\u200b\ufeff]", line):
        return "it has a no-break or invisible space; retype it with plain spaces"
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return "true and false are written in small letters"
    cause = re.sub(r" \(at .*\)$", "", str(error))
    return f"{cause[:1].lower()}{cause[1:]}{HINTS.get(cause, '')}"


def _stop(sentence: str) -> str:
    return "" if sentence.endswith("?") else "."
