import json
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.device import DeviceError
from drivers.dice_formats import LONGEST_LINE, parse_reading
from drivers.dice_reader import STALE_SECONDS, Lines, MockReader, SerialReader
from tests.support.sound_card import wait_until

MANUAL = (Path(__file__).parents[2] / "docs/dice-reader.md").read_text(encoding="utf-8")
PIXELS = re.compile(r"ON_FACE value: (\d+)")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize(
    "line",
    ["3 5 5", "3,5,5", " 3, 5 ,5,\r", "ROLL 3 5 5", "roll: 3\t5 5", '\ufeff{"faces": [3, 5, 5]}'],
)
def test_each_format_is_read(line):
    assert parse_reading(line, None) == (3, 5, 5)


@pytest.mark.parametrize("line", ["0 7 -1", '{"faces": [0, 7, -1], "battery": 80}'])
def test_impossible_faces_are_passed_on_to_be_refused(line):
    assert parse_reading(line, None) == (0, 7, -1)


@pytest.mark.parametrize(
    "line",
    [
        *["", "ROLL", "Reader v2 ready", "battery 3", "3.5", "3 5 x", "3-5", "3,,5", "-", "1e3"],
        *["\ufffd3 5", "3\x005", "\u0663", "\u00b2", "1_0", "9" * 5_000, "1 " * 500 + "x"],
        *["[3, 5]", "{}", '{"faces": 3}', '{"faces": []}', '{"faces": [true]}', '{"faces": [3'],
        *['{"faces": [3.5]}', '{"faces": ["3"]}', '{"faces": [NaN]}', '{"faces":' + "[" * 1_000],
    ],
    ids=lambda line: ascii(line[:20]),
)
def test_other_lines_hold_no_reading(line):
    assert parse_reading(line, None) is None


@pytest.mark.parametrize(
    ("pattern", "line", "faces"),
    [
        (PIXELS, "Die 2 Roll state: ON_FACE value: 4", (4,)),
        (PIXELS, "Roll state: HANDLING value: 4", None),
        (PIXELS, "3 5 5", None),
        (r"d6=(\d)", "d6=3 d8=8 d6=5", (3, 5)),
        (r"<.*>", "9 <3-5-5>", (3, 5, 5)),
        (r"((\d) (\d))", "3 5", (3, 5)),
        (r"a(\d)|b(\d)", "b4", (4,)),
        (r"=(.*)", "=-1", (-1,)),
        (r"=(.*)", "=3.5", None),
        (r"=(.*)", "=three", None),
        (r"", "3", None),
    ],
)
def test_a_pattern_picks_out_the_faces(pattern, line, faces):
    assert parse_reading(line, re.compile(pattern)) == faces


def test_the_examples_in_the_manual_are_true():
    rows = re.findall(r"^\| `(.+)` \| (.+) \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 5
    for line, meaning in rows:
        faces = tuple(map(int, re.findall(r"\d+", meaning)))
        assert parse_reading(line, None) == (faces or None)
    assert f"pattern = '{PIXELS.pattern}'" in MANUAL
    assert f"{LONGEST_LINE:,} bytes" in MANUAL
    assert f"{STALE_SECONDS:g} seconds" in MANUAL


@seeded
@given(
    st.text() | st.text('0123456789 ,-.{}[]":facesROLL\t\0'),
    st.sampled_from([None, PIXELS, re.compile("(.)(.*)?")]),
)
def test_any_line_gives_whole_numbers_or_nothing(line, pattern):
    faces = parse_reading(line, pattern)
    assert faces is None or {type(face) for face in faces} == {int}


@seeded
@given(st.lists(st.integers(-9, 99), min_size=1, max_size=120))
def test_any_throw_survives_every_format(faces):
    words = list(map(str, faces))
    for line in (" ".join(["ROLL", *words]), ",".join(words), json.dumps({"faces": faces})):
        assert parse_reading(line, None) == tuple(faces)


@seeded
@given(st.lists(st.binary() | st.sampled_from([b"\r", b"\n", b"\xc3", b"\xab", b"1" * 600])))
def test_the_lines_are_the_same_however_the_bytes_arrive(pieces):
    lines = Lines()
    piecemeal = [line for piece in pieces for line in lines.feed(piece, 0)]
    assert piecemeal == Lines().feed(b"".join(pieces), 0)


def test_an_abandoned_half_line_is_not_joined_to_the_next():
    lines = Lines()
    assert lines.feed(b"3 5", 100) == []
    assert lines.feed(b"4 4\n", 101 + STALE_SECONDS) == ["4 4"]


def test_an_endless_line_takes_no_memory_and_its_tail_is_not_a_reading():
    lines = Lines()
    tracemalloc.start()
    for _ in range(200):
        lines.feed(b"1 " * 2_000, 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 400_000
    assert lines.feed(b"3 5\n6\n", 0) == ["6"]


def test_a_real_port_copes_with_noise_half_lines_and_any_line_ending(cable, opened):
    readings = []
    opened(SerialReader(cable.port, 9600, None, readings.append))
    cable.write(b"\xff\xfe\x00\x03boot 2\r\n" + b"1 " * 20_000 + b"\n1\r2\n3\r\n4 ")
    wait_until(lambda: len(readings) == 3)
    cable.write(b"5\n")
    wait_until(lambda: len(readings) == 4)
    assert readings == [(1,), (2,), (3,), (4, 5)]


def test_a_port_that_another_program_has_is_refused_until_it_is_free(cable, opened):
    first = opened(SerialReader(cable.port, 9600, None, print))
    second = SerialReader(cable.port, 9600, None, print)
    with pytest.raises(DeviceError, match="in use"):
        second.open()
    first.close()
    opened(second).check()


@pytest.mark.parametrize("name", ["notes.txt", ".", "a\0b"])
def test_a_port_that_is_no_port_names_the_setting(tmp_path, name):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(DeviceError, match="check the port"):
        SerialReader(f"{tmp_path}/{name}", 9600, None, print).open()


def test_the_mock_has_dealt_with_a_line_when_send_returns(opened):
    readings = []
    reader = opened(MockReader(PIXELS, lambda faces: readings.append(faces) or 1 / 0))
    for face in range(1, 7):
        reader.send(f"ON_FACE value: {face}")
        assert readings[-1] == (face,)
    reader.send("\ud800 ON_FACE value: 1" * 500)
    assert len(readings) == 6
