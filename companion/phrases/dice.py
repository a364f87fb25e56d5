"""The list `dice`, whose choices are dice expressions, and how to say one aloud.

A slot holds an expression as its notation, such as `2d20kh1+5`.
"""

from collections.abc import Iterator
from functools import lru_cache

from companion.phrases.choices import Choices
from companion.phrases.dice_changes import is_plain_target
from companion.phrases.dice_grammar import KEY_WORDS, RULES, WORDS_THAT_MATTER, plural
from companion.phrases.nesting import Parser
from companion.phrases.words import Words, words_of
from companion.prose import counted, spell
from rules.dice.expressions import (
    FATE,
    Amount,
    Arithmetic,
    Between,
    Bound,
    Dice,
    Expression,
    Keep,
    is_sum,
)

LONGEST_EXPRESSION = 60  # words
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}


class _DiceChoices(Choices):
    """There are too many to list, so `values` is empty. The wordings have samples."""

    def starting(self, words: Words, typed: bool) -> Iterator[tuple[str, Words]]:
        if not KEY_WORDS.isdisjoint(words) and _may_open(words[0]):
            found, _ = _read(words[:LONGEST_EXPRESSION])
            for end in sorted(found, reverse=True):
                yield str(found[end]), words[end:]

    def could_go_on(self, words: Words) -> bool:
        return len(words) < LONGEST_EXPRESSION and _read(words)[1]


DICE = _DiceChoices({})


def expression_of(notation: str) -> Expression:
    """Raises `ValueError` unless all of it is one expression."""
    words = words_of(notation)
    if expression := _read(words)[0].get(len(words)):
        return expression
    raise ValueError(f"Not a dice expression: {notation}")


def left_over(words: Words) -> Words:
    """The words that would change a roll, and are in none of the expressions among them."""
    found = []
    while words:
        _, rest = next(DICE.starting(words, typed=True), (None, None))
        may_be_a_count = words[0] in ("to", "too") and words[1:2] == ("d",)  # misheard for "two"
        if rest is None and (may_be_a_count or words[0] in WORDS_THAT_MATTER):
            found.append(words[0])
        words = words[1:] if rest is None else rest
    return tuple(found)


def dice_in_words(notation: str) -> str:
    """`2d20kh1+5` is `a d twenty with advantage plus five`, which means the same again."""
    expression = expression_of(notation)
    said = [amount_in_words(expression.amount)]
    if target := expression.target:
        if target.relation == ">=" and is_plain_target(expression.amount, target):
            said.append(f"against {spell(target.number)}")
        else:
            said.append(f"for a total of {bound_in_words(target)}")
    if expression.times != 1:
        said.append("twice" if expression.times == 2 else f"{spell(expression.times)} times")
    return ", ".join(said)


def amount_in_words(amount: Amount, *, opens: bool = True) -> str:
    """Words like "all times two" are about all before them, so only the opening may have them."""
    match amount:
        case int():
            return spell(amount)
        case Between(lowest, highest):
            return f"a number from {spell(lowest)} to {spell(highest)}"
        case Dice(2, 20, None, None, Keep(1, highest), None) if opens:
            return f"a d twenty with {'advantage' if highest else 'disadvantage'}"
        case Dice():
            return _dice(amount)
        case Arithmetic(left, operator, right) if is_sum(amount):
            first = amount_in_words(left, opens=opens)
            return f"{first}{',' * (',' in first)} {_OPERATORS[operator]} {_term(right)}"
        case Arithmetic(left, operator, right):
            first = amount_in_words(left, opens=opens)
            is_whole = opens and (is_sum(left) or first != _term(left))
            first = f"{first}, all" if is_whole else _term(left)
            return f"{first} {_OPERATORS[operator]} {_term(right)}"


def bound_in_words(bound: Bound) -> str:
    forms = {">=": "{} or more", "<=": "{} or less", "=": "exactly {}"}
    return forms[bound.relation].format(spell(bound.number))


def _term(amount: Amount) -> str:
    said = amount_in_words(amount, opens=False)
    return f"open bracket, {said}, close bracket" if is_sum(amount) else said


def _dice(dice: Dice) -> str:
    if dice.sides == FATE:
        return counted(dice.count, "Fate die", "Fate dice") if dice.count else "zero Fate dice"
    explodes = dice.explode == dice.top_face
    count = spell(dice.count) if dice.count != 1 else "an" if explodes else "a"
    said = [f"{count} {'exploding ' * explodes}d {spell(dice.faces.stop - 1)}"]
    if dice.reroll:
        said.append(f"rerolling {_faces(dice.reroll)}")
    if dice.explode and not explodes:
        said.append(f"exploding on {bound_in_words(dice.explode)}")
    if dice.keep:
        how_many = "" if dice.keep.count == 1 else f" {spell(dice.keep.count)}"
        said.append(f"keeping the {'highest' if dice.keep.highest else 'lowest'}{how_many}")
    if dice.hits:
        said.append(f"counting {_faces(dice.hits)}")
    return ", ".join(said)


def _faces(faces: Bound) -> str:
    has_plural = faces.relation == "=" and 1 <= faces.number <= 20
    return plural(faces.number) if has_plural else bound_in_words(faces)


@lru_cache(maxsize=4096)
def _may_open(word: str) -> bool:
    return any(_read((word,)))


@lru_cache(maxsize=256)
def _read(words: Words) -> tuple[dict[int, Expression], bool]:
    """The expressions that the words start with, by their lengths, and whether more could come."""
    parser = Parser(RULES, words)
    return parser.meanings("expression"), parser.wanted_more
