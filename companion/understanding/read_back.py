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
from companion.understanding.mentions import DICE, NUMBER, PLAYER

# A phrase takes "a" or "an", and "die" or "dice", so the wrong one may have been chosen.
_AGREEMENT = (
    (r"\ba (?=[aeio])(?!one)", "an "),
    (r"\ban (?=[^aeiouh])", "a "),
    (r"(?<!ty )\b(one (story )?)dice\b", r"\1die"),
    (r"\bhow do (.*[^s]) work$", r"how does \1 work"),
)


def phrase_for(command: Command, book: Phrasebook) -> str:
    """Only a phrase whose every slot it can fill is used, so none is ever read out as a blank."""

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
        words = _said(part, value := command.slots[part.name], book)
        has_a_plural = words_of(plural(words)) in book.lists[part.choices].values
        parts.append(plural(words) if is_counted and has_a_plural else words)
        is_counted = part.name == "count" and value != 1
    said = " ".join(parts)
    for wrong, right in _AGREEMENT:
        said = re.sub(wrong, right, said)
    return said


def _said(slot: Slot, value: Value | None, book: Phrasebook) -> str:
    """Nothing, if the slot's list has no words for the value."""
    if slot.repeats and isinstance(value, tuple):
        each = [_said(Slot(slot.choices, slot.name), part, book) for part in value]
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
    said = min(ways, key=lambda way: way in COLOURS, default=unlisted)
    return said.title() if value in players.values() or value == said.title() else said
