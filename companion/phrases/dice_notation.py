"""Dice notation read out symbol by symbol, so that one grammar serves typing and speech."""

import re

_READ_AS = {
    "+": "plus",
    "-": "minus",
    "\u2013": "minus",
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
    "d": "d",
    "df": "d f",
    "s": "",  # as in "two d6s"
}
_RANGE = r"([0-9]+)\.\.([0-9]+)"
_DICE = r"[0-9]*d(?:[0-9]++|%|f)(?:(?:k[hl]?|d[hl]|ro?|cs|!)(?:[<>]?=?[0-9]++)?)*+s?"
_OPERAND = rf"\(*+(?:{_DICE}|{_RANGE}|[0-9]++)\)*+"
_OPERATOR = r"\s*(?:[<>]=|[-+*/x#<>=\u2013\u2212\u00d7])\s*"
_RUN = re.compile(rf"(?<![\w(]){_OPERAND}(?:{_OPERATOR}{_OPERAND})*(?!\w)")
_A_NUMBER_NEXT = re.compile(r"\W+[0-9]")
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
    if _A_NUMBER_NEXT.match(run.string, run.end()):
        pieces.append("then")  # or `d20 ^ 2` would be "d twenty two"
    return f" {' '.join(pieces)} "


def _symbol_in_words(symbol: re.Match[str]) -> str:
    return f" {_READ_AS[symbol[0]]} "
