"""The manual's wiring table and picture agree with the default pins and with the Pi's header."""

import re
from pathlib import Path
from xml.etree import ElementTree

from gpiozero.pins.pi import PiBoardInfo

from companion.game_api.seats import COLOURS
from companion.settings import DEFAULT_PINS
from tests.support.bench import Chip

DOCS = Path(__file__).parents[2] / "docs"
HEADER = {n: pin.name for n, pin in PiBoardInfo.from_revision(Chip.PI_4).headers["J8"].pins.items()}
PIN_OF = {name: number for number, name in HEADER.items()}
BUTTONS = [
    (number, colour, gpio, PIN_OF[f"GPIO{gpio}"])
    for number, (colour, gpio) in enumerate(zip([*COLOURS, "spare"], DEFAULT_PINS, strict=True), 1)
]


def place(pin):
    return f"{'inner' if pin % 2 else 'outer'} row, position {(pin + 1) // 2}"


def test_the_table_has_the_default_pins():
    manual = (DOCS / "hardware.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d) \| (\w+) \| (\d+) \| (\d+) \| (.+) \|$", manual, re.MULTILINE)
    assert rows == [(*map(str, button), place(button[-1])) for button in BUTTONS]
    ground = int(re.search(r"^\| Ground \|.*? (\d+) \|", manual, re.MULTILINE)[1])
    assert HEADER[ground] == "GND" and place(ground) in manual


def test_each_wire_in_the_picture_starts_at_its_default_pin():
    parts = {part.get("id"): part for part in ElementTree.parse(DOCS / "wiring.svg").iter()}

    def starts_at(pin, wire):
        return "M{cx} {cy}".format(**parts[f"pin-{pin}"].attrib) in wire.get("d")

    for number, colour, gpio, pin in BUTTONS:
        button = parts[f"button-{number}"]
        labels = [text.text for text in button.findall("{*}text")]
        assert labels == [f"GPIO {gpio}, pin {pin}", f"{number} {colour}"]
        assert starts_at(pin, button.find("{*}path"))
    ground = int(parts["ground"].get("data-pin"))
    assert HEADER[ground] == "GND" and starts_at(ground, parts["ground"])
