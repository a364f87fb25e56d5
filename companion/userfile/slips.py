"""Why a file is not TOML, and how to mend it, in the words of somebody who was only typing."""

import re
import tomllib
from collections.abc import Iterator
from tomllib import TOMLDecodeError

_TEXT = re.compile(r"""(?<!\\)"(?:[^"\\]|\\.)*+"|'[^']*+'""")
_WORDS = r"""[\w."'-]++(?: ++[\w."'-]++)*+"""
_HEADING = re.compile(rf"\s*+(\[++) *+({_WORDS}) *+(\]*+)\s*+(#.*)?")
_PAIR = re.compile(r"\s*+([\w-]++(?: ++[\w-]++)*+)\s*+=")
_TRIPLE = re.compile("\"{3}|'{3}")
_QUOTES = ('"', "'")

RUNS_ON = (
    "the text has no closing quote on this line; add one, or if it runs over several lines, "
    'put three quotes (""") at each end'
)
QUOTES_INSIDE = (
    "the text has quotes inside it; put three single quotes (''') at each end in place of one, "
    "or make the inner ones curly"
)
NOT_A_PAIR = (
    "this line is not a key = value or a [heading]; if it is a title or a note, put # in front of "
    "it, and if it goes on from the text above, put it inside the quotes"
)
OPEN_LIST = "a list before this has no comma after an entry, or no closing ]; add it"
OTHERWISE = 'I can\'t read this; write key = "text", key = 3 or key = ["one", "two"]'


def slips_in(text: str, error: ValueError) -> Iterator[tuple[int, str]]:
    """The first, and those after it, for as long as each is a line that can be left out alone."""
    lines = text.split("\n")
    while True:
        number, cause = _slip_in("\n".join(lines), error)
        yield number, cause
        if (
            not _stands_alone(lines[number - 1])
            or cause in (RUNS_ON, OPEN_LIST)
            or "twice" in cause
        ):
            return
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
        except ValueError as later:
            error = later
        except RecursionError:
            return
        else:
            return


def _stands_alone(line: str) -> bool:
    """A key and its value, which do not go on to the next line."""
    closed = all(line.count(opens) == line.count(closes) for opens, closes in ("[]", "{}"))
    return bool(re.match(r"\s*+[\w -]++[=:]", line)) and closed and not _TRIPLE.search(line)


def _slip_in(text: str, error: ValueError) -> tuple[int, str]:
    """The line's number, and the cause with its mend."""
    lines = text.rstrip().split("\n")
    if not isinstance(error, TOMLDecodeError):  # Python limits the digits of a number
        return max(enumerate(lines, 1), key=lambda line: len(line[1]))[0], "a number is too long"
    complaint = str(error)
    if place := re.search(r"at line (\d+), column (\d+)", complaint):
        number, column = int(place[1]), int(place[2]) - 1
        lines = text.split("\n")
    else:
        number, column = len(lines), len(lines[-1])
    if not place and len(triples := list(_TRIPLE.finditer(text))) % 2:
        opened = text.count("\n", 0, triples[-1].start()) + 1
        return opened, "text that starts with three quotes must end with three; add them"
    if complaint.startswith(("Found invalid character '\\n'", 'Expected "\'"')):
        unclosed = (n for n, line in enumerate(lines, 1) if re.search(r"[=\[,]\s*'", _bare(line)))
        return next(unclosed, number), RUNS_ON
    *above, line = lines[:number]
    return number, (
        _written_twice(complaint, line, above)
        or _wrong_character(complaint, line)
        or _wrong_line(complaint, line)
        or _wrong_value(complaint, line[:column].strip(), line[column:])
    )


def _written_twice(complaint: str, line: str, above: list[str]) -> str | None:
    if not complaint.startswith(("Cannot", "Duplicate")):
        return None
    if heading := _HEADING.fullmatch(line):
        return (
            f"{heading[2]} is there already; for a list of them, head every one "
            f"[[{heading[2]}]], with two brackets on each side, or else keep to one heading"
        )
    key = pair[1] if (pair := _PAIR.match(line)) and "Cannot" in complaint else "a key"
    under = next(filter(None, map(_HEADING.fullmatch, reversed(above))), None)
    if under and under[1] == "[[" and "Cannot" in complaint:
        return (
            f"{key} is given twice for one {under[2]}; if another {under[2]} starts here, "
            f"put [[{under[2]}]] on a line above it"
        )
    return f"{key} is given twice; remove one"


def _wrong_character(complaint: str, line: str) -> str | None:
    if complaint.startswith(("Illegal character '\\n'", "Unterminated string")):
        curly = re.search(r"[\u201d\u201c][\s,\]}]*$", line)
        return 'the text ends with a curly quote; use a straight one, like "' if curly else RUNS_ON
    if complaint.startswith(("Illegal character", "Found invalid character")):
        return "it has an invisible control character; retype the line"
    if complaint.startswith(("Unescaped", "Invalid hex", "Escaped character")):
        return "a backslash in text must be doubled; write \\\\, or / in a path"
    if re.search(r"[\u00a0\u200b\ufeff]", _bare(line)):
        return "it has a no-break or invisible space; retype it with plain spaces"
    if re.search(r"[=\[,]\s*[\u201c\u201d\u201e\u2018\u2019]", _bare(line)):
        return 'curly quotes cannot enclose text; use straight ones, like "this"'
    return None


def _wrong_line(complaint: str, line: str) -> str | None:
    pair, heading = _PAIR.match(line), _HEADING.fullmatch(line)
    if heading and " " in heading[2]:
        return NOT_A_PAIR
    if heading and len(heading[1]) != len(heading[3]):
        return f"the brackets do not match; write [[{heading[2]}]] or [{heading[2]}]"
    if not complaint.startswith(("Expected '='", "Invalid statement", "Expected ']")):
        return None
    if pair and len(words := pair[1].split()) in (2, 3):
        return f"a key has no spaces; write {'_'.join(words)}"
    if colon := re.match(r"\s*(\w+)\s*:", line):
        return f'write {colon[1]} = "text", with = for the colon, or put # in front of a note'
    return NOT_A_PAIR


def _wrong_value(complaint: str, before: str, rest: str) -> str:
    """`before` and `rest` are the line, cut where the parser stopped."""
    in_list = complaint.startswith("Unclosed array")
    if not before and (in_list or _PAIR.match(rest)):
        return OPEN_LIST
    if before.endswith(_QUOTES):
        if rest.startswith(","):
            return 'several values go in square brackets, like ["one", "two"]'
        if in_list and re.match(rf"{before[-1]}\w.*{before[-1]}", rest):
            return "a comma is missing between two entries; add it"
        if before[-1] in rest and not _PAIR.match(rest):
            return QUOTES_INSIDE
    if re.match(r"(?i)(true|false)\b\s*($|[#,}])", rest):
        return "true and false are written in small letters"
    if before[-1:].isdigit() and re.match(r",\d", rest):
        return "a number takes a point, like 0.5, and several go in square brackets, like [1, 2]"
    if before.endswith("=") and not _bare(rest).strip():
        return "there is nothing after the =; give a value on this line, or remove it"
    if complaint.startswith("Invalid value") and rest.strip():
        return 'text goes in straight quotes, like "this"'
    if in_list or complaint.startswith("Invalid value"):
        return "the list has no closing ], or a comma is missing; add it"
    if "inline table" in complaint or "key part" in complaint:
        return 'braces must close on their line, with commas between keys: { name = "a", rank = 2 }'
    if _PAIR.match(rest):
        return "each key goes on a line of its own"
    return OTHERWISE


def _bare(line: str) -> str:
    """Without its whole texts and its comment, where any character may stand."""
    return _TEXT.sub("_", line).partition("#")[0]
