import gc
import sys
import warnings
from contextlib import closing

import gpiozero
import pytest

from companion.events import DeviceChanged
from companion.runtime.rig import Rig
from companion.settings import Settings
from drivers.buttons import GpioButtons, MockButtons
from drivers.device import DeviceError

PINS = (17, 27, 22, 23, 24, 25, 5, 6)


def ignore(*_):
    pass


@pytest.fixture(params=["lgpio", "mock"])
def wired(request, opened):
    """Opens buttons, and gives a function that moves one."""

    def wire(on_change):
        if request.param == "mock":
            mock = opened(MockButtons(PINS, on_change))
            return lambda number, down: (mock.press if down else mock.release)(number)
        chip = request.getfixturevalue("chip")
        opened(GpioButtons(PINS, None, on_change))
        return lambda number, down: chip.set(PINS[number - 1], down)

    return wire


def test_eight_players_pressing_at_once_are_each_reported(wired):
    edges = []
    move = wired(lambda *edge: edges.append(edge))
    gc.collect()
    moves = [(number, down) for down in (True, False) for number in range(1, 9)]
    for edge in moves:
        move(*edge)
    assert edges == moves
    assert gpiozero.Device.pin_factory is None


def test_edges_always_alternate(wired):
    edges = []
    move = wired(lambda _, down: edges.append(down))
    for down in (False, True, True, False, False, True):
        move(3, down)
    assert edges == [True, False, True]


def test_a_fault_in_the_handler_does_not_end_the_buttons(wired, caplog):
    edges = []
    move = wired(lambda *edge: edges.append(edge) or 1 / 0)
    move(1, True)
    move(2, True)
    assert edges == [(1, True), (2, True)]
    assert "ZeroDivisionError" in caplog.text


def test_a_button_that_is_stuck_at_the_start_is_reported_as_down(chip, opened):
    edges = []
    chip.set(22, True)
    opened(GpioButtons(PINS, None, lambda *edge: edges.append(edge)))
    assert edges == [(3, True)]


def test_the_chosen_chip_is_used_with_a_short_bounce_time_and_then_released(chip, opened):
    buttons = opened(GpioButtons(PINS, 4, ignore))
    assert chip.opened == [4]
    assert chip.debounce == dict.fromkeys(PINS, 20_000)
    buttons.close()
    assert chip.opened == []


def test_a_wrong_chip_names_the_setting(chip):
    with pytest.raises(DeviceError, match="chip setting"):
        GpioButtons(PINS, 9, ignore).open()


PI_5 = {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


@pytest.mark.parametrize(
    ("labels", "setting", "used"),
    [(PI_5, None, 15), (PI_5 | {2: "mcp23017"}, 2, 2), ({0: "another board's"}, None, 0)],
)
def test_the_chip_is_found_by_its_label_unless_one_is_set(chip, opened, labels, setting, used):
    chip.labels = labels
    opened(GpioButtons(PINS, setting, ignore))
    assert chip.opened == [used]


def test_a_chip_with_no_header_is_refused_and_the_right_one_named(chip):
    chip.labels = PI_5
    with pytest.raises(DeviceError, match="on GPIO chip 15, not 0"):
        GpioButtons(PINS, 0, ignore).open()


def test_a_missing_group_is_told_from_a_missing_chip(chip, tmp_path, monkeypatch):
    chip.labels = {}
    monkeypatch.setattr("drivers.gpio_chips.DEVICES", tmp_path)
    with pytest.raises(DeviceError, match="can't find"):
        GpioButtons(PINS, None, ignore).open()
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr("os.access", lambda *_: False)  # a mode would not bind root
    with pytest.raises(DeviceError, match="gpio group"):
        GpioButtons(PINS, None, ignore).open()


def test_a_pin_in_use_costs_only_its_own_button_and_the_table_is_told(chip):
    chip.taken.add(23)
    events = []
    rig = Rig(Settings(buttons={"pins": PINS}), events.append, lambda: 0.0)
    rig.fit_real_parts(None)
    del rig.devices["speaker"]
    with closing(rig):
        rig.check()
        rig.check()
        chip.set(22, True)
        chip.set(24, True)
    told, opening, *presses = events
    assert told.news.startswith("Button 4 won't work, as pin 23 is in use")
    assert opening == DeviceChanged("buttons", None)
    assert [press.button for press in presses] == [3, 5]


def test_with_every_pin_in_use_nothing_is_kept_and_they_can_be_tried_again(chip, opened):
    chip.taken.update(PINS)
    buttons = GpioButtons(PINS, None, ignore)
    with pytest.raises(DeviceError, match="pins are in use"):
        buttons.open()
    assert chip.opened == []
    chip.taken.clear()
    opened(buttons).check()
    assert buttons.lost == {}


@pytest.mark.parametrize(
    ("lgpio", "remedy"),
    [
        ("raise ModuleNotFoundError", "install python3-lgpio"),
        ("", "install python3-lgpio"),
        ("raise FileNotFoundError('.lgd-nfy-3')", "working folder"),
    ],
    ids=["absent", "an empty stub", "no place for its FIFO"],
)
def test_without_gpio_it_gives_the_remedy_and_no_warnings(tmp_path, monkeypatch, lgpio, remedy):
    (tmp_path / "lgpio.py").write_text(lgpio)
    monkeypatch.syspath_prepend(tmp_path)
    with warnings.catch_warnings(record=True) as caught, pytest.raises(DeviceError, match=remedy):
        warnings.simplefilter("always")
        GpioButtons(PINS, None, ignore).open()
    sys.modules.pop("lgpio", None)
    assert not [warning for warning in caught if "gpiozero" in warning.filename]


def test_a_table_with_no_buttons_needs_no_gpio(opened):
    opened(GpioButtons((), None, ignore)).check()


@pytest.mark.parametrize("number", [0, 9, -1])
def test_the_mock_refuses_a_button_that_is_not_there(opened, number):
    with pytest.raises(ValueError, match="no button"):
        opened(MockButtons(PINS, ignore)).press(number)
