"""Weighing and slowing a program with all its processes. Linux only."""

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PERIOD = 0.05  # seconds


def family(pid: int) -> list[int]:
    """A process and all its descendants, if it is still there."""
    with suppress(OSError):
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for task in tasks for child in task.read_text().split()]
        return [pid, *(member for child in children for member in family(child))]
    return []


def megabytes(pid: int) -> float:
    """Resident memory, with the children's. Pages that they share are counted for each."""
    pages = sum(int(Path(f"/proc/{p}/statm").read_text().split()[1]) for p in family(pid))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


@contextmanager
def held_to(share: float, pid: int):
    """Stands in for a slower machine, by stopping them for all but this share of the time."""
    done = threading.Event()

    def stop_and_go() -> None:
        while share < 1 and not done.is_set():
            pids = family(pid)
            for number, seconds in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
                for each in pids:
                    with suppress(ProcessLookupError):
                        os.kill(each, number)
                time.sleep(seconds * PERIOD)

    (thread := threading.Thread(target=stop_and_go)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
