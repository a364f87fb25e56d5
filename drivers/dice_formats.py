"""What a dice reader's lines mean."""

import json
import re
from collections.abc import Iterator

LONGEST_LINE = 1_024  # bytes; sixty dice as JSON take a fifth of this
MOST_ROLLING = 100  # Pixels dice that are followed at once

Faces = tuple[int, ...]
GARBLED: Faces = ()  # the line had faces in it, which cannot be trusted

_PLAIN = re.compile(r"(?:roll[\s:]+)?(-?\d+(?:(?:\s*,\s*|\s+)-?\d+)*)\s*,?", re.ASCII | re.I)
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(\.\d+)?", re.ASCII)
_WRONG = re.compile(r"[^\w\s,]+,?|\D", re.ASCII)
_BEGUN = re.compile(r"(?:roll[\s:]+)?[1-6](?:[\s,]+[1-6])+(?![\d.])", re.ASCII | re.I)
_JSON_FACES = re.compile(r'"faces"\s*:\s*\[.*\d')
_STRAY = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ufffd]")
# A C string's closing zero touches the line, so it cannot have been a die of its own.
_PADDING = re.compile(r"^\0+(?=[^\s,\0])|(?<=[^\s,\0])\0+$")
_FRAMING = re.compile(r"^\x02|\x03$|\x1b\[[\d;]*m")  # start and end of text, and colours
_PIXELS_DIE = re.compile(r">>>> (.*)")
_PIXELS_STATE = re.compile(r"(.*)Roll state: (\w+) value: ?(\d*)", re.ASCII)


class Format:
    """The usual formats, or a pattern."""

    def __init__(self, pattern: re.Pattern[str] | None = None) -> None:
        self._pattern = pattern

    def read(self, line: str) -> Faces | None:
        """The faces in the next line, or GARBLED, or None if it holds no reading."""
        if len(line) > LONGEST_LINE:
            return None
        bare = _PADDING.sub("", line.strip(" \t\r\n\ufeff"))
        if _STRAY.search(_FRAMING.sub("", bare) if self._pattern else bare):
            mended = (parse_reading(_STRAY.sub(byte, bare), self._pattern) for byte in ("", " "))
            # A stray byte may stand where a face was, but one on its own is only noise.
            hidden = re.search(r"\w", bare, re.ASCII) and _STRAY.sub("1", bare)
            if any(mended) or (hidden and parse_reading(hidden, self._pattern)):
                return GARBLED
        if faces := parse_reading(line, self._pattern):
            return faces
        return GARBLED if not self._pattern and _was_a_reading(bare) else None


class Pixels(Format):
    """The serial bridge for Pixels dice. A face counts only if its die has just been rolling."""

    def __init__(self) -> None:
        self._die = ""
        self._rolling: list[tuple[str, str]] = []

    def read(self, line: str) -> Faces | None:
        mended = _STRAY.sub("", line).strip()
        if heading := _PIXELS_DIE.match(mended):
            self._die = heading[1]
        if not (found := _PIXELS_STATE.match(mended)):
            return None
        die, state, face = (self._die, found[1]), found[2], found[3]
        rolled = die in self._rolling
        self._rolling = [other for other in self._rolling[-MOST_ROLLING:] if other != die]
        if state == "ROLLING":
            self._rolling.append(die)
        elif rolled and (_STRAY.search(line) or not face):
            return GARBLED
        return (int(face),) if rolled and state == "ON_FACE" else None


def _was_a_reading(line: str) -> bool:
    """Whether one wrong letter, some marks or its ending is all that keeps it from being read."""
    if _BEGUN.match(line):
        return True
    if _JSON_FACES.search(line):
        return not _is_json(line)
    if _NUMBER.fullmatch(line):
        return False
    return any(max(faces) < 10 for faces in map(parse_reading, _each_blanked(line)) if faces)


def _each_blanked(line: str) -> Iterator[str]:
    return (f"{line[: wrong.start()]} {line[wrong.end() :]}" for wrong in _WRONG.finditer(line))


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def parse_reading(line: str, pattern: re.Pattern[str] | None = None) -> Faces | None:
    """The faces in a line, possible or not, or None if it holds no reading."""
    if len(line) > LONGEST_LINE:
        return None
    line = line.strip(" \t\r\n\0\ufeff")
    if pattern:
        return _by_pattern(line, pattern)
    if line.startswith("{"):
        return _from_json(line)
    return _by_pattern(line, _PLAIN) if _PLAIN.fullmatch(line) else None


def _by_pattern(line: str, pattern: re.Pattern[str]) -> Faces | None:
    numbers: dict[int, int] = {}  # by place, as groups may be nested
    for match in pattern.finditer(line):
        for group in range(1, pattern.groups + 1) or [0]:
            for number in _NUMBER.finditer(match[group] or ""):
                if number[1]:
                    return None  # 3.5 is a measurement, not a three and a five
                numbers.setdefault(match.start(group) + number.end(), int(number[0]))
    return tuple(numbers[place] for place in sorted(numbers)) or None


def _from_json(line: str) -> Faces | None:
    try:
        faces = json.loads(line).get("faces")
    except (ValueError, RecursionError):
        return None
    if isinstance(faces, list) and all(type(face) is int for face in faces):
        return tuple(faces) or None
    return None
