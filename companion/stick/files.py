"""Reading and writing on a stranger's disk: no link is followed, and no file is half written."""

import errno
import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from companion.store.files import drafted

OUR_FOLDER = "Table Companion"
DRAFT = ".companion-draft"

Text = Callable[[], Iterable[str]]

# Windows has neither of the first two, and only Windows has the third.
_PLAINLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_REASONS = {
    errno.ENOSPC: "it is full",
    errno.EDQUOT: "it is full",
    errno.EROFS: "it is read-only",
    errno.EACCES: "it is read-only",
    errno.EPERM: "it is read-only",
    errno.EEXIST: f"something else on it is called {OUR_FOLDER}",
}


def read(path: Path, most: int) -> bytes:
    """The start of an ordinary file."""
    with _opened(path) as file:
        return file.read(most)


def write(path: Path, text: Text) -> None:
    """What was there stays until the new file is whole, and is left alone if it is the same.

    `text` gives the pieces afresh each time, as a story with its clips may not fit in memory.
    """
    if _is_same(path, _encoded(text())):
        return
    path.parent.stat()  # the stick may have gone, and its folders must not be made again
    with drafted(path, DRAFT) as draft, draft.open("xb") as file:
        file.writelines(_encoded(text()))


def our_folder(stick: Path) -> Path:
    folder = stick / OUR_FOLDER
    if folder.is_symlink() or not folder.is_dir():
        folder.mkdir()
    return folder


def reason(fault: OSError) -> str:
    return _REASONS.get(fault.errno or 0, "it may be damaged")


def _opened(path: Path) -> BinaryIO:
    if not stat.S_ISREG(path.lstat().st_mode):
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    return os.fdopen(os.open(path, os.O_RDONLY | _PLAINLY), "rb")


def _encoded(text: Iterable[str]) -> Iterable[bytes]:
    return (piece.encode(errors="replace") for piece in text)


def _is_same(path: Path, content: Iterable[bytes]) -> bool:
    with suppress(OSError), _opened(path) as file:
        return all(file.read(len(piece)) == piece for piece in content) and not file.read(1)
    return False
