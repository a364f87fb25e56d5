"""`companion stick`, and the process that does the same for the daemon without holding up play."""

import io
import os
import queue
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path

from companion.problem import Problem
from companion.runtime.console import Console
from companion.settings import Settings
from companion.stick import wording
from companion.stick.exchange import Outcome, check_folder, exchange
from companion.stick.mounting import PIPE, while_mounted
from companion.stick.sticks import Job, Sticks
from companion.subcommands.doctor import doctor, doctor_at_play
from drivers.child import ENDED, Child, Message, Parent

LONGEST = 600  # seconds; a failing stick can hang whoever touches it
NICENESS = 15  # hearing comes first


def stick(folder: Path, settings: Settings, config: Path | None, report: str | None) -> bool:
    """Print what would be said, and each mistake in full. Returns whether all went well."""
    check_folder(str(folder), settings)
    report = report or _printed_by(partial(doctor, config, settings.data_dir, attended=False))
    outcome = exchange(folder, settings, report)
    print(outcome.said)
    for mistake in outcome.mistakes:
        if mistake not in outcome.said:
            print(mistake, file=sys.stderr)
    return outcome.went_well


def fit_sticks(console: Console, *, mock: bool = False) -> Sticks:
    """On a mock clock nothing can be held up, and the next typed line should find the work done."""
    sticks = Sticks(console.daemon, _do if mock else _do_in_a_process, wait=mock)
    console.verbs["/stick"] = sticks.typed
    return sticks


def _do(job: Job) -> Outcome:
    report = _printed_by(partial(doctor_at_play, job.settings, job.faults))
    work = partial(exchange, settings=job.settings, report=report)
    try:
        is_waiting = job.place.suffix == PIPE and not job.place.is_dir()
        return while_mounted(job.place, work) if is_waiting else work(job.place)
    except Problem as problem:
        return Outcome(str(problem))


def _do_in_a_process(job: Job) -> Outcome:
    messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
    child = Child(__name__, [job], messages.put)
    if sys.platform != "win32":
        with suppress(OSError):  # from here, so that it covers the child's imports too
            os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
    try:
        message = messages.get(timeout=LONGEST)
    except queue.Empty:
        return Outcome(wording.GAVE_UP, fault="it did not answer")
    finally:
        child.kill()
    return Outcome(wording.GAVE_UP, fault="its process ended") if message is ENDED else message[1]


def _printed_by(work: Callable[[], object]) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        work()
    return printed.getvalue()


if __name__ == "__main__":
    parent = Parent()
    parent.send("outcome", _do(*parent.arguments))
    parent.inbox.get()  # until it is killed
