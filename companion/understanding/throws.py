"""How people read dice out: "three, five", "I got a four and a six", "two ones"."""

import re
from collections.abc import Iterator
from itertools import product
from random import Random

from companion.phrases.choices import FACES
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.prose import spell
from rules import dice

EACH_OPENING = 12  # times among the examples; more hears it better, and finds it in more talk

_OPENINGS = (
    "i got|i rolled|i have|i've got|we got|got|it's|that's|looks like|just"
    "|um|uh|oh|okay|so|well|all right|let's see"
).split("|")
_TWO_FACES = ("{} and {}", "a {} and a {}", "{} and a {}", "a {} a {}")
_ALIKE = (
    "double {0}|double {1}|triple {0}|two {1}|three {1}|both {1}|a pair of {1}"
    "|a {0} and another {0}|two {1} and a {0}|a {0} and two {1}"
).split("|")
_PLURALS = {word: n for n, word in enumerate("ones twos threes fours fives sixes".split(), 1)}
_TIMES = {"both": 2, "pair": 2, "double": 2, "triple": 3}

_FACES = [spell(face) for face in dice.FACES]
_FACE, _PLURAL = "|".join(_FACES), "|".join(_PLURALS)
_SOME = (
    f"((a |another |double |triple )?({_FACE})"
    f"|(two|three|four|five|six|both|double|triple|a pair of) ({_PLURAL})|snake eyes)"
)
_THROW = re.compile(f"(({'|'.join(_OPENINGS)}) )*{_SOME}( (and )?{_SOME})*( i think)?")


def are_wanted_by(answers: Phrasebook) -> bool:
    return any(slot.name == "faces" for pattern in answers.patterns for slot in pattern.slots)


def is_a_throw(words: Words) -> bool:
    """Whether these are faces, and nothing else but the small words that go with them."""
    return bool(_THROW.fullmatch(" ".join(words)))


def is_bare(words: Words) -> bool:
    """Whether it is a throw of nothing but numbers: "three, five and five"."""
    return is_a_throw(words) and {*_FACES, "and"}.issuperset(words)


def faces_in(words: Words) -> tuple[int, ...]:
    """As in "a five and two threes", whatever else is said."""
    faces: list[int] = []
    said = [word for word in words if word != "of"]
    for before, word in zip(["", *said], said, strict=False):
        face = FACES.values.get((word,))
        if word in _PLURALS:
            counted = (before,) in FACES.values
            faces += [_PLURALS[word]] * (faces.pop() if counted else _TIMES.get(before, 2))
        elif isinstance(face, int):
            faces += [face] * (_TIMES[before] if before in ("double", "triple") else 1)
        elif (before, word) == ("snake", "eyes"):
            faces += [1, 1]
    return tuple(faces)


def examples() -> Iterator[str]:
    """Mostly bare numbers, in which any face follows any other."""
    worded = [way.format(*pair) for way in _TWO_FACES for pair in product(_FACES, repeat=2)]
    worded += [way.format(*face) for way in _ALIKE for face in zip(_FACES, _PLURALS, strict=True)]
    yield from (*map(" ".join, product(_FACES, repeat=4)), *worded, "snake eyes")
    chance = Random(0)
    for frame in (*(f"{opening} {{}}" for opening in _OPENINGS), "{} i think"):
        yield from map(frame.format, chance.sample(worded, EACH_OPENING))
