"""The trained part: a small recurrent network, in one file that serves every game.

It says where each clause of a sentence begins, what each may be asking for, and what part each
word then plays. `training/` makes it, and has the same layers in PyTorch.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.understanding.cues import Cues, cues_of
from companion.understanding.features import UNKNOWN_WORD

FILE = Path(__file__).with_name("tagger.npz")

# The part that a word plays, if it fills no slot.
PLAIN = "(plain)"  # a word of the request itself, a courtesy, a reason or colour
REPLACED = "(replaced)"  # by a second thought
EXCEPTED = "(excepted)"  # left out of "everyone"
HALVES = "(halves)"  # the amount
INCIDENTAL = "(incidental)"  # a number that does not matter, as in "back in ten minutes"
UNEXPLAINED = "(unexplained)"

# How a word stands to the one before it. A clause that goes on has the last one's doer, and one
# that echoes it, as "and Alice three" does, has its command too.
JOINTS = WITHIN, BEGINS, GOES_ON, ECHOES = range(4)

NETWORK, CUES = 0.7, 0.9  # how much each opinion of a heading counts

Array = NDArray[np.float32]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Encoded:
    """A sentence as the network has read it, with a row for each word."""

    features: Sequence[Sequence[str]]
    game: str
    alone: Array
    in_context: Array


class _Weights(dict[str, Array]):
    """Each layer is unpacked when it is first used, so the largest need never be."""

    def __init__(self, packed: Mapping[str, tuple[NDArray[np.int8], Array]]) -> None:
        self._packed = packed

    def __missing__(self, layer: str) -> Array:
        return self.setdefault(layer, np.multiply(*self._packed[layer]))

    def rows(self, layer: str, rows: list[int]) -> Array:
        weights, steps = self._packed[layer]
        return np.multiply(weights[rows], steps[rows])


class Tagger:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self.headings: list[str] = file["headings"].tolist()
            self.parts: list[str] = file["parts"].tolist()
            self.made_from = str(file["made_from"])
            self.rows = {name: row for row, name in enumerate(str(file["features"]).split("|"))}
            layers = (name.removesuffix(".step") for name in file if name.endswith(".step"))
            self.weights = _Weights({n: (file[n], file[f"{n}.step"]) for n in layers})
            self._cues = Cues(*(file[f"cues.{part.name}"] for part in fields(Cues)))

    def read(self, features: Sequence[Sequence[str]], game: str) -> Encoded:
        rows, starts = list[int](), []
        known = game_feature(game if game_feature(game) in self.rows else "")
        for word in features:
            starts.append(len(rows))
            rows += rows_for(word, known, self.rows)
        alone = np.add.reduceat(self.weights.rows("features.weight", rows), starts)
        in_context = self._both_ways(self._both_ways(alone, layer=0), layer=1)
        return Encoded(features, known, alone, in_context)

    def joints(self, sentence: Encoded) -> Array:
        """For each word, the chance of each of the `JOINTS`."""
        return _softmax(self._linear("joints", sentence.in_context))

    def chances_of_headings(
        self, sentence: Encoded, clause: slice, after: str = "", possible: Mask | bool = True
    ) -> Array:
        """`after` is the heading of the clause before."""
        gist = sentence.in_context[clause].max(axis=0), sentence.alone[clause].max(axis=0)
        cues = cues_of(sentence.features[clause], sentence.game, after)
        by_cues = self._cues.scores(cues, len(self.headings)).astype(np.float32)
        scores = NETWORK * self._linear("headings", np.concatenate(gist)) + CUES * by_cues
        return _softmax(np.where(possible, scores, -np.inf))

    def chances_of_parts(self, sentence: Encoded, clause: slice, heading: int) -> Array:
        """For each word of a clause, supposing that it has this heading."""
        hidden = self._linear("roles", sentence.in_context[clause])
        hidden += self.weights["intents.weight"][heading]
        return _softmax(self._linear("parts", np.maximum(hidden, 0)))

    def _linear(self, layer: str, given: Array) -> Array:
        weight, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        return given @ weight.T + bias

    def _both_ways(self, given: Array, layer: int) -> Array:
        forwards = self._lstm(given, f"l{layer}")
        backwards = self._lstm(given[::-1], f"l{layer}_reverse")[::-1]
        return np.concatenate([forwards, backwards], axis=1)

    def _lstm(self, given: Array, layer: str) -> Array:
        of_input, of_state, *biases = (
            self.weights[f"lstm.{name}_{layer}"]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros(of_state.shape[1], np.float32)
        states = []
        for step in given @ of_input.T + sum(biases):
            gates = (step + of_state @ state).reshape(4, -1)
            admit, keep, _, show = 0.5 + 0.5 * np.tanh(0.5 * gates)  # a sigmoid
            cell = keep * cell + admit * np.tanh(gates[2])
            states.append(state := show * np.tanh(cell))
        return np.array(states)


@cache
def tagger() -> Tagger:
    return Tagger(FILE)


def game_feature(game: str) -> str:
    """A game that it was not trained on is seen as the one with no name, and no wordings."""
    return f"game {game}"


def rows_for(features: Sequence[str], game: str, rows: Mapping[str, int]) -> list[int]:
    """Where a word's features are among those that the network has."""
    word, *others = features
    known = (rows[other] for other in others if other in rows)
    return [rows[game], rows.get(word, rows[UNKNOWN_WORD]), *known]


def _softmax(scores: Array) -> Array:
    odds: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
