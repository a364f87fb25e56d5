"""Finding the answer to a question in a whole sentence, as in "I'll go with the rogue".

A question knows its few answers, so it can find them among any other words.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from companion.phrases.words import Words, words_of

V = TypeVar("V")
L = TypeVar("L")

# Words that name nobody, with a capital or without.
PLAIN_WORDS = frozenset(
    """a about after again all also an and another any are as at be because before both but by can
    did do does don't each either even every everybody everyone everything finally for from had has
    have he her here him his how i if in is it its just later let maybe meanwhile more most my
    neither never next no nobody none not nothing now of oh ok okay on once one only or our over
    she so some somebody someone something soon still suddenly that the their them then there these
    they this those though through to today tomorrow tonight under until us was we well were what
    when where which while who why will with yes yesterday you your""".split()
)
DENIAL_REACH = 3  # words

_COMMON = frozenset(
    """always being count counts get gets go goes into make makes off out push pushes put say side
    think too toward towards up very""".split()
)
_DENIALS = frozenset("not never against except than instead without from cannot".split())
_ENDING = re.compile(r"(?<=...)(ness|ing|ion|ity|(?<=l)ty|ed)$|(?<=....)[ae]n(t|ce)$")
_WEAK_END = re.compile(r"(?<=...)[eiysu]+$")
_IRREGULAR = {"pride": "proud", "anger": "angry", "wisdom": "wise", "lying": "lie"}
_IRREGULAR |= {"persuasion": "persuade", "persuasive": "persuade"}
_ASKS = re.compile(
    r"((um|uh|er|hmm|oh|ok|okay|so|wait|sorry|and|but|hang on) )*"
    r"(what$|(what|who|how|where)'s|(what|which|who|how|why|where)( \w+)? (is|are|was|were|do|does)"
    r" (?!(she|he|they) (is|was)\b)|how many|(what|which) (can|should|kind|sort)|(can|could) you"
    r"|(do|must) (i|we)|does (it|that)|i don't (understand|get))"
)
_IS_STUCK = re.compile(
    r"\b(i don't know$|i have no idea|i haven't decided|i'm stuck|what would you|you (pick|choose)"
    r"|(any|(me|us) (an?|some)) (ideas?|suggestions?|examples?|hints?)$)"
)


@dataclass(frozen=True)
class Found(Generic[V]):
    value: V
    start: int
    end: int
    is_denied: bool = False  # as in "not the warrior"


def found_in(words: Words, terms: Mapping[str, V]) -> list[Found[V]]:
    """In order, each at its longest, and in any form: "loneliness" is "lonely"."""
    known: dict[Words, V] = {}
    for term, value in terms.items():
        known.setdefault(stems_of(words_of(term)), value)
    stems, longest = stems_of(words), max(map(len, known), default=0)
    found: list[Found[V]] = []
    start = free = 0
    while start < len(words):
        ends = range(min(start + longest, len(words)), start, -1)
        if end := next((end for end in ends if stems[start:end] in known), 0):
            before = words[max(free, start - DENIAL_REACH) : start]
            found.append(Found(known[stems[start:end]], start, end, any(map(denies, before))))
            free = end
        start = end or start + 1
    return found


def named_in(words: Words, terms: Mapping[str, V]) -> list[V]:
    """Each once, and none that is denied."""
    return list(dict.fromkeys(f.value for f in found_in(words, terms) if not f.is_denied))


def the_one_named(terms: Mapping[str, V]) -> Callable[[Words], V | None]:
    """For a question with one answer. A sentence that has two has none."""

    def read(words: Words) -> V | None:
        named = named_in(words, terms)
        return named[0] if len(named) == 1 else None

    return read


@dataclass(frozen=True)
class Label(Generic[L]):
    """What is said of the things beside it, such as a level of some skills."""

    value: L
    leads: bool = False  # it is plainly about those that follow, as "master in" is


@dataclass(frozen=True)
class Thing(Generic[V]):
    value: V


def labelled(said: Iterable[Thing[V] | Label[L]]) -> list[tuple[V | None, L | None]]:
    """Each thing with its label, which may come before a run of things or after it.

    None stands in for whichever of the two was never said.
    """
    pairs: list[tuple[V | None, L | None]] = []
    waiting = 0  # of the latest pairs, which have no label yet
    ahead: Label[L] | None = None
    for each in said:
        if isinstance(each, Thing):
            if ahead and pairs[-1][0] is None:
                pairs.pop()
            pairs.append((each.value, ahead.value if ahead else None))
            waiting += not ahead
        elif waiting and not each.leads:
            pairs[-waiting:] = [(thing, each.value) for thing, _ in pairs[-waiting:]]
            waiting = 0
        else:
            pairs.append((None, each.value))
            waiting, ahead = 0, each
    return pairs


def telling_words_in(text: str) -> list[str]:
    """Those that it might be known by: "quick" and "anger", of "always quick to anger"."""
    return [w for w in words_of(text) if w not in PLAIN_WORDS | _COMMON and "'" not in w]


def is_a_question(words: Words) -> bool:
    """For the companion. "Can I be a wizard" is an answer, and so is "what she did to him"."""
    said = " ".join(words)
    return bool(_ASKS.match(said) or _IS_STUCK.search(said))


def denies(word: str) -> bool:
    return word in _DENIALS or word.endswith("n't")


def stems_of(words: Sequence[str]) -> Words:
    return tuple(map(_stem, words))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = word.removesuffix("'s")
    if word in PLAIN_WORDS:
        return word
    stem = _WEAK_END.sub("", _ENDING.sub("", _IRREGULAR.get(word, word)))
    stem = re.sub(r"(?<=..)(.)\1$", r"\1", stem)
    return word if stem in PLAIN_WORDS else stem  # a note is not "not"
