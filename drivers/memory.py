"""glibc keeps memory that has been freed, in case it is wanted again. A Pi has none to spare."""

import ctypes
import sys

_M_MMAP_THRESHOLD = -3


def give_back() -> None:
    """All that has been freed so far."""
    _call("malloc_trim", 0)


def give_back_large_blocks_at_once(least: int = 1 << 16) -> None:
    """From now on, for so many bytes or more. It lowers the peak, and slows each allocation."""
    _call("mallopt", _M_MMAP_THRESHOLD, least)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
