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
    "!": "which explode",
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
}
_RANGE = r"([0-9]+)\.\.([0-9]+)"
_CHANGE = r"(?:k[hl]?|d[hl]|ro?|cs|!| (?:k[hl]?|d[hl]|ro?)(?=[<0-9]))(?:[<>]?=?[0-9]++)?"
_DICE = rf"[0-9]*d(?:[0-9]++|%|f)(?:{_CHANGE})*+s?"
_OPERAND = rf"\(*+(?:{_DICE}|{_RANGE}|[0-9]++)\)*+"
_OPERATOR = r"\s*(?:[<>]=|[-+*/x#<>=\u2013\u2212\u00d7])\s*"
_RUN = re.compile(rf"(?<![\w(]){_OPERAND}(?:{_OPERATOR}{_OPERAND})*(?!\w)")
_A_NUMBER_NEXT = re.compile(r"\W+[0-9]")
_AND_UP = re.compile(r"(?<=[0-9])\+(?!\s*[\w(-])")
_A_NUMBER_BEFORE = re.compile(r"[0-9][,;:.]\s+$")
_HAS_DICE = re.compile(rf"d[0-9%f]|{_RANGE}")
_SYMBOL = re.compile(r"[<>]=|k[hl]|d[hlf]|ro|cs|[^0-9\ss]")  # an s is that of "two d6s"


def read_out(text: str) -> str:
    """`2d20kh1+5` is `2 d 20 keep highest 1 plus 5`. Text with no dice in it is left alone."""
    if not _HAS_DICE.search(text):
        return text
    return _RUN.sub(_run_in_words, _AND_UP.sub(" or more", text))


def _run_in_words(run: re.Match[str]) -> str:
    if not _HAS_DICE.search(run[0]):
        return run[0]
    pieces = re.split(_RANGE, run[0])
    pieces[::3] = [_SYMBOL.sub(_symbol_in_words, piece) for piece in pieces[::3]]
    pieces[1::3] = [f"a number from {lowest} to" for lowest in pieces[1::3]]
    if run[0][0] == "d" and _A_NUMBER_BEFORE.search(run.string, 0, run.start()):
        pieces.insert(0, "a")  # or `DC 15, d20` would be fifteen dice
    if _A_NUMBER_NEXT.match(run.string, run.end()):
        pieces.append("then")  # or `d20 ^ 2` would be "d twenty two"
    return f" {' '.join(pieces)} "


def _symbol_in_words(symbol: re.Match[str]) -> str:
    return f" {_READ_AS[symbol[0]]} "
