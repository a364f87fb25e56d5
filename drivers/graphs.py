"""Reads a Vosk model's graphs, chiefly to learn from `Gr.fst` how English is usually spoken.

That file is an OpenFst "ngram" machine: a header, the table of words, then a tree of contexts and
the words that may follow each. Only the contexts of no word and of one word are read here.
"""

import mmap
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COMMON_WORDS = 4000  # more leaves less talk to be forced onto commands, for memory and CPU
RAREST_PAIR = 2e-6  # as a share of all words spoken; likewise
RARE_WORD = 1e-5  # the share of one that is not among the common ones
UNUSUAL_PAIR = 0.4  # of a word's own share, after a word that it seldom follows

_MAGIC = bytes.fromhex("d6fdb27e")
_SIZES = "<iiQqqq"
_HAS_BOTH_TABLES = 3
_PAIR = np.dtype([("first", np.uint16), ("second", np.uint16), ("share", np.float64)])
_STATE_BYTES, _ARC_BYTES = 20, 16


@dataclass(frozen=True, eq=False)
class Usage:
    """Shares of all the words spoken, commonest first."""

    words: dict[str, float]
    rarer: tuple[str, ...]  # the words that are too rare to be among those
    packed_pairs: NDArray[np.void]  # as Python's own objects, they would take 8 MB

    def pairs(self) -> Iterator[tuple[tuple[str, str], float]]:
        words = list(self.words)
        for first, second, share in map(np.void.item, self.packed_pairs):
            yield (words[first], words[second]), share

    def chance(self, word: str, *, after: str = "") -> float:
        """That this is the next word, or the first."""
        places, keys, shares = self._index
        if word in places and after in places:
            at = keys.searchsorted(key := np.uint32(places[after] << 16 | places[word]))
            if at < len(keys) and keys[at] == key:
                return float(shares[at]) / self.words[after]
        return self.words.get(word, RARE_WORD) * (UNUSUAL_PAIR if after else 1)

    @cached_property
    def _index(self) -> tuple[dict[str, int], NDArray[np.uint32], NDArray[np.float64]]:
        """The place of each word, and each pair as one number, in order, with its share."""
        pairs, places = self.packed_pairs, {word: place for place, word in enumerate(self.words)}
        keys = pairs["first"].astype(np.uint32) << 16 | pairs["second"]
        order = keys.argsort()
        return places, keys[order], pairs["share"][order]


def read_language_model(path: Path) -> tuple[Usage, bytes]:
    """Its usage, and a stand-in file with only its table of words, which is all that Vosk needs.

    Raises ValueError if the file is of another kind, or damaged.
    """
    with path.open("rb") as file:
        reader = _Reader(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    try:
        if reader.header()[:2] != (b"ngram", _HAS_BOTH_TABLES):
            raise ValueError("not an n-gram model with its words")
        reader.words()
        start = reader.at
        places = reader.words()
        table = reader.data[start : reader.at]
        return _usage(reader, places), _only(table)
    except (struct.error, IndexError, OverflowError) as error:
        raise ValueError("cut short") from error


def commonest_words(path: Path, most: int) -> list[str]:
    """From a language model that has been read before."""
    with path.open("rb") as file:
        reader = _Reader(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    reader.header(), reader.words()
    places, tree = reader.words(), _Tree(reader)
    alone = slice(*tree.firsts[:2])
    ranked = tree.future_words[alone][np.argsort(tree.costs[alone], kind="stable")]
    return [reader.text_at(place) for place in places[ranked[:most]].tolist()]


def is_cut_short(graph: Path) -> bool:
    """Whether `HCLr.fst` is smaller than its header says. Kaldi would load it, and crash later."""
    with graph.open("rb") as file:
        reader = _Reader(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    try:
        reader.header()  # of the look-ahead machine
        reader.take(4)
        _, _, states, arcs = reader.header()  # of the plain one inside it
    except struct.error:
        return True
    return len(reader.data) < states * _STATE_BYTES + arcs * _ARC_BYTES


def highest_inputs(graph: Path, least: int) -> set[int]:
    """The input labels of `HCLr.fst` from `least` up. Raises ValueError if an arc leads nowhere."""
    with graph.open("rb") as file:
        reader = _Reader(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    reader.header()
    reader.take(4)
    _, flags, states, arcs = reader.header()
    if flags:
        return set()  # tables or padding come first, and Vosk's own recipe writes neither
    reader.at += states * _STATE_BYTES
    inputs, _outputs, _costs, targets = (
        reader.array("<u4", arcs * 4).view(np.uint32).reshape(-1, 4).T
    )
    if targets.max() >= states:
        raise ValueError("an arc leads nowhere")
    return set(np.unique(inputs[inputs >= least]).tolist())


class _Reader:
    def __init__(self, data: mmap.mmap) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def unpack(self, layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def text(self) -> bytes:
        return self.take(*self.unpack("<i"))

    def text_at(self, place: int) -> str:
        self.at = place
        return self.text().decode()

    def header(self) -> tuple[bytes, int, int, int]:
        """The kind of machine, which tables follow, and how many states and arcs it has."""
        if self.take(4) != _MAGIC:
            raise ValueError("not an OpenFst file")
        kind, _kind_of_arc = self.text(), self.text()
        _version, tables, _properties, _start, states, arcs = self.unpack(_SIZES)
        return kind, tables, states, arcs

    def array(self, kind: str, count: int) -> NDArray[np.generic]:
        found = np.frombuffer(self.data, kind, count, self.at)
        self.at += found.nbytes
        return found

    def zeros_among(self, bits: int) -> NDArray[np.intp]:
        packed = self.array("u1", (bits + 63) // 64 * 8).view(np.uint8)
        return np.flatnonzero(np.unpackbits(packed, count=bits, bitorder="little") == 0)

    def words(self) -> NDArray[np.int32]:
        """Pass a table of words, noting only where each is: as strings they would take 20 MB."""
        self.take(4), self.text()
        _next_free, count = self.unpack("<qq")
        if not 0 < count < len(self.data):
            raise ValueError("no table of words")
        places, at, data = np.zeros(count, np.int32), self.at, self.data
        for _ in range(count):
            end = at + 4 + data[at]  # no word has more than 255 bytes
            places[int.from_bytes(data[end : end + 8], "little")] = at
            at = end + 8
        self.at = at
        return places


class _Tree:
    """The contexts, and where each one's words begin among all that may follow."""

    def __init__(self, reader: _Reader) -> None:
        contexts, futures, finals = reader.unpack("<QQQ")
        self.single_words = int(reader.zeros_among(2 * contexts + 1)[1]) - 2
        self.firsts = reader.zeros_among(futures + contexts + 1) - np.arange(contexts + 1)
        reader.zeros_among(contexts)
        self.context_words = reader.array("<i4", contexts + 1)
        self.future_words = reader.array("<i4", futures).view(np.int32)
        reader.array("<f4", contexts + 1 + finals)
        self.costs = reader.array("<f4", futures).view(np.float32)


def _usage(reader: _Reader, places: NDArray[np.int32]) -> Usage:
    tree = _Tree(reader)

    def after(context: int, least: float) -> list[tuple[int, float]]:
        span = slice(tree.firsts[context], tree.firsts[context + 1])
        shares = np.exp(-tree.costs[span])
        kept = shares >= least
        return list(zip(tree.future_words[span][kept].tolist(), shares[kept].tolist(), strict=True))

    def spelt(word: int) -> str:
        return reader.text_at(int(places[word]))

    ranked = sorted(after(0, RAREST_PAIR), key=lambda entry: -entry[1])
    common = dict(ranked[:COMMON_WORDS])
    rank = {word: n for n, word in enumerate(common)}
    found = (
        (rank[first], rank[second], common[first] * share)
        for context, first in enumerate(tree.context_words[: tree.single_words + 1].tolist())
        if context and first in common
        for second, share in after(context, RAREST_PAIR / common[first])
        if second in common
    )
    pairs = np.fromiter(found, _PAIR)
    pairs = pairs[np.argsort(-pairs["share"], kind="stable")]
    rarer = tuple(spelt(word) for word, _ in ranked[COMMON_WORDS:])
    return Usage({spelt(word): share for word, share in common.items()}, rarer, pairs)


def _only(table: bytes) -> bytes:
    """An OpenFst "vector" machine with no states, and this table of output words."""
    kinds = b"".join(struct.pack("<i", len(kind)) + kind for kind in (b"vector", b"standard"))
    version, has_output_table, properties, no_start = 2, 2, 3, -1
    sizes = struct.pack(_SIZES, version, has_output_table, properties, no_start, 0, 0)
    return _MAGIC + kinds + sizes + table
