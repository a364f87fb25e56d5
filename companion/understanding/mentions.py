"""Finds the names, numbers and listed words in a sentence, before anything is made of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from companion.command import EVERYONE, ME, THEM, Value
from companion.phrases.choices import FREE_WORDS, NUMBERS
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.wordings import synonyms_in

PLAYER, NUMBER = "player", "number"
# Words that stand for a player or a number only now and then.
PRONOUNS = {
    **dict.fromkeys("i me my mine myself i'm i'll i'd i've imma lemme gimme".split(), ME),
    **dict.fromkeys(
        "he she him her his hers he's she's he'll she'll himself herself".split(), THEM
    ),
    **dict.fromkeys("they them their".split(), THEM),
    **dict.fromkeys("everyone everyone's everybody everybody's party all".split(), EVERYONE),
}
COUNTS = {
    **dict.fromkeys(("no", "none", "nothing"), 0),
    **dict.fromkeys(("a", "an", "another", "single", "once", "first", "one"), 1),
    **dict.fromkeys(("couple", "a couple", "a pair", "both", "twice", "second"), 2),
    **{word: n for n, word in enumerate("third fourth fifth sixth seventh eighth".split(), 3)},
}
# After these a player's name is some other thing: "the red dragon", "a mark".
_ARTICLES = ("a", "an", "the")
_PRONOUN_ONE = {(word, "one") for word in "this that which last next other".split()}
_COUNT = "count"
_LONGEST = 7  # words in a choice


@dataclass(frozen=True, eq=False)
class Mention:
    start: int
    end: int
    values: Mapping[str, Value]  # by each list that it is a choice of
    kinds: tuple[str, ...]  # what the model knows it as
    # Whether it is plainly a name or a number. Its own words then tell the model nothing, and a
    # meaning that leaves it out is suspect.
    firm: bool = False

    @property
    def is_loose(self) -> bool:
        """A pronoun, or a word such as "a" or "another"."""
        return self.kinds[0] in (ME, THEM, EVERYONE, _COUNT)

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end


def mentions_in(words: Words, book: Phrasebook) -> list[Mention]:
    """In order. Only those that are not firm may overlap."""
    index, found = _index(book), []
    covered: dict[str, int] = {}  # where each list's last mention ended
    firm_until = 0
    for start in range(len(words)):
        if start < firm_until:
            continue
        for end, values in index.starting(words, start):
            values = {name: v for name, v in values.items() if covered.get(name, 0) <= start}
            after_article = start > 0 and words[start - 1] in _ARTICLES
            if words[start - 1 : end] in _PRONOUN_ONE and NUMBER in values:
                continue
            if values and not (PLAYER in values and after_article):
                found.append(mention := index.mention(words, start, end, values))
                covered |= dict.fromkeys(values, end)
                firm_until = end if mention.firm else firm_until
            if firm_until > start:
                break
        if start >= firm_until:
            found += index.loose(words, start)
    return found


def names_in(words: Words, book: Phrasebook) -> list[Mention]:
    return [m for m in mentions_in(words, book) if m.firm and NUMBER not in m.values]


class _Index:
    """Every choice of every list that a phrase has, by its words."""

    def __init__(self, book: Phrasebook) -> None:
        used = dict.fromkeys(slot.choices for pattern in book.patterns for slot in pattern.slots)
        self._lists = book.lists
        self._choices: dict[Words, dict[str, Value]] = {}
        for name in (name for name in used if name != FREE_WORDS):
            for words, value in {**synonyms_in(book, name), **book.lists[name].values}.items():
                self._choices.setdefault(words, {})[name] = value
        players = set(book.lists[PLAYER].values.values())
        self._of_players = [n for n in used if players.intersection(book.lists[n].values.values())]

    def starting(self, words: Words, start: int) -> Iterator[tuple[int, Mapping[str, Value]]]:
        """Longest first."""
        if words[start].isdecimal() and len(words[start]) < 10:
            yield start + 1, {NUMBER: int(words[start])}
        for end in range(min(len(words), start + _LONGEST), start, -1):
            said = words[start:end]
            owner = (*said[:-1], said[-1].removesuffix("'s"))
            if values := self._choices.get(said) or self._choices.get(owner):
                yield end, values

    def mention(self, words: Words, start: int, end: int, values: Mapping[str, Value]) -> Mention:
        said = (*words[start : end - 1], words[end - 1].removesuffix("'s"))
        if PLAYER in values:
            of_players = dict.fromkeys(self._of_players, values[PLAYER])
            return Mention(start, end, of_players, tuple(of_players), firm=True)
        if NUMBER in values:
            return Mention(start, end, values, (NUMBER,), firm=True)
        is_a_name = any(said in self._lists[name].values for name in self._of_players)
        return Mention(start, end, values, tuple(values), firm=is_a_name)

    def loose(self, words: Words, start: int) -> list[Mention]:
        if whom := PRONOUNS.get(words[start]):
            return [Mention(start, start + 1, dict.fromkeys(self._of_players, whom), (whom,))]
        for end in (start + 2, start + 1):
            count = COUNTS.get(" ".join(words[start:end])) if end <= len(words) else None
            is_counted = words[start] == "another" and words[end : end + 1] in NUMBERS.values
            if count is not None and not is_counted:  # "another two"
                return [Mention(start, end, {NUMBER: count}, (_COUNT,))]
        return []


_index = lru_cache(maxsize=4)(_Index)
