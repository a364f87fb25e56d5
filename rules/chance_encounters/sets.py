"""Which side wins a throw: most of a kind, then the higher face, and equal sets cancel."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from rules.dice import Faces

Side = Literal[1, 2]
SIDES: tuple[Side, Side] = (1, 2)


@dataclass(frozen=True, order=True)
class Set:
    """Dice that show the same face. A lone die is a set of one."""

    size: int
    face: int


@dataclass(frozen=True)
class Verdict:
    winner: Side
    cancelled: tuple[Set, ...] = ()
    winning: Set | None = None  # None only for a walkover, where nothing was thrown
    losing: Set | None = None  # None if that side had run out of dice


def sets_in(faces: Faces) -> list[Set]:
    """Best first."""
    return sorted((Set(size, face) for face, size in Counter(faces).items()), reverse=True)


def compare(first: Faces, second: Faces) -> Verdict | None:
    """None is a complete tie, which is thrown again."""
    cancelled: list[Set] = []
    for ours, theirs in zip_longest(sets_in(first), sets_in(second)):
        if ours == theirs:
            cancelled.append(ours)
        elif theirs is None or (ours is not None and ours > theirs):
            return Verdict(1, tuple(cancelled), ours, theirs)
        else:
            return Verdict(2, tuple(cancelled), theirs, ours)
    return None
