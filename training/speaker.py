"""Fills in wordings at random, and keeps the part that each word plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from string import ascii_lowercase

from companion.phrases.choices import FACES, FREE_WORDS
from companion.phrases.phrase_file import Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, words_of
from companion.prose import spell
from companion.understanding.mentions import DICE, NUMBER, PLAYER, lists_of_people, slots_for_people
from companion.understanding.tagger import BEGINS, INCIDENTAL, PLAIN, UNEXPLAINED
from companion.understanding.wordings import (
    ENDINGS,
    Blank,
    Intent,
    Wording,
    glossary_of,
    intents_of,
    synonyms_in,
)
from training.material import manners, pools

USUAL_NUMBERS = (*range(1, 7),) * 8 + (*range(21), 24, 26, 32, 45, 58, 100, 101, 250)
SYNONYM, NEW_NAME, TWO_STATEMENTS = 0.4, 0.4, 0.12  # how often
REMARK = "(remark)"  # plain, but for any number in it


@dataclass(frozen=True)
class Piece:
    """Some words that play one part."""

    words: Words
    part: str = PLAIN
    choices: str = ""  # the list that they came from


Pieces = tuple[Piece, ...]


@dataclass(frozen=True)
class Said:
    """One clause."""

    intent: Intent
    pieces: Pieces
    joint: int = BEGINS  # how it stands to the clause before

    def with_pieces(self, *pieces: Piece) -> "Said":
        return replace(self, pieces=pieces)


def plain(text: str, part: str = PLAIN) -> Pieces:
    return tuple(Piece((word,), part) for word in text.split())


class Speaker:
    def __init__(self, book: Phrasebook, chance: Random) -> None:
        self.book, self.chance = book, chance
        self.people = lists_of_people(book)
        self._glossary = glossary_of(book.source)
        self._choices = {name: list(its.values) for name, its in book.lists.items()}
        self._choices[NUMBER] = [words_of(spell(number)) for number in USUAL_NUMBERS]
        self._choices[DICE] = list(map(words_of, self._glossary.samples[DICE]))
        self._choices["face"] = list(FACES.values)[1:7]
        self._synonyms = {name: list(synonyms_in(book, name)) for name in book.lists}

    def happens(self, share: float) -> bool:
        return self.chance.random() < share

    def say(self, intent: Intent, wording: Wording) -> Said:
        is_new = self.happens(NEW_NAME) and set(manners()["light_verbs"].split()).isdisjoint(
            wording
        )
        pieces = (
            Piece((part,)) if isinstance(part, str) else self._filled(intent, part, is_new)
            for part in wording
        )
        return Said(intent, tuple(pieces))

    def one_of(self, name: str, part: str = PLAIN) -> Piece:
        """A choice from a list, or else from a pool."""
        if name not in self._choices and name in pools():
            return Piece(flat(self.estranged(self.from_pool(name))), part)
        if name in self.people and self.happens(0.5):
            return Piece(self.chance.choice(self._choices[PLAYER]), part, name)
        other_words = self._synonyms.get(name) and self.happens(SYNONYM)
        choices = (self._synonyms if other_words else self._choices).get(name)
        return Piece(self.chance.choice(choices or [(self.strange_word(),)]), part, name)

    def from_pool(self, kinds: str, part: str = PLAIN) -> Pieces:
        wording = self.chance.choice(pools()[self.chance.choice(kinds.split())])
        return self.in_words(wording, part)

    def in_words(self, wording: Wording, part: str = PLAIN) -> Pieces:
        """With blanks that are named for lists."""
        return tuple(
            Piece((p,), part) if isinstance(p, str) else self.one_of(p.slot.lstrip("_"), part)
            for p in wording
        )

    def strange_word(self, like: str = "") -> str:
        """One that the tagger does not know, though it ends as a real one does."""
        like = like or self.chance.choice(_nouns())
        return "".join(self.chance.choices(ascii_lowercase, k=4)) + like[-3:]

    def estranged(self, pieces: Pieces) -> Pieces:
        """With some of the longer words unknown, as they will be when the table says its own."""
        return tuple(
            replace(piece, words=(self.strange_word(piece.words[0]),))
            if len(piece.words[0]) > 4 and not piece.choices and self.happens(0.25)
            else piece
            for piece in pieces
        )

    def slots_for_people(self, command: str) -> list[str]:
        return list(dict.fromkeys(slot.name for slot in slots_for_people(command, self.book)))

    def has(self, intent: Intent) -> bool:
        phrases = (pattern.phrase for pattern in self.book.patterns_for(intent.command))
        return any(set(intent.fixed) == set(phrase.slots.items()) for phrase in phrases)

    def has_wordings_for(self, intent: Intent) -> bool:
        return intent in intents_of(self.book.source or ANY_GAME)

    def tells_a_story(self, intent: Intent) -> bool:
        has_them = bool(self.book.free_slot_of(intent.command))
        return has_them and self._glossary.takes_a_sentence(intent.command, intent.fixed)

    def _filled(self, intent: Intent, blank: Blank, is_new: bool) -> Piece:
        """`is_new` has a name that is in no list, where the command can take one."""
        slots = self.book.slots_of(intent.command).get(blank.slot, ())
        if not slots:
            name = blank.slot.lstrip("_")
            part = INCIDENTAL if name == NUMBER else PLAIN
            return Piece(blank.words, part) if blank.words else self.one_of(name, part)
        name = blank.choices or self._list_for(slots)
        free_slot = self.book.free_slot_of(intent.command)
        if blank.slot == free_slot:
            return Piece(blank.words or self._free_words(intent), free_slot, FREE_WORDS)
        if any(slot.name == blank.slot for slot in self.book.slots_for_known_names(intent.command)):
            said = self._free_words(intent) if is_new else self.one_of(name).words
            return Piece(blank.words or said, free_slot, FREE_WORDS)
        part = PLAIN if blank.slot in dict(intent.fixed) else blank.slot
        return Piece(blank.words, part, name) if blank.words else self.one_of(name, part)

    def _list_for(self, slots: Sequence[Slot]) -> str:
        """A place is seldom called by its number."""
        named = [slot for slot in slots if slot.choices != NUMBER] if self.happens(0.8) else []
        return self.chance.choice(named or slots).choices

    def _free_words(self, intent: Intent) -> Words:
        kinds = self._glossary.kinds_of_free_words(intent.command, intent.fixed)
        pieces = self.from_pool(kinds)
        if self.tells_a_story(intent) and self.happens(TWO_STATEMENTS):
            pieces += (
                *plain(self.chance.choice(("and", "and", "but", "so"))),
                *self.from_pool(kinds),
            )
        return flat(self.estranged(pieces))


def flat(pieces: Sequence[Piece]) -> Words:
    return tuple(word for word, _ in with_parts(pieces))


def with_parts(pieces: Sequence[Piece]) -> Iterator[tuple[str, Piece]]:
    """Each word and its piece, with any "'s" on the end of the word before it."""
    said = [(word, piece) for piece in pieces for word in piece.words]
    for (word, piece), (following, _) in zip(said, [*said[1:], ("", None)], strict=False):
        if word not in ENDINGS:
            yield word + following if following in ENDINGS else word, piece


def unexplained(pieces: Sequence[Piece]) -> Pieces:
    return tuple(replace(piece, part=UNEXPLAINED) for piece in pieces)


@cache
def _nouns() -> list[str]:
    return [str(wording[-1]) for kind in ("thing", "unit", "person") for wording in pools()[kind]]
