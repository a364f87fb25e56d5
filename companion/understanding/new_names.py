"""Telling the name of a new thing, as in "add a wyvern", from the rest of some other sentence."""

from functools import cache
from pathlib import Path

from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.mentions import mentions_in
from companion.understanding.wordings import TALK, UNKNOWN, wordings_of

LONGEST = 3  # words
_NO_PART_OF_A_NAME = frozenset(
    "a an and another at bit but by extra few for from in into it lot more new off on other out "
    "so some that the there then to up with worth".split()
)


def could_be_a_name(words: Words) -> bool:
    return len(words) <= LONGEST and _NO_PART_OF_A_NAME.isdisjoint(words)


def is_new_name(words: Words, book: Phrasebook, kinds: str) -> bool:
    """It ends in a word that no command uses, or puts one before a choice of the list `kinds`."""
    mentions = mentions_in(words, book)
    if not (book.source and could_be_a_name(words)):
        return False
    if any(mention.firm or mention.is_loose for mention in mentions):
        return False
    # "Golden" describes a compass, where "expert" would give a goblin's level.
    if kind := next((m for m in mentions if m.end == len(words)), None):
        return kind.start > 0 and all(kinds in mention.values for mention in mentions)
    return words[-1] not in _words_of_commands(book.source)


@cache
def _words_of_commands(source: Path) -> frozenset[str]:
    wordings = (w for heading, w in wordings_of(source) if heading not in (TALK, UNKNOWN))
    return frozenset(part for wording in wordings for part in wording if isinstance(part, str))
