"""A sentence that opens with an exact phrase, such as "make a note", and goes on in free words."""

from companion.command import ME
from companion.phrases.choices import NAMING
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.meanings import Meaning
from companion.understanding.wordings import WITHDRAWN, glossary_of

PLAINLY = 0.8  # the chance that another command needs, to be taken in the phrase's place


def opening_phrase(words: Words, book: Phrasebook, tagged: Meaning) -> Meaning | None:
    """All the rest is free words, unless the tagger has a plain reason to read it otherwise."""
    if tagged.name == WITHDRAWN or not (found := book.match_opening(words)):
        return None
    match, start = found
    phrase = Meaning((match.command,), 1.0, (words[start:],))
    is_a_name = words[start - 1] in NAMING
    if match.pattern.phrase.names_a_new and not is_a_name:  # "add a" opens much else
        agrees = (tagged.name, tagged.free_words) == (phrase.name, phrase.free_words)
        return phrase if agrees else None
    if not tagged.is_whole:
        return phrase
    if tagged.name != phrase.name:
        return None if tagged.chance >= PLAINLY else phrase
    slots = match.command.slots.items()
    has_more_slots = any(value != ME for _, value in tagged.commands[0].slots.items() - slots)
    if has_more_slots and (tagged.free_words or tagged.chance >= PLAINLY):
        return None  # as in "an enemy called Skarn, with six health"
    is_a_sentence = glossary_of(book.source).takes_a_sentence(phrase.name, slots)
    may_have_an_and = is_a_sentence or match.pattern.phrase.takes_a_list
    if may_have_an_and and tagged.commands[:2] == phrase.commands * 2:
        return phrase  # it is one note or list, not two
    own = tagged.free_words[0] if tagged.commands[0] == match.command else ()
    return None if _ends_there(words[start + len(own) :], tagged, book, is_a_name) else phrase


def _ends_there(rest: Words, tagged: Meaning, book: Phrasebook, is_a_name: bool) -> bool:
    """Whether the words that the tagger left out of the first command are no part of it."""
    glossary, (first, *later) = glossary_of(book.source), tagged.commands
    if not rest:
        return False
    if later:
        is_akin = book.topics_of(first.name) & book.topics_of(later[0].name)
        is_joined = rest[0] in ("and", "then") and (later[0].slots or is_akin)
        return bool(is_joined or book.match_opening(rest) or not tagged.free_words)
    is_a_reason = rest[0] in glossary.reasons and (is_a_name or not tagged.free_words)
    return is_a_reason or set(rest) <= set(glossary.courtesies)
