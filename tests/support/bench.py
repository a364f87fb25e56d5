"""Fixtures for hardware that is real down to its lowest layer: `card`, `cable` and `chip`."""

import os
import pty
import sys
import tty
import types
from pathlib import Path

import pytest

from tests.support.sound_card import SoundCard


class SerialCable:
    """A pseudo-terminal behind a name that lasts, like those in /dev/serial/by-id."""

    def __init__(self, folder: Path):
        self.port = str(folder / "usb-dice-reader")
        self._ends = ()
        self.plug()

    def plug(self):
        self._ends = pty.openpty()
        tty.setraw(self._ends[1])
        Path(self.port).symlink_to(os.ttyname(self._ends[1]))

    def unplug(self):
        Path(self.port).unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def write(self, data: bytes):
        while data:
            data = data[os.write(self._ends[0], data) :]


class Chip(types.ModuleType):
    """Stands in for lgpio, under gpiozero's real lgpio pins. Every pin is pulled up."""

    SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, 32, 64
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    PI_4 = 0xC03111

    class error(Exception):
        pass

    def __init__(self, monkeypatch):
        super().__init__("lgpio")
        self.opened, self.low, self.taken = [], set(), set()
        self.labels = {0: "pinctrl-bcm2711", 4: "pinctrl-bcm2711"}
        self.debounce, self._flags, self._callbacks = {}, {}, {}
        monkeypatch.setitem(sys.modules, "lgpio", self)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: self.PI_4)
        sys.modules.pop("gpiozero.pins.lgpio", None)

    def remove(self):
        sys.modules.pop("gpiozero.pins.lgpio", None)

    def set(self, pin, down):
        (self.low.add if down else self.low.discard)(pin)
        if callback := self._callbacks.get(pin):
            callback(0, pin, int(not down), 0)

    def gpiochip_open(self, chip):
        if chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.opened.append(chip)
        return chip

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def gpiochip_close(self, chip):
        self.opened.remove(chip)

    def gpio_claim_input(self, _chip, pin, flags=0):
        if pin in self.taken:
            raise self.error("GPIO busy")
        self._flags[pin] = flags

    def gpio_claim_output(self, *_):
        raise AssertionError("pressing the button would short an output to ground")

    def gpio_claim_alert(self, _chip, pin, _edges, flags=0):
        self._flags[pin] = flags

    def gpio_free(self, _chip, pin):
        del self._flags[pin]

    def gpio_get_mode(self, _chip, pin):
        return self._flags[pin]

    def gpio_read(self, _chip, pin):
        assert self._flags[pin] & self.SET_PULL_UP, "a floating pin reads at random"
        return int(pin not in self.low)

    def gpio_set_debounce_micros(self, _chip, pin, micros):
        self.debounce[pin] = micros

    def callback(self, _chip, pin, _edges, function):
        self._callbacks[pin] = function
        return types.SimpleNamespace(cancel=lambda: self._callbacks.pop(pin))


@pytest.fixture
def card(monkeypatch):
    with SoundCard(channels=2) as card:
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        yield card


@pytest.fixture
def cable(tmp_path):
    cable = SerialCable(tmp_path)
    yield cable
    cable.unplug()


@pytest.fixture
def chip(monkeypatch):
    chip = Chip(monkeypatch)
    yield chip
    chip.remove()
