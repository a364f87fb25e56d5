"""Writing files so that a power cut leaves the whole of one or none of it."""

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafted(path: Path, name: str = "") -> Iterator[Path]:
    """A place to write, which becomes `path` if the block ends well."""
    make_folder(path.parent)
    draft = path.with_name(name or f".draft{path.suffix}")
    _discard(draft)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        _discard(draft)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Make new names in a folder durable, where the file system has a way to."""
    if sys.platform != "win32":
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def unused(stem: Path) -> Path:
    """The first of stem-1, stem-2 and so on that would overwrite nothing."""
    paths = (Path(f"{stem}-{number}") for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def with_logs(database: Path) -> list[Path]:
    """A database and the files that SQLite keeps beside it."""
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def _discard(draft: Path) -> None:
    for path in with_logs(draft):
        with suppress(OSError):
            path.unlink()
