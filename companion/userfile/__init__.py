"""Reading the TOML files that people write, with errors that name the line and the cause."""

import json
import logging
import re
import tomllib
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from companion.problem import Problem
from companion.prose import plain
from companion.userfile.causes import astray, explain, worth_telling
from companion.userfile.hidden import hidden_behind
from companion.userfile.lines import lines_of
from companion.userfile.sections import Misplaced, Place, Section, UserPath, key_of, unknown_keys
from companion.userfile.slips import slips_in

__all__ = [
    "LARGEST_FILE",
    "Misplaced",
    "Mistakes",
    "Section",
    "UserFile",
    "UserPath",
    "key_of",
    "load",
    "text_of",
]

LARGEST_FILE = 1_000_000  # bytes; a long scenario guide is a fiftieth of this
MOST_MISTAKES = 50  # that are reported in one file
DEEPEST = 20  # tables and lists inside each other; no file has a use for more than six

# Looked for before parsing, since tomllib's time and memory grow as the square of a key's parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{100}}", re.MULTILINE)

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


def text_of(raw: bytes, name: str) -> str:
    """A file's text, with plain line ends."""
    from bs4.dammit import UnicodeDammit  # which takes 6 MB, and is slow to import

    # The first is UTF-8, -16 or -32. The last takes any bytes at all, so nothing is ever guessed.
    read = UnicodeDammit(raw, user_encodings=[json.detect_encoding(raw), "cp1252", "latin-1"])
    if read.unicode_markup is None or read.original_encoding == "latin-1":
        raise Problem(f"{name} is not text; save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", read.unicode_markup)


class Mistakes(Problem):
    """All that were found in a file. As a `Problem`, it is the first of them."""

    def __init__(self, each: list[str]) -> None:
        super().__init__(each[0])
        self.each = each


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
        check = partial(shape.model_validate, context=self.path.parent)
        try:
            return check(self.content)
        except ValidationError as error:
            plain_to_see = worth_telling(error.errors())
            hidden = hidden_behind(plain_to_see, self.content, check)
            found = [*plain_to_see, *islice(hidden, max(0, MOST_MISTAKES - len(plain_to_see)))]
            found = sorted(found, key=self._order)[:MOST_MISTAKES]
            told = (self.problem(*(astray(each, shape) or explain(each))) for each in found)
            raise Mistakes(list(map(str, told))) from error

    def unknown_keys(self, shape: type[Section]) -> int:
        """How many keys, at any depth, this shape has no place for."""
        return unknown_keys(self.content, shape)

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
        except RecursionError as error:
            raise Problem(f"{self.path}: brackets are nested too deeply.") from error
        except ValueError as error:
            slips = islice(slips_in(self.text, error), MOST_MISTAKES)
            told = [f"{self.path}, line {number}: {plain(cause)}." for number, cause in slips]
            raise Mistakes(told) from error
        if _is_too_deep(content):
            raise Problem(f"{self.path}: keys or brackets are nested too deeply.")
        return content

    def _order(self, error: ErrorDetails) -> tuple[bool, int]:
        """Misspelt keys come first, as they cause others to be missing."""
        return error["type"] != "extra_forbidden", self._line_of(explain(error)[0])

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


def _stop(sentence: str) -> str:
    return "" if sentence.endswith("?") else "."
