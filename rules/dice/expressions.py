"""What to roll. `str` gives an expression's notation, which is the same for equal expressions."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final, Literal

FATE: Final = "F"  # in place of a number of sides: a die whose faces are -1, 0 and 1

Sides = int | Literal["F"]
Operator = Literal["+", "-", "*", "/"]
OPERATIONS: dict[Operator, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_RELATIONS = {">=": operator.ge, "<=": operator.le, "=": operator.eq}


@dataclass(frozen=True)
class Bound:
    """The numbers that are at least, at most or exactly this one."""

    relation: Literal[">=", "<=", "="]
    number: int

    def __contains__(self, value: int) -> bool:
        return bool(_RELATIONS[self.relation](value, self.number))

    def __str__(self) -> str:
        return f"{self.relation}{self.number}"


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool = True

    def __str__(self) -> str:
        return f"k{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Dice:
    """Dice of one kind. Each is rerolled, then explodes, and is then kept or dropped whole."""

    count: int
    sides: Sides
    reroll: Bound | None = None  # once, and the new face stands
    explode: Bound | None = None  # the die is thrown again, and is worth both faces
    keep: Keep | None = None
    hits: Bound | None = None  # a face is then worth one if it is among these, and else nothing

    @property
    def faces(self) -> range:
        return range(-1, 2) if isinstance(self.sides, str) else range(1, self.sides + 1)

    @property
    def top_face(self) -> Bound:
        return Bound("=", self.faces.stop - 1)

    def worth(self, face: int) -> int:
        return int(face in self.hits) if self.hits else face

    def is_pool_for(self, bound: Bound) -> bool:
        """Whether the bound, written after them, is about each die: `6d10>=7`, but not `2d6>=7`."""
        is_pool = self.count > 1 and self.sides != FATE and not self.keep
        return is_pool and bound.number in self.faces

    def __str__(self) -> str:
        text = f"{'' if self.count == 1 else self.count}d{self.sides}"
        if self.reroll:
            text += f"r{str(self.reroll).removeprefix('=')}"
        if self.explode:
            text += "!" if self.explode == self.top_face else f"!{self.explode}"
        if self.keep:
            text += str(self.keep)
        if self.hits:
            is_plain = self.is_pool_for(self.hits) and not self.explode
            text += f"{'' if is_plain else 'cs'}{self.hits}"
        return text


@dataclass(frozen=True)
class Between:
    """Any whole number from the one to the other, each as likely as the next."""

    lowest: int
    highest: int

    @property
    def faces(self) -> range:
        return range(self.lowest, self.highest + 1)

    def __str__(self) -> str:
        return f"{self.lowest}..{self.highest}"


@dataclass(frozen=True)
class Arithmetic:
    """Division rounds down. What multiplies or divides is a plain number."""

    left: "Amount"
    operator: Operator
    right: "Amount"

    def __str__(self) -> str:
        left = f"({self.left})" if is_sum(self.left) and not is_sum(self) else self.left
        right = f"({self.right})" if is_sum(self.right) else self.right
        return f"{left}{self.operator}{right}"


Amount = int | Dice | Between | Arithmetic


@dataclass(frozen=True)
class Expression:
    amount: Amount
    target: Bound | None = None  # the totals that succeed
    times: int = 1

    def __str__(self) -> str:
        text = str(self.amount)
        if self.target:
            *_, last = parts_of(self.amount)
            if isinstance(last, Dice) and (last.explode or last.is_pool_for(self.target)):
                text = f"({text})"  # or the target would be read as part of those dice
            text += str(self.target)
        return text if self.times == 1 else f"{self.times}#{text}"


def is_sum(amount: Amount) -> bool:
    return isinstance(amount, Arithmetic) and amount.operator in "+-"


def parts_of(amount: Amount) -> Iterator[Amount]:
    """The amount and everything in it. Its dice and numbers come in the order written."""
    waiting = [amount]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Arithmetic):
            waiting += (part.right, part.left)


def dice_in(amount: Amount) -> list[Dice]:
    return [part for part in parts_of(amount) if isinstance(part, Dice)]
