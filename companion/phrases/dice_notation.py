"""Dice notation read out symbol by symbol, so that one grammar serves typing and speech."""

import re
import unicodedata

_READ_AS = {
    "+": "plus",
    "-": "minus",
    "\u2212": "minus",
    "*": "multiplied by",
    "\u00d7": "times",
    "x": "times",
    "/": "divided by",
    "(": "open bracket",
    ")": "close bracket",
    "#": "rolls of",
    ">=": "greater than or equal to",
    "<=": "less than or equal to",
    ">": "greater than",
    "<": "less than",
    "=": "equal to",
    "%": "100",
    "!": "exploding",
    "k": "keep",
    "kh": "keep highest",
    "kl": "keep lowest",
    "dh": "drop highest",
    "dl": "drop lowest",
    "r": "rerolling any",
    "ro": "rerolling any",
    "cs": "counting",
    "df": "d f",
    "s": "",  # as in "two d6s"
}
_RANGE = r"([0-9]+)\.\.([0-9]+)"
_DICE = r"[0-9]*d(?:[0-9]++|%|f)(?:(?:k[hl]?|d[hl]|ro?|cs|!)(?:[<>]?=?[0-9]++)?)*+s?"
_OPERAND = rf"\(*+(?:{_DICE}|{_RANGE}|[0-9]++)\)*+"
# Any other symbol between two operands is read out too, or `d20^2` would be "d twenty two".
_OPERATOR = r"(?:\s*(?:[<>]=|[-+*/x#<>=\u2212\u00d7])\s*|[^\w\s.,()])"
_RUN = re.compile(rf"(?<![\w(]){_OPERAND}(?:{_OPERATOR}{_OPERAND})*(?!\w)")
_HAS_DICE = re.compile(rf"d[0-9%f]|{_RANGE}")
_SYMBOL = re.compile(r"[<>]=|k[hl]|d[hlf]|ro|cs|[^0-9\s]")


def read_out(text: str) -> str:
    """`2d20kh1+5` is `2 d 20 keep highest 1 plus 5`. Text with no dice in it is left alone."""
    return _RUN.sub(_run_in_words, text) if _HAS_DICE.search(text) else text


def _run_in_words(run: re.Match[str]) -> str:
    if not _HAS_DICE.search(run[0]):
        return run[0]
    pieces = re.split(_RANGE, run[0])
    pieces[::3] = [_SYMBOL.sub(_symbol_in_words, piece) for piece in pieces[::3]]
    pieces[1::3] = [f"a number from {lowest} to" for lowest in pieces[1::3]]
    return f" {' '.join(pieces)} "


def _symbol_in_words(found: re.Match[str]) -> str:
    symbol = found[0]
    if symbol in _READ_AS or symbol == "d":
        return f" {_READ_AS.get(symbol, symbol)} "
    return f" {unicodedata.name(symbol, 'symbol').lower()} "
