"""The names that characters and stories answer to, whole or in part."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import combinations

from companion.game_api.free_text import clips_in
from companion.game_api.seats import Table
from companion.game_api.turn import Declined
from companion.phrases.choices import NUMBERS
from companion.phrases.words import with_and_without_the, words_of
from rules.players import Player

# Parts of a name that nobody is called by.
_JOINING = frozenset("a an and de del der i in la le me my of on the to van von with".split())
_TITLES = frozenset("big dame dr lady little lord miss mr mrs ms old saint sir young".split())


def written(name: str) -> str:
    """The name, unless it is a voice clip, which can be neither matched nor said in passing."""
    return "" if clips_in(name) else name


def answering(names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For keys and their names: each whole name, and each word that only one of them has."""
    whole: dict[str, str] = {}
    owners: defaultdict[str, set[str]] = defaultdict(set)
    for key, spellings in names.items():
        for name in filter(written, spellings):
            whole |= dict.fromkeys(with_and_without_the(name), key)
            for word in words_of(name):
                if word not in _JOINING | _TITLES and (word,) not in NUMBERS.values:
                    owners[word].add(key)
    parts = {word: key for word, (key, *others) in owners.items() if not others}
    return {said: key for word, key in parts.items() for said in (word, f"the {word}")} | whole


def players_answering(
    table: Table, characters: Mapping[Player, Sequence[str]]
) -> dict[str, Player]:
    """Every way to name each player. Their own names and colours outrank a character's."""
    own = table.spoken_names()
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
