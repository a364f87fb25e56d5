"""Which line each key and each entry of a TOML file is on, as tomllib keeps no positions."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

Path = tuple[str | int, ...]

_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | "{3} (?: \\. | [^\\] )*? "{3,5}  |  '{3} .*? '{3,5}
    | " (?: \\. | [^"\\] )*+ "         |  ' [^']*+ '
    | [\[\]{}=,]
    | [^\s\[\]{}=,\#"'] [^\n\[\]{}=,\#"']*
    """,
    re.VERBOSE | re.DOTALL,
)


def lines_of(text: str) -> dict[Path, int]:
    """Where each path of keys and positions is first written. The text must be valid TOML."""
    return _Walk(text).lines


class _Walk:
    def __init__(self, text: str) -> None:
        self.lines: dict[Path, int] = {}
        self._entries: dict[Path, int] = {}  # how many [[headings]] of each kind so far
        self._tokens = _tokens(text)
        self._line = 1
        table: Path = ()
        while token := self._next():
            if token == "[":
                table = self._heading()
            else:
                self._pair(table, token)

    def _heading(self) -> Path:
        token = self._next()
        is_entry = token == "["
        *outer, last = self._key(self._next() if is_entry else token, "]")
        path: Path = ()
        for key in outer:
            path = (*path, key)
            if path in self._entries:
                path = (*path, self._entries[path] - 1)
        path = (*path, last)
        if is_entry:
            self._next()
            self._entries[path] = self._entries.get(path, 0) + 1
            path = (*path, self._entries[path] - 1)
        return self._noted(path)

    def _pair(self, table: Path, token: str) -> None:
        self._value(self._noted((*table, *self._key(token, "="))), self._next())

    def _value(self, path: Path, token: str) -> None:
        if token == "[":
            for position, first in enumerate(self._members("]")):
                self._value(self._noted((*path, position)), first)
        elif token == "{":
            for first in self._members("}"):
                self._pair(path, first)

    def _members(self, end: str) -> Iterator[str]:
        return (token for token in iter(self._next, end) if token != ",")

    def _key(self, first: str, end: str) -> Iterator[str]:
        nested: Any = tomllib.loads("".join([first, *iter(self._next, end), "=0"]))
        while nested:
            ((key, nested),) = nested.items()
            yield key

    def _noted(self, path: Path) -> Path:
        for length in range(1, len(path) + 1):
            self.lines.setdefault(path[:length], self._line)
        return path

    def _next(self) -> str:
        token, self._line = next(self._tokens, ("", self._line))
        return token


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line, counted_to = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        if not token[0].startswith("#"):
            yield token[0], line
