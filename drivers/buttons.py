"""The players' buttons, each wired from a GPIO pin to ground. They report edges and no more."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from drivers.device import Device, DeviceError
from drivers.gpio_chips import choose_chip

BOUNCE_SECONDS = 0.02  # lgpio drops any press shorter than this, and delays every edge by it

OnChange = Callable[[int, bool], None]  # the button's number, from 1, and whether it is down
Buttons = Device  # they do nothing but call `on_change` while they are open
log = logging.getLogger(__name__)


class GpioButtons:
    """A button that is already down when they open is reported as going down.

    A pin that cannot be had costs only its own button. `on_lost` is told so, in a sentence.
    """

    def __init__(
        self,
        pins: Sequence[int],
        chip: int | None,
        on_change: OnChange,
        on_lost: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._pins = tuple(pins)
        self._chip = chip
        self._on_change, self._on_lost = on_change, on_lost
        self._factory: Any = None
        self._inputs: dict[int, Any] = {}  # gpiozero silences an input that nothing refers to
        self.lost: dict[int, str] = {}  # the cause and the remedy, by the button's number

    def open(self) -> None:
        self.close()
        if not self._pins:
            return
        self._factory, self.lost = self._pin_factory(), {}
        for number, pin in enumerate(self._pins, start=1):
            try:
                self._inputs[number] = self._watch(number, pin)
            except Exception:  # lgpio's errors share no base with gpiozero's
                self.lost[number] = (
                    f"Button {number} won't work, as pin {pin} is in use or does not exist; "
                    "free it, or change the setting."
                )
        if not self._inputs:
            self.close()
            raise DeviceError(
                "The buttons' pins are in use or do not exist; free them, or change the setting."
            )
        for sentence in self.lost.values():
            self._on_lost(sentence)
        for number, button in self._inputs.items():
            if button.is_active:
                self._report(number, True)

    def check(self) -> None:
        if self._pins and not self._inputs:
            raise DeviceError("The buttons have stopped; restart the companion.")

    def close(self) -> None:
        for part in [*self._inputs.values(), self._factory]:
            with suppress(Exception):
                part.close()
        self._inputs, self._factory = {}, None

    def _pin_factory(self) -> Any:
        # Only lgpio works on every Pi. Naming it also spares us gpiozero's warnings.
        try:
            import lgpio
            from gpiozero.pins.lgpio import LGPIOFactory
        except (ImportError, AttributeError) as error:  # pip can install an empty lgpio
            raise DeviceError(
                "There is no GPIO for the buttons; on a Raspberry Pi, install python3-lgpio."
            ) from error
        except OSError as error:  # it makes a FIFO in the working directory
            raise DeviceError(
                "The buttons need a working folder that I can write to; start me in one."
            ) from error
        chip = choose_chip(lgpio, self._chip)
        try:
            return LGPIOFactory(chip)
        except Exception as error:
            raise DeviceError(
                "I can't find the buttons' GPIO chip; on a Raspberry Pi, check the chip setting."
            ) from error

    def _watch(self, number: int, pin: int) -> Any:
        # This is gpiozero's Button without the thread that wakes ten times a second to time holds.
        from gpiozero import DigitalInputDevice

        button = DigitalInputDevice(
            pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=self._factory
        )
        button.when_activated = lambda: self._report(number, True)
        button.when_deactivated = lambda: self._report(number, False)
        return button

    def _report(self, number: int, down: bool) -> None:
        try:
            self._on_change(number, down)
        except Exception:  # it would end lgpio's one thread, and every button with it
            log.exception("Button %d was not dealt with", number)


class MockButtons(GpioButtons):
    """The same buttons on gpiozero's mock pins. Edges arrive before `press` returns."""

    def __init__(self, pins: Sequence[int], on_change: OnChange) -> None:
        super().__init__(pins, None, on_change)

    def press(self, number: int) -> None:
        if pin := self._pin(number):
            pin.drive_low()

    def release(self, number: int) -> None:
        if pin := self._pin(number):
            pin.drive_high()

    def _pin(self, number: int) -> Any:
        if not 1 <= number <= len(self._pins):
            raise ValueError(f"There is no button {number}.")
        return self._inputs[number].pin if self._inputs else None

    def _pin_factory(self) -> Any:
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
