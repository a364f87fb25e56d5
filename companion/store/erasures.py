"""Which of a format 1 game's typed words are erased, kept where no restore can take it back."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.store.files import drafted

ERASED = "erased"


class Erasures:
    """An empty file for each, named for its game's key and for the words' id."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def of(self, key: str) -> set[str]:
        with suppress(OSError):
            return {path.suffix[1:] for path in self._folder.iterdir() if path.stem == key}
        return set()

    def add(self, key: str, ids: Iterable[str]) -> bool:
        """False if the disk has refused."""
        try:
            for erased in ids:
                with drafted(self._folder / f"{key}.{erased}") as draft:
                    draft.touch()
        except OSError:
            return False
        return True
