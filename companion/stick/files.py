"""Reading and writing on a stranger's disk: no link is followed, and no file is half written."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from companion.store.files import drafted

OUR_FOLDER = "Table Companion"
DRAFT = ".companion-draft"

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
    if not stat.S_ISREG(path.lstat().st_mode):
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    with os.fdopen(os.open(path, os.O_RDONLY | _PLAINLY), "rb") as file:
        return file.read(most)


def write(path: Path, text: str) -> None:
    """What was there stays until the new file is whole, and is left alone if it is the same."""
    content = text.encode(errors="replace")
    with suppress(OSError):
        if read(path, len(content) + 1) == content:
            return
    path.parent.stat()  # the stick may have gone, and its folders must not be made again
    with drafted(path, DRAFT) as draft, draft.open("xb") as file:
        file.write(content)


def our_folder(stick: Path) -> Path:
    folder = stick / OUR_FOLDER
    if folder.is_symlink() or not folder.is_dir():
        folder.mkdir()
    return folder


def reason(fault: OSError) -> str:
    return _REASONS.get(fault.errno or 0, "it may be damaged")
