"""The names that characters and stories answer to, whole or in part."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from itertools import combinations
from typing import Any

from companion.game_api.free_text import clips_in
from companion.game_api.turn import Declined, View
from companion.phrases.choices import NUMBERS
from companion.phrases.words import with_and_without_the, without_the, words_of
from rules.players import Player

# Parts of a name that nobody is called by.
_JOINING = frozenset("a an and de del der i in la le me my of on the to van von with".split())
_TITLES = frozenset("big dame dr lady little lord miss mr mrs ms old saint sir young".split())
# English spellings of one sound, tried in order. Any run of vowels is as good as another.
_SOUNDS = (
    (r"ph", "f"),
    (r"^[kg]n", "n"),
    (r"^wr", "r"),
    (r"c(?=[eiy])|z", "s"),
    (r"[cs]h(?!r)", "$"),
    (r"c|q", "k"),
    (r"x", "ks"),
    (r"(?<=.)h", ""),
    (r"(?<=[^aeiouy])le$", "el"),
    (r"(?<=..[^aeiouy])e$", ""),
    (r"[aeiouy]+", "a"),
    (r"(.)\1+", r"\1"),
)


def written(name: str) -> str:
    """The name, unless it is a voice clip, which can be neither matched nor said in passing."""
    return "" if clips_in(name) else name


def name_in(description: str) -> str:
    """`Tom Reeve` for "Tom Reeve, who runs the ferry", and `Ida` for "a nurse called Ida"."""
    named = re.split(r"(?i)\b(?:called|named) ", description, maxsplit=1)[-1]
    name = re.split(r"(?i)[,;:(]| (?:-|\u2014|who|whose|which|where|that) ", named)[0]
    return name.strip(" .!") or description


def telling_words(name: str) -> list[str]:
    """The parts of a name that somebody might be called by."""
    parts = (word for word in words_of(name) if word not in _JOINING and word not in _TITLES)
    return [word for word in parts if (word,) not in NUMBERS.values]


def answering(
    names: Mapping[str, Sequence[str]], reserved: frozenset[str] = frozenset()
) -> dict[str, str]:
    """For keys and their names: each whole name, and each word that only one of them has.

    Nothing answers to `reserved` words alone, so that "the first mate" takes no command's "first".
    """
    whole: dict[str, str] = {}
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for key, spellings in names.items():
        for name in filter(written, spellings):
            if " ".join(words_of(without_the(name))) not in reserved:
                whole |= dict.fromkeys(with_and_without_the(name), key)
            for word in telling_words(name):
                if word not in reserved:
                    owners[word].add(key)
    parts = {word: key for word, (key, *others) in owners.items() if not others}
    return {said: key for word, key in parts.items() for said in (word, f"the {word}")} | whole


def players_answering(
    view: View[Any], characters: Mapping[Player, Sequence[str]]
) -> dict[str, Player]:
    """Every way to name each player. Their own names and colours outrank a character's."""
    own = view.spoken_names()
    taken = set(map(words_of, own))
    return own | {s: p for s, p in answering(characters).items() if words_of(s) not in taken}


def check_free(name: str, player: Player, taken: Mapping[str, Player]) -> None:
    if any(words_of(said) == words_of(name) and other != player for said, other in taken.items()):
        raise Declined(f"Somebody answers to {name} already. Choose another name.")


def parts_of_title(title: str) -> list[str]:
    """Each run of its words that somebody might call it by, as "salt road" or "road"."""
    words = words_of(title)
    runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
    whole = (run for run in runs if _JOINING.isdisjoint({run[0], run[-1]}))
    return [" ".join(run) for run in whole if run not in NUMBERS.values]


def titles_answering(titles: Mapping[str, str], taken: Set[str]) -> dict[str, str]:
    """For titles and their keys: each whole title, and each part, which several may share.

    Words that are `taken` by commands are no part, or "load the enemies" would load Old Enemies.
    """
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for title, key in titles.items():
        for part in dict.fromkeys(parts_of_title(title)):
            if not set(part.split()) <= taken:
                owners[part].append(key)
    whole = {said: key for title, key in titles.items() for said in with_and_without_the(title)}
    parts = {part: part if others else key for part, (key, *others) in owners.items()}
    spoken = {" ".join(words_of(said)): key for said, key in whole.items()}
    return spoken | {s: k for p, k in parts.items() for s in (p, f"the {p}") if s not in spoken}


def sound_alike(name: str, other: str) -> bool:
    """As Carl and Karl do, or Tim and Tom: only their vowels or their spelling differ."""
    return bool(sounds := _sounds(name)) and sounds == _sounds(other)


@lru_cache(maxsize=1024)
def _sounds(name: str) -> tuple[str, ...]:
    words = [word for word in words_of(name) if word not in _JOINING]
    for spelling, sound in _SOUNDS:
        words = [re.sub(spelling, sound, word) for word in words]
    return tuple(words)
