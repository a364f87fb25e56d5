"""Which GPIO chip has the header's pins. Its number differs by board and by kernel."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from drivers.device import DeviceError

DEVICES = Path("/dev")
MOST_CHIPS = 64

_HEADER = "pinctrl-"  # then bcm2835, bcm2711 or rp1
_INSIDE_A_PI = ("gpio-brcmstb", "raspberrypi-exp-gpio", "brcmvirt-gpio")  # no button is on these


def choose_chip(lgpio: Any, setting: int | None) -> int | None:
    """The chip that is set, or else the header's. None leaves a board with no label to gpiozero."""
    labels = _labels(lgpio)
    header = next((chip for chip, label in labels.items() if label.startswith(_HEADER)), None)
    chip = header if setting is None else setting
    if chip in labels and not labels[chip].startswith(_INSIDE_A_PI):
        return chip
    devices = DEVICES.glob("gpiochip*" if setting is None else f"gpiochip{setting}")
    if any(not os.access(device, os.R_OK | os.W_OK) for device in devices):
        raise DeviceError(
            "I'm not allowed to use the buttons; add my user to the gpio group, and restart."
        )
    if setting is not None and header is not None:
        raise DeviceError(
            f"The buttons are on GPIO chip {header}, not {setting}; remove the chip setting."
        )
    return chip


def _labels(lgpio: Any) -> dict[int, str]:
    labels = {}
    for chip in range(MOST_CHIPS):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            try:
                _status, _lines, _name, labels[chip] = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
    return labels
