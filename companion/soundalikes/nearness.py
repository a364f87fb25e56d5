"""Finds the words that sound most like a name, first by their spelling and then by phonemes."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from companion.phrases.words import Words
from drivers.phonemes import Phonemes, phonemes_of

WHOLE, EACH_HALF = 60, 12  # words that are shortlisted by their spelling

# English spellings of one sound, tried in order.
_SPELLINGS = (
    (r"ph", "f"),
    (r"(?<=\w[gq])ue\b", ""),
    (r"\b[kg]n", "n"),
    (r"\bwr", "r"),
    (r"c(?=[eiy])|z", "s"),
    (r"t?ch(?!r)|sh", "C"),
    (r"th", "T"),
    (r"qu", "kw"),
    (r"c|q", "k"),
    (r"x", "ks"),
    (r"\Bg?h", ""),
    (r"ee|ea|ie|y\B|y\b", "i"),
    (r"(?<=[aeiou][^aeiou ])e\b", ""),
    (r"oo|ou", "u"),
    (r"(\w)\1+", r"\1"),
)
# Phonemes that are easily taken for each other, by how they begin in eSpeak's notation.
_KINDS = ("aAV", "eE", "iI", "oO0", "uU", "@", "pb", "td", "kg", "fvTD", "szSZ", "mnN", "lrwjh")
_VOWELS = "".join(_KINDS[:6])
# Those that are two sounds in one.
_PARTS = {"3": "@ r", "@L": "@ l", "aI": "a I", "aU": "a U", "OI": "O I", "tS": "t S", "dZ": "d Z"}
_PARTS |= {"A@": "A r", "O@": "O r", "o@": "O r", "e@": "E r", "i@3": "i r", "U@": "U r", "?": "t"}


# The first vowel of a longer word, before one consonant. It may be long or short: Legolas.
_OPEN_VOWEL = re.compile(r"^([^aeiouy]*)([aeiou])([^aeiouyhwx])(?=[aeiouy])")
_LONG = {"a": "ay", "e": "ee", "i": "ee", "o": "oa", "u": "oo"}


def other_readings(name: str) -> list[str]:
    """Respellings with the stress on its first vowel, as eSpeak can only guess where that is."""
    if not (found := _OPEN_VOWEL.match(name)):
        return []
    (onset, vowel, consonant), rest = found.groups(), name[found.end() :]
    rest = re.sub(r"^[aeiou](?=[^aeiouy][aeiouy].)", "", rest)  # a stress before it swallows it
    return [onset + _LONG[vowel] + consonant + rest, onset + vowel + consonant * 2 + rest]


class Nearness:
    def __init__(self, words: Sequence[str]) -> None:
        """Commonest first, since the earlier of two equals is taken."""
        self._words = words
        self._keys = _respelt(" ".join(words)).split(" ")

    def nearest(self, name: str, most: int) -> list[str]:
        """Words or pairs, no two with one sound or one word. With no eSpeak, spelling decides."""
        shortlist = list(dict.fromkeys(self._shortlist(_respelt(name))))
        words = list(dict.fromkeys([name, *(word for each in shortlist for word in each)]))
        sounds = {word: _features(phonemes) for word, phonemes in phonemes_of(words).items()}

        def sound(said: Words) -> str:
            return "".join(sounds.get(word) or _respelt(word) for word in said)

        def distance(said: Words) -> int:
            return Levenshtein.distance(sound((name,)), sound(said)) + len(said)

        chosen: dict[str, str] = {}
        used: set[str] = set()
        for said in sorted(shortlist, key=distance):
            if sound(said) not in chosen and used.isdisjoint(said):
                chosen[sound(said)] = " ".join(said)
                used.update(said)
        return list(chosen.values())[:most]

    def _shortlist(self, key: str) -> Iterator[Words]:
        yield from zip(self._spelt_like(key, WHOLE))
        for cut in range(2, len(key) - 1):
            halves = key[:cut], key[cut:]
            yield from product(*(self._spelt_like(half, EACH_HALF) for half in halves))

    def _spelt_like(self, key: str, most: int) -> list[str]:
        found = process.extract(key, self._keys, scorer=Levenshtein.distance, limit=most)
        return [self._words[place] for _, _, place in found]


def _respelt(text: str) -> str:
    for spelling, same in _SPELLINGS:
        text = re.sub(spelling, same, text)
    return text


def _features(phonemes: Phonemes) -> str:
    """Three letters for each, from broad to exact, so that like sounds differ by fewer edits."""
    sounds = [part[0] for each in phonemes for part in _PARTS.get(each, each).split()]
    kinds = (next((n for n, kind in enumerate(_KINDS) if s in kind), len(_KINDS)) for s in sounds)
    return "".join(
        f"{'+' if sound in _VOWELS else '-'}{chr(0x100 + kind)}{sound}"
        for sound, kind in zip(sounds, kinds, strict=True)
    )
