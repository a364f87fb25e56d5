"""`companion play`: putting the daemon together, and keeping it running."""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from companion import events
from companion.dialogue.conversation import Mode
from companion.game_api.game import Game
from companion.game_api.seats import Table
from companion.hearing.listener import Listener
from companion.problem import Problem
from companion.runtime.console import LONGEST_LINE, Console, first_word, seconds_in
from companion.runtime.daemon import Daemon
from companion.runtime.mock_console import MockConsole
from companion.runtime.model import Model
from companion.runtime.notify import Notifier, power_off
from companion.runtime.printer import Printer
from companion.settings import Settings
from companion.subcommands.stick import fit_sticks

# Seconds between looks at the clock. A run of taps must end promptly; idling must cost nothing.
BUSY_TICK, IDLE_TICK = 0.02, 0.25
SETTLING = 0.5  # seconds after the greeting until the room is quiet enough to be heard in


@dataclass(frozen=True)
class Opening:
    """What the command line says about the game. With no table, the last game is resumed."""

    game: Game[Any] | None = None
    table: Table | None = None
    seed: int | None = None


@contextmanager
def mock_table(
    settings: Settings, opening: Opening, printer: Printer, *, aloud: bool = False
) -> Iterator[MockConsole]:
    model = Model(settings)
    console = MockConsole(settings, printer, model)
    fit_sticks(console, mock=True)
    with closing(console.daemon) as daemon:
        if aloud:
            daemon.rig.fit_real_voice()
        daemon.power_on(opening.game, opening.table, opening.seed, model.knows)
        console.settle()
        yield console


def play_mock(settings: Settings, opening: Opening, printer: Printer) -> None:
    with mock_table(settings, opening, printer) as console:
        printer.ready()
        for line in typed_lines():
            console.take(line)
            if console.daemon.box.mode is Mode.OFF:
                break


def play(settings: Settings, opening: Opening, printer: Printer) -> None:
    model, notifier = Model(settings), Notifier()
    with closing(Daemon(settings, printer, time.monotonic)) as daemon, ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: daemon.post(events.Stop(at_once=True)))
        try:
            daemon.ears = listener = Listener(model.new_ear(live=True), daemon.post)
        except Problem as problem:
            daemon.post(events.DeviceChanged("model", str(problem)))
            daemon.rig.fit_real_parts(None)
        else:
            daemon.rig.fit_real_parts(listener.feed)
            daemon.name_finder = model.new_name_finder()
            stack.callback(listener.stop)
        daemon.power_on(opening.game, opening.table, opening.seed, model.knows)
        if isinstance(daemon.ears, Listener):
            daemon.ears.start()
        for work in (daemon.announcer.run, daemon.earpiece.announcer.run, daemon.rig.watch):
            threading.Thread(target=work, daemon=True).start()
        if _has_keyboard():
            if _at_terminal() and any(daemon.faults.values()):
                printer.notice("you can type what you would say, or /tap 1, or /hold 1")
            threading.Thread(target=_post_lines, args=(daemon,), daemon=True).start()
        notifier.ready()
        stack.callback(notifier.stopping)
        _Loop(Console(daemon, model), notifier).run()


class _Loop:
    def __init__(self, console: Console, notifier: Notifier) -> None:
        self._console, self._daemon, self._notifier = console, console.daemon, notifier
        self._sticks = fit_sticks(console)
        self._ready = False
        self._last_spoke = self._daemon.clock()

    def run(self) -> None:
        daemon, ending = self._daemon, False
        while daemon.has_more_to_say or self._sticks.busy or not (ending or self._switched_off()):
            event = self._next_event()
            if isinstance(event, events.Stop | events.Typed):
                self._be_ready()
            if isinstance(event, events.Stop):
                if event.at_once:
                    return
                ending = True
            elif event and daemon.box.mode is not Mode.OFF:
                self._handle(event)
            self._tick()

    def _next_event(self) -> events.Event | None:
        try:
            wait = BUSY_TICK if self._daemon.gestures.active else IDLE_TICK
            return self._daemon.events.get(timeout=wait)
        except queue.Empty:
            return None

    def _handle(self, event: events.Event) -> None:
        if not isinstance(event, events.Typed):
            return self._daemon.handle(event)
        if _at_terminal():
            self._daemon.announcer.interrupt(None)
        return self._console.take(event.line)

    def _tick(self) -> None:
        daemon, now = self._daemon, self._daemon.clock()
        daemon.tick()
        daemon.store.tend(now)
        with daemon.surviving():
            self._sticks.tend()
        self._notifier.alive(now)
        if daemon.announcer.busy:
            self._last_spoke = now
        elif now - self._last_spoke >= SETTLING:
            self._be_ready()

    def _be_ready(self) -> None:
        if not self._ready:
            self._ready = True
            self._daemon.printer.ready()

    def _switched_off(self) -> bool:
        box = self._daemon.box
        if box.mode is Mode.OFF:
            try:
                power_off(box.settings.power_off)
            except Problem as problem:
                box.conversation.carry_on()
                self._daemon.complain(str(problem))
        return box.mode is Mode.OFF


def typed_lines() -> Iterable[str]:
    """Standard input, in bounded memory. An endless line is cut just over the limit."""
    if sys.stdin is None:
        return
    # Not sys.stdin itself: a thread blocked inside that one aborts the interpreter at exit.
    with open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False) as stdin:
        while line := stdin.readline(2 * LONGEST_LINE):
            yield line
            while line and not line.endswith("\n"):
                line = stdin.readline(2 * LONGEST_LINE)


def _post_lines(daemon: Daemon) -> None:
    with suppress(OSError):  # the terminal has gone
        for line in typed_lines():
            verb, rest = first_word(line.strip())
            if verb == "/wait":
                with suppress(Problem):  # the console will say what is wrong with it
                    time.sleep(seconds_in(rest))
            daemon.post(events.Typed(line))
    daemon.post(events.Stop())


def _has_keyboard() -> bool:
    """Under systemd, standard input is the null device, and its end must not end the game."""
    if sys.stdin is None:
        return False
    return os.name == "nt" or not os.path.samestat(os.fstat(0), os.stat(os.devnull))  # noqa: PTH116


def _at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
