"""A list of the clips' files and their sizes, which tells a lost clip from an erased one."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from companion.store.files import drafted

INVENTORY = "clips.json"

_SIZES = TypeAdapter(dict[str, int])


class Inventory:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_stale = False
        self.sizes: dict[str, int] = {}  # in bytes, by file name
        with suppress(OSError, ValueError):
            self.sizes = _SIZES.validate_json(path.read_bytes())

    def add(self, name: str, size: int) -> None:
        if name not in self.sizes:
            self.sizes[name], self._is_stale = size, True

    def remove(self, names: Iterable[str]) -> None:
        for name in self.sizes.keys() & names:
            del self.sizes[name]
            self._is_stale = True

    def save(self) -> None:
        """No words depend on it, so a disk that refuses is simply tried again next time."""
        if self._is_stale:
            with suppress(OSError):
                with drafted(self._path) as draft:
                    draft.write_bytes(_SIZES.dump_json(self.sizes))
                self._is_stale = False
