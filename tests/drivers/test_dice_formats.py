import re

import pytest

from drivers.dice_formats import GARBLED, Format, Pixels
from drivers.dice_reader import SerialReader
from tests.support.sound_card import wait_until

EACH_DIE = re.compile(r"d6=(\d)")


def state(name, face=4):
    return f"   Roll state: {name} value: {face}"


def faces_of(*lines):
    return [faces for faces in map(Pixels().read, lines) if faces is not None]


@pytest.mark.parametrize(
    "line",
    [
        *["3 5 \0", "\0 3 5", "3 \ufffd 5", "\ufffd3 5", "3\x005", "3\x0b5", "RO\x01LL 3", "3 5 x"],
        *["3 ?? 4", "3 5 5 ###", "3,?!,4", "3 5 ERR", "ROLL 2, 6 timeout 4"],
        *["3#5 5", '{"faces": [3, \ufffd]}', '{"faces": [3, 5', '\ufffd{"faces": [3]}'],
    ],
    ids=ascii,
)
def test_faces_with_a_stray_byte_are_garbled(line):
    assert Format().read(line) == GARBLED


@pytest.mark.parametrize(
    "line",
    [
        *["\ufffd\ufffd", "\0", "\ufffdboot 2", "Reader v2 ready", "3.5", "80%", '{"battery": 3}'],
        *["2 dice paired", "1, 3.3 volts"],
    ],
    ids=ascii,
)
def test_a_line_with_no_reading_is_ignored_however_noisy(line):
    assert Format().read(line) is None


def test_a_pattern_does_not_skip_a_garbled_die():
    read = Format(EACH_DIE).read
    assert read("d6=3 d6=\ufffd d6=5") == read("d\x006=3") == read("d6=\ufffd") == GARBLED
    assert read("\ufffd battery 3") is None


def test_bytes_that_frame_a_line_are_not_strays():
    assert Format().read("\x003 5\0") == (3, 5)
    assert Format(EACH_DIE).read("\x02\x1b[0;32mZoë d6=3\x1b[0m\x03") == (3,)


@pytest.mark.parametrize(
    ("states", "faces"),
    [
        ("HANDLING ROLLING ROLLING ON_FACE", [(4,)]),
        ("ROLLING ON_FACE ON_FACE", [(4,)]),
        ("ON_FACE", []),
        ("HANDLING ON_FACE", []),
        ("ROLLING HANDLING ON_FACE", []),
        ("ROLLING CROOKED ON_FACE", []),
    ],
)
def test_a_pixels_face_counts_only_after_a_roll(states, faces):
    assert faces_of(*map(state, states.split())) == faces


def test_each_pixels_die_is_followed_by_itself():
    red, blue, green = (f">>>> Pixel (0x0000000{n})" for n in range(3))
    rolling = [red, state("ROLLING"), blue, state("HANDLING"), green, state("ROLLING")]
    settled = [red, state("ON_FACE", 1), blue, state("ON_FACE", 2), green, state("ON_FACE", 3)]
    assert faces_of(*rolling, *settled) == [(1,), (3,)]


def test_a_garbled_pixels_face_matters_only_after_a_roll():
    garbled = state("ON_FACE", "\ufffd")
    assert (faces_of(state("ROLLING"), garbled), faces_of(garbled)) == ([GARBLED], [])


def test_a_real_port_reports_a_garbled_line(cable, opened):
    news = []
    opened(SerialReader(cable.port, 9600, None, news.append, lambda: news.append("garbled")))
    cable.write(b"\xff\xfeboot\n3 \xb5 5\n4\n")
    wait_until(lambda: (4,) in news)
    assert news == ["garbled", (4,)]
