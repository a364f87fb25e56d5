"""`companion stick`, and the process that does the same for the daemon without holding up play."""

import io
import os
import queue
import sys
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout, suppress
from functools import partial
from pathlib import Path

from companion.problem import Problem
from companion.runtime.console import Console
from companion.settings import Settings
from companion.stick import replies
from companion.stick.exchange import Outcome, check_folder, take_in, write_out
from companion.stick.mounting import PIPE, while_mounted
from companion.stick.sticks import Job, Sticks
from companion.store import Store
from companion.subcommands.doctor import doctor, doctor_at_play
from drivers.child import ENDED, Child, Message, Parent

LONGEST = 600  # seconds; a failing stick can hang whoever touches it
NICENESS = 15  # hearing comes first


def stick(folder: Path, settings: Settings, config: Path | None, report: str | None) -> bool:
    """Print what would be said, and each mistake in full. Returns whether all went well."""
    check_folder(str(folder), settings)
    taken = take_in(folder, settings)
    if not taken.shelving:
        raise Problem(taken.said)
    report = report or _printed_by(partial(doctor, config, settings.data_dir, attended=False))
    store, trouble = None, []
    try:
        store = Store.read(settings.data_dir)
    except Problem as problem:
        trouble.append(str(problem))
    with store or nullcontext():
        written = write_out(taken.shelving, settings, store, report, every_game=True)
    print(said := " ".join([taken.said, *trouble, written.said]))
    for faulty in taken.shelving.faulty:
        sys.stderr.writelines(f"{mistake}\n" for mistake in faulty.mistakes if mistake not in said)
    return taken.went_well and written.went_well and not trouble


def fit_sticks(console: Console, *, mock: bool = False) -> Sticks:
    """On a mock clock nothing can be held up, and the next typed line should find the work done."""
    sticks = Sticks(console.daemon, _do if mock else _do_in_a_process, wait=mock)
    console.verbs["/stick"] = sticks.typed
    return sticks


def _do(job: Job) -> Outcome:
    work = partial(_work_on, job)
    try:
        is_waiting = job.place.suffix == PIPE and not job.place.is_dir()
        return while_mounted(job.place, work) if is_waiting else work(job.place)
    except Problem as problem:
        return Outcome(str(problem))


def _work_on(job: Job, stick: Path) -> Outcome:
    if not (saving := job.saving):
        return take_in(stick, job.settings)
    report = _printed_by(partial(doctor_at_play, job.settings, saving.faults))
    with Store.as_of(saving.games) as store:
        return write_out(saving.shelving, job.settings, store, report, every_game=saving.every_game)


def _do_in_a_process(job: Job) -> Outcome:
    messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
    child = Child(__name__, [job], messages.put)
    if sys.platform != "win32":
        with suppress(OSError):  # from here, so that it covers the child's imports too
            os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
    try:
        message = messages.get(timeout=LONGEST)
    except queue.Empty:
        return Outcome(replies.GAVE_UP, fault="it did not answer")
    finally:
        child.kill()
    return Outcome(replies.GAVE_UP, fault="its process ended") if message is ENDED else message[1]


def _printed_by(work: Callable[[], object]) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        work()
    return printed.getvalue()


if __name__ == "__main__":
    parent = Parent()
    parent.send("outcome", _do(*parent.arguments))
    parent.inbox.get()  # until it is killed
