"""The daemon on mock hardware and a mock clock, so that an evening takes no time at all."""

from pathlib import Path
from typing import cast

from companion.dialogue.conversation import TOO_LATE
from companion.problem import Problem
from companion.runtime.console import Console
from companion.runtime.daemon import Daemon
from companion.runtime.model import Model
from companion.runtime.printer import Printer
from companion.settings import Settings
from drivers.buttons import MockButtons
from drivers.device import Pluggable
from drivers.dice_reader import MockReader
from drivers.microphone import MockMicrophone
from drivers.sound import Samples
from drivers.speaker import MockSpeaker

REPLY_SECONDS = TOO_LATE + 1  # how long each reply is taken to last
PLUGS = {"mic": "microphone"} | {name: name for name in ("microphone", "speaker", "reader")}


class MockConsole(Console):
    def __init__(self, settings: Settings, printer: Printer, model: Model) -> None:
        self.now = 0.0
        super().__init__(Daemon(settings, printer, lambda: self.now), model)
        self.daemon.rig.fit_mocks(self.hear)

    def take(self, line: str) -> None:
        super().take(line)
        self.settle()

    def settle(self) -> None:
        """Let the daemon deal with everything that is waiting, and finish speaking."""
        daemon = self.daemon
        self._handle_events()
        daemon.scribe.finish(self.now)
        daemon.rig.check()
        daemon.store.tend(self.now)
        self._handle_events()
        while daemon.has_more_to_say and not daemon.gestures.active:
            self.now += REPLY_SECONDS
            daemon.rig.check()
            daemon.tick()
            daemon.announcer.speak_all()
            daemon.earpiece.announcer.speak_all()
            self._handle_events()

    def pass_time(self, seconds: float) -> None:
        self.now += seconds
        self._handle_events()

    def edge(self, button: int, down: bool) -> None:
        buttons = cast(MockButtons, self.daemon.rig.devices["buttons"])
        (buttons.press if down else buttons.release)(button)
        self._handle_events()

    def _press(self, button: int, taps: int) -> None:
        timing = self.daemon.settings.buttons
        for _ in range(taps):
            self.edge(button, down=True)
            self.pass_time(timing.hold / 5)
            self.edge(button, down=False)
            self.pass_time(timing.stillness / 2)
        self.pass_time(timing.stillness)

    def _audio(self, file: str) -> None:
        self._find_names()
        super()._audio(file)

    def _hold_over(self, button: int, recording: Path) -> None:
        self._find_names()
        super()._hold_over(button, recording)

    def _find_names(self) -> None:
        """Typed lines have no use for soundalikes, so they are found only before a recording."""
        self._model.new_name_finder().finish(self.daemon.box.current)

    def _dice(self, line: str) -> None:
        cast(MockReader, self.daemon.rig.devices["reader"]).send(line)

    def _pick_up(self, samples: Samples) -> None:
        cast(MockMicrophone, self.daemon.rig.devices["microphone"]).pick_up(samples)

    def _microphone_is_shut(self) -> bool:
        return super()._microphone_is_shut() or not self.daemon.box.situation.can_hear

    def _plug(self, device: str, plugged_in: bool) -> None:
        rig = self.daemon.rig
        if device.lower() == "earpiece":
            mock = cast(Pluggable, rig.earpiece)
            cast(MockSpeaker, rig.speaker).fitted = ("speaker", "earpiece")[: 1 + plugged_in]
            rig.move_sound("")  # so that the speaker lists its outputs again
        elif device.lower() in PLUGS:
            mock = cast(Pluggable, rig.devices[PLUGS[device.lower()]])
        else:
            raise Problem("Only the mic, the speaker, the earpiece and the reader have plugs.")
        (mock.plug if plugged_in else mock.unplug)()

    def _handle_events(self) -> None:
        self.daemon.tick()
        while not self.daemon.events.empty():
            self.daemon.handle(self.daemon.events.get())
            self.daemon.tick()
