"""A small log of faults beside the games, since a Pi may keep its journal only in memory."""

import faulthandler
import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.problem import Problem
from companion.store.files import make_folder

FAULT_LOG = "faults.log"
MOST_BYTES = 50_000  # in the log, and as much again in the one before it
OURS = ("companion", "drivers")  # a library might log what it was given to say

log = logging.getLogger(__name__)


def read_fault_log(folder: Path) -> str:
    """Oldest first."""
    text = ""
    for name in (f"{FAULT_LOG}.1", FAULT_LOG):
        with suppress(OSError):
            text += (folder / name).read_text("utf-8", "replace")
    return text


@contextmanager
def fault_log(folder: Path) -> Iterator[None]:
    """While this lasts, what we log is kept, and so is whatever ends the program."""
    handler = _Log(folder / FAULT_LOG, "a", MOST_BYTES, 1, "utf-8", delay=True, errors="replace")
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s: %(message)s"))
    for name in OURS:
        logging.getLogger(name).setLevel(logging.INFO)
        logging.getLogger(name).addHandler(handler)
    handler.note(logging.INFO, "Started.")  # a Pi's clock cannot tell one evening from the next
    try:
        yield
    except Exception as error:
        cause = error if isinstance(error, Problem) else _without_message(error)
        handler.note(logging.ERROR, f"Stopped: {cause}")
        raise
    finally:
        for name in OURS:
            logging.getLogger(name).removeHandler(handler)
        faulthandler.disable()
        with suppress(OSError):
            handler.close()


class Discreet(logging.Formatter):
    """Leaves out an exception's own message, which might quote the table."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        bare = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        return super().format(bare) + (f"\n{_without_message(error)}" if error else "")


class _Log(RotatingFileHandler):
    def note(self, level: int, message: str) -> None:
        self.handle(log.makeRecord(log.name, level, "", 0, message, (), None))

    def flush(self) -> None:
        super().flush()
        if self.stream:
            os.fsync(self.stream.fileno())  # the usual way to stop is to pull the plug

    def handleError(self, record: logging.LogRecord) -> None:
        """The store tells the table about a disk that refuses."""

    def _open(self) -> TextIOWrapper:
        make_folder(Path(self.baseFilename).parent)
        stream = super()._open()
        faulthandler.enable(stream)  # where each thread was, at a crash or the watchdog's signal
        return stream


def _without_message(error: BaseException) -> str:
    return f"{type(error).__name__}:\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
