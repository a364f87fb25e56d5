"""The trained part: two linear models over hashed features, in one small file for each game."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = "wordings.npz"
NONE_OF_THEM = -4.5  # the score that a heading must beat
STEP = 0.05  # weights are whole multiples of this


def hashed(features: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter((zlib.crc32(f.encode(errors="replace")) for f in features), np.uint32)


@dataclass(frozen=True)
class Model:
    """Most weights are zero, so each feature has a run of `columns` and `weights` of its own."""

    headings: NDArray[np.str_]
    features: NDArray[np.uint32]  # sorted
    runs: NDArray[np.uint32]  # where each feature's run starts, and then where the last ends
    columns: NDArray[np.uint16]
    weights: NDArray[np.int16]
    bias: NDArray[np.float32]
    slot_features: NDArray[np.uint32]  # sorted
    slot_weights: NDArray[np.int16]
    made_from: NDArray[np.str_]  # a digest of what it was trained on

    def chances(self, features: Mapping[str, float]) -> NDArray[np.float64]:
        """The probability of each heading. What is left over is for words unlike any of them."""
        strengths = np.fromiter(features.values(), np.float64)
        strengths /= np.linalg.norm(strengths)
        rows, known = _look_up(self.features, hashed(features))
        starts, lengths = self.runs[rows].astype(int), (self.runs[rows + 1] - self.runs[rows])
        at = np.repeat(starts - np.cumsum(lengths, dtype=int) + lengths, lengths)
        at += np.arange(len(at))
        votes = self.weights[at] * np.repeat(strengths[known], lengths)
        scores = self.bias + STEP * np.bincount(self.columns[at], votes, len(self.headings))
        odds: NDArray[np.float64] = np.exp(scores - NONE_OF_THEM)
        return odds / float(1 + odds.sum())

    def fit(self, features: Iterable[str]) -> float:
        """The log of the odds that a mention fills a slot, or that a cut is right."""
        rows, _ = _look_up(self.slot_features, hashed(features))
        return STEP * int(self.slot_weights[rows].sum())


@cache
def model_for(phrase_file: Path | None) -> Model | None:
    """None for a game that has exact phrases only."""
    if not (phrase_file and (path := phrase_file.with_name(FILE)).exists()):
        return None
    with np.load(path) as arrays:
        return Model(**arrays)


def _look_up(
    table: NDArray[np.uint32], keys: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    rows = np.searchsorted(table, keys).clip(max=len(table) - 1)
    known = table[rows] == keys
    return rows[known], known
