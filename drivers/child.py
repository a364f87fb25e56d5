"""A child process for a library that can hang or crash, and the pipes between it and its parent.

Children import this module too, so it keeps to the standard library.
"""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any

END_SECONDS = 2.0  # a process that is stuck in a device driver can outlast even a kill

Message = tuple[Any, ...]  # its kind, then its contents
ENDED: Message = ("ended",)
log = logging.getLogger(__name__)


class Child:
    """Runs a module. `on_message` gets each thing that it sends, then ENDED, on another thread."""

    def __init__(
        self, module: str, arguments: Sequence[object], on_message: Callable[[Message], None]
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # ALSA and the speech engines chatter, and could put players' names in the log.
            stderr=None if log.isEnabledFor(logging.DEBUG) else subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.pid = self._process.pid
        self._on_message = on_message
        self._outbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._reader = _started(self._read, self._process.stdout)
        _started(self._write, self._process.stdin)
        self.send(*arguments)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *message: Any) -> None:
        """Never blocks, even if the child has stopped reading."""
        self._outbox.put(message)

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(ENDED)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(END_SECONDS)
        if threading.current_thread() is not self._reader:
            self._reader.join(END_SECONDS)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while (message := _receive(pipe)) is not ENDED:
                try:
                    self._on_message(message)
                except Exception:
                    log.exception("A message of the kind %r was not dealt with", message[0])
        self._on_message(ENDED)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (message := self._outbox.get()) is not ENDED:
                pickle.dump(message, pipe)
                pipe.flush()


class Parent:
    """The child's end of the pipes. The child exits as soon as its parent has gone."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # libraries print
        self._sending = threading.Lock()
        self.inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        _started(self._read, os.fdopen(os.dup(0), "rb"))
        self.arguments = self.inbox.get()

    def send(self, *message: Any) -> None:
        with self._sending:
            pickle.dump(message, self._pipe)
            self._pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        while (message := _receive(pipe)) is not ENDED:
            self.inbox.put(message)
        os._exit(0)  # the main thread may be too stuck to ask


def _receive(pipe: IO[bytes]) -> Message:
    try:
        return tuple(pickle.load(pipe))
    except Exception:  # the other end has gone, perhaps in the middle of a message
        return ENDED


def _started(work: Callable[[Any], None], pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=work, args=[pipe], daemon=True)
    thread.start()
    return thread
