"""What a whole sentence may mean. It may have second thoughts in it, or several actions."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from companion.command import Command
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.actions import in_turn, with_a_bonus
from companion.understanding.clauses import (
    LONGEST,
    PLAIN_PART,
    PLAINLY_ONE,
    Meaning,
    clause_meanings,
    one_action,
)
from companion.understanding.free_words import with_free_words
from companion.understanding.several_people import for_each_name, with_the_others_named
from companion.understanding.wordings import UNKNOWN, written_in_full

MOST_ACTIONS = 6
TAKEN_BACK = Meaning((Command("withdrawn"),), 1.0)

_ABOUT_A_TIME_OUT = ("carry_on", "help_with", "explain")


@lru_cache(maxsize=64)
def sentence_meanings(words: Words, book: Phrasebook) -> list[Meaning]:
    """Likeliest first, and never none."""
    words = repairs.without_hesitations(words)
    if time_out := _time_out(words, book):
        return [time_out]
    if noted := with_free_words(words, book):
        return noted
    if len(words) > LONGEST:
        return [Meaning((Command(UNKNOWN),), 1.0)]
    words = written_in_full(words, book)
    if (before := repairs.before_withdrawal(words)) and is_an_action(before, book):
        return [TAKEN_BACK]
    if afresh := said_afresh(words, book):
        return [afresh]
    words = tidied(words, book)
    whole = one_action(words, book)
    several = for_each_name(words, book, whole[0])
    several = several or in_turn(words, book, whole[0], sentence_meanings)
    several = several or with_a_bonus(words, book, whole[0])
    if not several or len(several.commands) > MOST_ACTIONS:
        return whole
    return [several, *(replace(m, chance=m.chance * (1 - several.chance)) for m in whole)]


def _time_out(words: Words, book: Phrasebook) -> Meaning | None:
    """The safety phrase counts wherever it is in a sentence."""
    spans = ((word,) for word in words), pairwise(words)
    matches = (book.match(span) for run in spans for span in run)
    if call := next((m.command for m in matches if m and m.command.name == "time_out"), None):
        likeliest = clause_meanings(words[:LONGEST], book)[0]
        if likeliest.name not in _ABOUT_A_TIME_OUT or likeliest.chance < PLAIN_PART:
            return Meaning((call,), 1.0)
    return None


def is_an_action(words: Words, book: Phrasebook) -> bool:
    """Unlike the "oops, wrong player" of "oops, wrong player, scratch that"."""
    likeliest = one_action(words, book)[0]
    patterns = book.patterns_for(likeliest.name)
    is_apology = any(pattern.phrase.topic == "Mistakes" for pattern in patterns)
    return (
        len(words) > 1
        and bool(likeliest.way or (patterns and likeliest.chance > PLAIN_PART))
        and not is_apology
    )


def tidied(words: Words, book: Phrasebook) -> Words:
    return with_the_others_named(repairs.mended(words, book), book)


def said_afresh(words: Words, book: Phrasebook) -> Meaning | None:
    """As in "Beth spends one, no wait, she counters"."""
    if not (parts := repairs.second_thought(words)) or not is_an_action(parts[0], book):
        return None
    if book.match(repairs.mended(words, book)):
        return None
    first, again = one_action(parts[0], book)[0], one_action(parts[1], book)[0]
    is_whole = again.is_plain and len(again.way) >= len(first.way) and again.name != "correct"
    return again if is_whole and again.chance >= PLAINLY_ONE and len(parts[1]) > 1 else None
