"""Finding the table files among whatever else is on a stick."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.stick.files import OUR_FOLDER

ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second, and Windows hides it
DEEPEST = 3  # folders within folders

# Besides these, a leading dot or dollar marks a system's own files, such as a Mac's `._story.toml`.
_NOT_SEARCHED = {"system volume information", "__macosx", OUR_FOLDER.lower()}


def table_files(stick: Path) -> Iterator[Path]:
    """Those nearest the top come first. Raises OSError if the stick itself cannot be read."""
    level = _entries(stick)
    for _ in range(DEEPEST + 1):
        yield from (Path(entry) for entry in level if _is_table_file(entry))
        level = [inner for entry in level for inner in _inside(entry)]


def name_without_ending(path: Path) -> str:
    ending = next(ending for ending in ENDINGS if path.name.lower().endswith(ending))
    return path.name[: -len(ending)]


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        seen = (entry for entry in entries if not entry.name.startswith((".", "$", "~$")))
        wanted = (e for e in seen if _is_table_file(e) or e.is_dir(follow_symlinks=False))
        return sorted(wanted, key=lambda entry: (entry.name.casefold(), entry.name))


def _inside(entry: os.DirEntry[str]) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        if entry.is_dir(follow_symlinks=False) and entry.name.lower() not in _NOT_SEARCHED:
            return _entries(Path(entry))
    return []


def _is_table_file(entry: os.DirEntry[str]) -> bool:
    return entry.name.lower().endswith(ENDINGS) and entry.is_file(follow_symlinks=False)
