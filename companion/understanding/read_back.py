"""A command in the words of its phrase, for "did you mean"."""

import re

from companion.command import EVERYONE, ME, THEM, UNSAID, WORDS, Command, Value
from companion.game_api.nouns import plural
from companion.game_api.seats import COLOURS
from companion.phrases.choices import FREE_WORDS
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import words_of
from companion.prose import listed, spell
from companion.understanding.mentions import NUMBER, PLAYER
from companion.understanding.slots import nearest_pattern

# A phrase takes "a" or "an", and "die" or "dice", so the wrong one may have been chosen.
_AGREEMENT = (
    (r"\ba (?=[aeio])(?!one)", "an "),
    (r"\ban (?=[^aeiouh])", "a "),
    (r"(?<!ty )\b(one (story )?)dice\b", r"\1die"),
    (r"\b(some (story )?)die\b", r"\1dice"),
    (r"\bhow do (.*[^s]) work$", r"how does \1 work"),
)


def phrase_for(command: Command, book: Phrasebook, free_words: str = "what you said") -> str:
    def unlike_its_example(pattern: Pattern) -> tuple[int, int]:
        own = {part for part in pattern.parts if isinstance(part, str)}
        return len(own ^ set(words_of(pattern.phrase.example))), len(pattern.parts)

    def can_say(pattern: Pattern) -> bool:
        given = (slot for slot in pattern.slots if slot.name in command.slots)
        return all(_said(slot, command.slots[slot.name], book) for slot in given)

    patterns = sorted(filter(can_say, book.patterns_for(command.name)), key=unlike_its_example)
    if not (pattern := nearest_pattern(patterns, command.slots)):
        return command.name.replace("_", " ")
    parts, is_counted = [], False
    for part in pattern.parts:
        if isinstance(part, str):
            parts.append(part)
            continue
        words = _said(part, value := command.slots.get(part.name, UNSAID), book)
        has_a_plural = words_of(plural(words)) in book.lists[part.choices].values
        parts.append(plural(words) if is_counted and has_a_plural else words)
        is_counted = part.name == "count" and value not in (1, UNSAID)
    said = " ".join(parts)
    for wrong, right in _AGREEMENT:
        said = re.sub(wrong, right, said)
    return said.replace(WORDS, free_words)


def _said(slot: Slot, value: Value, book: Phrasebook) -> str:
    """Nothing, if the slot's list has no words for the value."""
    if slot.repeats and isinstance(value, tuple):
        return listed(_said(Slot(slot.choices, slot.name), part, book) for part in value)
    choices, players = book.lists[slot.choices].values, book.lists[PLAYER].values
    if slot.choices == FREE_WORDS:
        return "something" if value == UNSAID else WORDS
    if value == EVERYONE:
        return "everyone"
    if value in (ME, THEM, UNSAID):
        is_person = not players.keys().isdisjoint(choices)
        return "somebody" if is_person else "some" if slot.choices == NUMBER else "something"
    if slot.choices == NUMBER:
        return spell(value) if isinstance(value, int) else ""
    ways = [" ".join(words) for words, its in choices.items() if its == value]
    said = min(ways, key=lambda way: way in COLOURS, default="")
    return said.title() if value in players.values() or value == said.title() else said
