"""A command that ends in the table's own words: a name, a fact or a note."""

import re
from dataclasses import replace

from companion.command import WORDS, Command
from companion.phrases.choices import FREE_WORDS, NAMING
from companion.phrases.phrase_file import Slot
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
from companion.understanding.mentions import NUMBER, mentions_in, names_in
from companion.understanding.new_names import could_be_a_name, is_new_name
from companion.understanding.wordings import TALK

PLAIN_OPENING = 3  # words of a phrase, for it to end the free words before it
_LEADING = {"called": 1, "named": 1, "that": 3}  # with the fewest free words that follow each
_CALL_IT = re.compile(
    r"(?<= )(and )?((let's |we'll )?(call|name) (it|him|her)|(its|his|her) name is)(?= )"
)
_ANY_NAME = "xyz"
_KINDS = ("status", "item")
_BEFORE_A_NAME = ("a", "an", *_KINDS)
_COUNTED = frozenset("health hp hit defense damage".split())
_BEFORE_A_NUMBER = _COUNTED | set("a with and has who it that which gives plus minus".split())
# After a command that needs no free words, these more likely go on with it than begin any.
_TRAILING = frozenset("about at between for from here now please to too using with".split())


def with_free_words(words: Words, book: Phrasebook) -> list[Meaning] | None:
    """An "and" or a "never mind" among free words is part of the story."""
    if not book.match_opening(repairs.without_opening(words)):
        words = tuple(_CALL_IT.sub(NAMING[0], " ".join(words), count=1).split())
    found = _with_the_name_last(words, book) or _with_one_run(words, book)
    if not found or _opens_with_a_correction(words, found[0].free_words, book):
        return None
    return [_with_more_free_words(found[0], book), *found[1:]]


def _opens_with_a_correction(words: Words, free: Words, book: Phrasebook) -> bool:
    """As in "a fact, no sorry, a new character"."""
    first_thought = (repairs.second_thought(words) or [()])[0]
    return len(first_thought) == len(words) - len(free) and repairs.mended(words, book) != words


def _with_the_name_last(words: Words, book: Phrasebook) -> list[Meaning] | None:
    """As in "an enemy called Skarn, with six health", where the numbers are no part of the name."""
    mentions = mentions_in(words[:LONGEST], book)
    for number in (m for m in mentions if m.firm and NUMBER in m.values and m.end < len(words)):
        end = number.start
        while end and words[end - 1] in _BEFORE_A_NUMBER:
            end -= 1
        if end == number.start and words[number.end] not in _COUNTED:
            continue  # "Billy Two Knives"
        called = [at for at in range(end) if words[at] in NAMING]
        start = max(called or [at for at in range(end) if words[at] in _BEFORE_A_NAME] or [end]) + 1
        opening, name = words[: start - bool(called)], words[start:end]
        if name and (called or _is_a_lost_name(words, start, end, book)):
            found = _with_one_run((*opening, *words[end:], NAMING[0], *name), book)
            if found and found[0].free_words == name and not found[0].left_over:
                return found
    return None


def _is_a_lost_name(words: Words, start: int, end: int, book: Phrasebook) -> bool:
    """Like the "lockpick" of "Tom finds a lockpick, plus two", which the whole has no place for."""
    whole = clause_meanings(words[:LONGEST], book)[0]
    is_used = any(f.mention.start < end and start < f.mention.end for f in whole.way)
    is_unnamed = whole.is_plain and not whole.free_words and _taking_words(whole, NAMING[0], book)
    name = words[start:end]
    is_a_name = is_new_name(name, book, "") or (
        words[start - 1] in _KINDS and could_be_a_name(name)
    )
    return bool(is_unnamed) and not is_used and is_a_name


def _with_one_run(words: Words, book: Phrasebook) -> list[Meaning] | None:
    found = clause_meanings(words[:LONGEST], book)
    if book.match(repairs.without_courtesies(words)):
        return None
    if opening := book.match_opening(plain := repairs.without_opening(words)):
        match, start = opening
        if _goes_on_with_a_command(plain, start, book):
            return None
        is_plain = not found[0].free_words and found[0].is_whole and found[0].chance >= PLAINLY_ONE
        # In "Tom plays Felix", that Felix is a first name tells nothing against the phrase.
        is_plain &= all(filling.slot.choices != "first_name" for filling in found[0].way)
        if kinds := match.pattern.phrase.names_a_new:
            is_talk = found[0].name == TALK and found[0].chance >= PLAINLY_ONE
            if is_new_name(plain[start:], book, kinds) and not is_talk:
                return [Meaning((match.command,), 1.0, free_words=plain[start:])]
        elif not is_plain or (
            found[0].name == match.command.name and plain[start] not in _TRAILING
        ):
            return [Meaning((match.command,), 1.0, free_words=plain[start:])]
    if repairs.before_withdrawal(words):
        return None
    if introduced := _introduced(words, book):
        return introduced
    if not found[0].free_words or found[0].chance < PLAIN_PART:
        return None
    return [replace(m, free_words=m.free_words and m.free_words + words[LONGEST:]) for m in found]


def _introduced(words: Words, book: Phrasebook) -> list[Meaning] | None:
    """What follows "called" or "that" is free words, so it has no say in what the command is."""
    at = next((at for at, word in enumerate(words[:LONGEST]) if at > 1 and word in _LEADING), 0)
    free = words[at + 1 :]
    is_known = any(name.end - name.start == len(free) for name in names_in(free, book))
    if not at or words[at - 1] == "after" or len(free) < _LEADING[words[at]] or is_known:
        return None
    found = [
        replace(meaning, commands=(command,), free_words=free) if command else meaning
        for meaning in clause_meanings(words[:at], book)
        if (command := _taking_words(meaning, words[at], book)) or not meaning.is_command
    ]
    if words[at] in NAMING and sum(meaning.chance for meaning in found) < PLAIN_PART:
        # With a name it may be another command: "an enemy", but "an enemy called Skarn".
        named = clause_meanings((*words[: at + 1], _ANY_NAME), book)
        found = [replace(m, free_words=free) for m in named if m.free_words == (_ANY_NAME,)]
    # A command that has no use for them is less likely, but only so much.
    whole = max(PLAIN_PART, sum(meaning.chance for meaning in found))
    if not found or not found[0].free_words or found[0].chance < PLAIN_PART * whole:
        return None
    return [replace(meaning, chance=meaning.chance / whole) for meaning in found]


def _taking_words(meaning: Meaning, leading: str, book: Phrasebook) -> Command | None:
    """Its command with free words, if a phrase has them after this word."""
    for pattern in book.patterns_for(meaning.name) if meaning.is_whole else ():
        *_, before, last = "", *pattern.parts
        if before == leading and isinstance(last, Slot) and last.choices == FREE_WORDS:
            return Command(meaning.name, {**meaning.commands[0].slots, last.name: WORDS})
    return None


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
    if "and" in words[start:] and book.match(words[: words.index("and", start)]):
        return True
    if words[start] in JOINTS or not book.match(words[:start]):
        return words[start] in JOINTS
    first_thought = repairs.before_withdrawal(words) or (repairs.second_thought(words) or [()])[0]
    return len(first_thought) == start and words[start : start + 2] != ("no", "one")
