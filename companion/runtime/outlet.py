"""Standard output and error that never hold up play, whether or not anybody reads them."""

import io
import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import (
    ExitStack,
    closing,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from typing import TextIO

MOST_WAITING = 5_000  # lines; later ones are dropped until the reader catches up
PATIENCE = 1.0  # seconds that stopping waits for a reader to take another line


@contextmanager
def unblocked_output() -> Iterator[None]:
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            with suppress(AttributeError, io.UnsupportedOperation):  # no file, so nothing to block
                stack.enter_context(redirect(stack.enter_context(closing(Outlet(stream)))))
        yield


class Outlet(io.StringIO):
    """Hands whole lines to a thread, which alone waits for the reader."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._pour, daemon=True)
        self._file, self._encoding = stream.fileno(), stream.encoding
        self._unfinished = ""
        self._lock = threading.RLock()
        self._writer.start()

    def write(self, text: str) -> int:
        with self._lock:
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            for line in lines:
                if self._lines.qsize() < MOST_WAITING:
                    self._lines.put(f"{line}\n".encode(self._encoding, "replace"))
        return len(text)

    def close(self) -> None:
        self._lines.put(b"")
        waiting = None
        while self._writer.is_alive() and waiting != self._lines.qsize():
            waiting = self._lines.qsize()
            self._writer.join(PATIENCE)

    def __del__(self) -> None:
        """Not closed again, which would wait again."""

    def _pour(self) -> None:
        # Not through the stream: a thread blocked inside that aborts the interpreter at exit.
        while line := self._lines.get():
            with suppress(OSError):
                while line:
                    line = line[os.write(self._file, line) :]
