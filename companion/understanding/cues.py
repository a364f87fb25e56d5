"""A second opinion on what a clause asks for, from a weight for each word and pair of words.

The network is better at the shape of a sentence, and this at remembering a rare word.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

STEP = 0.1  # weights are whole multiples of this
_NEAR = 7  # words
_MOST_LISTS = 2  # for a word to be paired as


@dataclass(frozen=True)
class Cues:
    """Most weights are zero, so each cue has a run of `headings` and `weights` of its own."""

    keys: NDArray[np.uint32]  # sorted
    runs: NDArray[np.uint32]  # where each cue's run starts, and then where the last ends
    headings: NDArray[np.uint16]
    weights: NDArray[np.int8]

    def scores(self, cues: NDArray[np.uint32], headings: int) -> NDArray[np.float64]:
        rows = np.searchsorted(self.keys, cues).clip(max=len(self.keys) - 1)
        rows = rows[self.keys[rows] == cues]
        at = np.concatenate([np.arange(self.runs[row], self.runs[row + 1]) for row in rows])
        votes = np.bincount(self.headings[at], self.weights[at], headings)
        return np.asarray(votes * STEP / np.sqrt(len(cues)), np.float64)


def cues_of(clause: Sequence[Sequence[str]], game: str, after: str) -> NDArray[np.uint32]:
    """`clause` has each word's features, and `after` is the heading of the clause before."""
    stems = [["^"], *filter(None, map(_stems, clause)), ["$"]]
    cues = {game, f"after {after}", *(f for word in clause for f in word if not f.endswith(">"))}
    for at, firsts in enumerate(stems[:-1], 1):
        cues.update(f"{first} {second}" for first in firsts for second in stems[at])
        cues.update(f"{firsts[0]}..{later[0]}" for later in stems[at : at + _NEAR - 1])
    return np.unique(
        np.array([zlib.crc32(cue.encode(errors="replace")) for cue in cues], np.uint32)
    )


def _stems(word: Sequence[str]) -> list[str]:
    """A word's stem, and the lists of any mention that begins with it."""
    lists = [feature for feature in word if feature.startswith("<")][:_MOST_LISTS]
    return lists[:1] if word[0].startswith("(") else [_stem(word[0]), *lists]


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    """Crude, but "rolls", "rolled" and "rolling" need only come out the same."""
    return re.sub(r"(?<=...)('s|ing|ed|es|(?<!s)s|e)$", "", word)
