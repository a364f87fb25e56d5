"""A command in the words of its phrase, for "did you mean"."""

import re

from companion.command import EVERYONE, Command, Value
from companion.game_api.nouns import plural
from companion.game_api.seats import COLOURS
from companion.phrases.choices import FREE_WORDS
from companion.phrases.dice import dice_in_words
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import words_of
from companion.prose import listed, spell
from companion.understanding.commands import nearest_pattern
from companion.understanding.mentions import DICE, NUMBER, PLAYER, lists_of_people
from companion.understanding.wordings import glossary_of

# A phrase is in lower case, and takes "a" or "an", and "die" or "dice", whichever is right.
_AGREEMENT = (
    (r"\ba (?=[aeio])(?!one)", "an "),
    (r"\ban (?=[^aeiouh])", "a "),
    (r"(?<!ty )\b(one (story )?)dice\b", r"\1die"),
    (r"\bi\b", "I"),
    (r"\bhow do (.*[^s]) work$", r"how does \1 work"),
)


def phrase_for(command: Command, book: Phrasebook, heard: str = "") -> str:
    """Only a phrase whose every slot it can fill is used, so none is ever read out as a blank.

    People and things are called what they were called in the words that were `heard`.
    """

    def unlike_its_example(pattern: Pattern) -> tuple[int, int]:
        own = {part for part in pattern.parts if isinstance(part, str)}
        return len(own ^ set(words_of(pattern.phrase.example))), len(pattern.parts)

    def can_say(pattern: Pattern) -> bool:
        return all(_said(slot, command.slots.get(slot.name), book) for slot in pattern.slots)

    patterns = sorted(filter(can_say, book.patterns_for(command.name)), key=unlike_its_example)
    if not (pattern := nearest_pattern(patterns, command.slots)):
        return command.name.replace("_", " ")
    parts, is_counted = [], False
    for part in pattern.parts:
        if isinstance(part, str):
            parts.append(part)
            continue
        words = _said(part, value := command.slots[part.name], book, heard)
        has_a_plural = words_of(plural(words)) in book.lists[part.choices].values
        parts.append(plural(words) if is_counted and has_a_plural else words)
        is_counted = part.name == "count" and value != 1
    said = " ".join(parts)
    for wrong, right in _AGREEMENT:
        said = re.sub(wrong, right, said)
    return said


def _said(slot: Slot, value: Value | None, book: Phrasebook, heard: str = "") -> str:
    """Nothing, if the slot's list has no words for the value."""
    if slot.repeats and isinstance(value, tuple):
        each = [_said(Slot(slot.choices, slot.name), part, book, heard) for part in value]
        return listed(each) if all(each) else ""
    if value == EVERYONE:
        return "everyone"
    if slot.choices in (FREE_WORDS, DICE) and isinstance(value, str):
        return dice_in_words(value) if slot.choices == DICE else value
    if slot.choices == NUMBER:
        return spell(value) if isinstance(value, int) else ""
    choices, players = book.lists[slot.choices], book.lists[PLAYER].values
    ways = [" ".join(words) for words, its in choices.values.items() if its == value]
    unlisted = value if choices.unlisted and isinstance(value, str) else ""
    used = [way for way in ways if f" {way} " in f" {heard} ".replace("'s ", " ")]
    usual = min(ways, key=lambda way: way in COLOURS, default=unlisted)
    said = max(used, key=len) if used and _has_names(slot, book) else usual
    return said.title() if value in players.values() or value == said.title() else said


def _has_names(slot: Slot, book: Phrasebook) -> bool:
    return slot.choices in lists_of_people(book) or glossary_of(book.source).gains_names(
        slot.choices
    )
