"""A command that ends in the table's own words: a name, a fact or a note."""

from dataclasses import replace

from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.actions import JOINTS
from companion.understanding.clauses import (
    LONGEST,
    PLAIN_PART,
    PLAINLY_ONE,
    Meaning,
    clause_meanings,
)
from companion.understanding.new_names import is_new_name
from companion.understanding.wordings import TALK

PLAIN_OPENING = 3  # words of a phrase, for it to end the free words before it
# After a command that needs no free words, these more likely go on with it than begin any.
_TRAILING = frozenset("about at between for from here now please to too using with".split())


def with_free_words(words: Words, book: Phrasebook) -> list[Meaning] | None:
    """An "and" or a "never mind" among free words is part of the story."""
    found = _with_one_run(words, book)
    return found and [_with_more_free_words(found[0], book), *found[1:]]


def _with_one_run(words: Words, book: Phrasebook) -> list[Meaning] | None:
    found = clause_meanings(words[:LONGEST], book)
    if book.match(repairs.without_courtesies(words)):
        return None
    if opening := book.match_opening(plain := repairs.without_opening(words)):
        match, start = opening
        if _goes_on_with_a_command(plain, start, book):
            return None
        is_plain = not found[0].free_words and found[0].is_whole and found[0].chance >= PLAINLY_ONE
        if kinds := match.pattern.phrase.names_a_new:
            is_talk = found[0].name == TALK and found[0].chance >= PLAINLY_ONE
            if is_new_name(plain[start:], book, kinds) and not is_talk:
                return [Meaning((match.command,), 1.0, free_words=plain[start:])]
        elif not is_plain or (
            found[0].name == match.command.name and plain[start] not in _TRAILING
        ):
            return [Meaning((match.command,), 1.0, free_words=plain[start:])]
    if not found[0].free_words or found[0].chance < PLAIN_PART or repairs.before_withdrawal(words):
        return None
    return [replace(m, free_words=m.free_words and m.free_words + words[LONGEST:]) for m in found]


def _with_more_free_words(first: Meaning, book: Phrasebook) -> Meaning:
    """As in "the first side is she stays, and the second side is she leaves"."""
    free = first.free_words
    for at in (at for at in range(1, min(len(free), LONGEST)) if free[at] == "and"):
        opening = book.match_opening(free[at + 1 :])
        if not opening or opening[0].pattern.phrase.harmless or opening[1] < PLAIN_OPENING:
            continue
        match, start = opening
        if book.topics_of(first.name) & book.topics_of(match.command.name):
            rest = Meaning((match.command,), 1.0, free_words=free[at + 1 + start :])
            rest = _with_more_free_words(rest, book)
            return replace(
                first,
                commands=first.commands + rest.commands,
                free_words=free[:at],
                later_words=(rest.free_words, *rest.later_words),
            )
    return first


def _goes_on_with_a_command(words: Words, start: int, book: Phrasebook) -> bool:
    """A phrase that is whole without free words, and then an "and" or a second thought."""
    if words[start] in JOINTS or not book.match(words[:start]):
        return words[start] in JOINTS
    first_thought = repairs.before_withdrawal(words) or (repairs.second_thought(words) or [()])[0]
    return len(first_thought) == start and words[start : start + 2] != ("no", "one")
