"""A long name is said in full only once in a reply."""

import re
from collections.abc import Iterator
from functools import lru_cache

from companion.game_api.names import telling_words
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words

LONG = 3  # words
_OF_PEOPLE = ("player", "enemy", "character")  # lists


def shortened(text: str, book: Phrasebook) -> str:
    for name in _long_names(book):
        if first := name.search(text):
            text = text[: first.end()] + name.sub(r"\1", text[first.end() :])
    return text


@lru_cache(maxsize=1)
def _long_names(book: Phrasebook) -> list[re.Pattern[str]]:
    """In each, the first group is its first telling word, if that is enough to know it by."""
    return [_pattern(words, short) for words, short in dict(_with_short_forms(book)).items()]


def _with_short_forms(book: Phrasebook) -> Iterator[tuple[Words, str]]:
    for names in (book.lists[key].values for key in _OF_PEOPLE if key in book.lists):
        for words, whose in names.items():
            if len(words) >= LONG and words[0] != "the":
                telling = telling_words(" ".join(words))
                if telling[1:] and names.get((telling[0],)) == whose:
                    yield words, telling[0]


def _pattern(words: Words, short: str) -> re.Pattern[str]:
    """Only a name that has a capital: "a giant cave spider" is no giant."""
    parts = (f"((?-i:(?=[A-Z])){word})" if word == short else word for word in words)
    return re.compile(rf"\b{' '.join(parts)}\b", re.IGNORECASE)
