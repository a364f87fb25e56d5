"""Fills in the blanks of wordings, to make sentences that somebody might say."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from companion.phrases.choices import FACES, FREE_WORDS, NUMBERS
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words, words_of
from companion.understanding.mentions import DICE
from companion.understanding.wordings import (
    ENDINGS,
    NO_COMMAND,
    Blank,
    Intent,
    Wording,
    glossary_of,
    synonyms_in,
)

USUAL_NUMBERS = (*range(1, 7),) * 4 + (*range(13), 15, 20)
SYNONYM_SHARE = 0.4


@dataclass(frozen=True)
class Example:
    words: Words


class Filler:
    def __init__(
        self,
        book: Phrasebook,
        chance: Random,
        knows: Callable[[str], bool] = bool,
        free_words: Sequence[Words] = (),
    ) -> None:
        self._book, self._chance = book, chance
        self._choices: dict[str, list[Words]] = {}
        self._synonyms: dict[str, list[Words]] = {}
        self._lists: dict[tuple[str, str], list[str]] = {}
        for name, choices in book.lists.items():
            said = [*choices.values, *(free_words if name == FREE_WORDS else ())]
            if name == DICE:
                said = list(map(words_of, glossary_of(book.source).samples[DICE]))
            if choices is NUMBERS or choices is FACES:
                said = [said[n] for n in (USUAL_NUMBERS if choices is NUMBERS else range(1, 7))]
            self._choices[name] = [words for words in said if all(map(knows, words))]
            self._synonyms[name] = [w for w in synonyms_in(book, name) if all(map(knows, w))]

    def example(self, heading: str, wording: Wording) -> Example | None:
        """None if a blank has no choices in this game, or not yet."""
        words: list[str] = []
        chosen: Words = ()
        for part in wording:
            if part in ENDINGS:
                words[-1] += str(part)
            elif isinstance(part, str):
                words += [part] * (part not in chosen)  # "side two" needs no "side" after it
                chosen = ()
            elif chosen := part.words or self._choice(Intent.headed(heading).command, part):
                words += chosen
            else:
                return None
        return Example(tuple(words))

    def _choice(self, command: str, blank: Blank) -> Words:
        if (key := (command, blank.slot)) not in self._lists:
            self._lists[key] = [name for name in self._lists_for(*key) if self._choices.get(name)]
        if not self._lists[key]:
            return ()
        name = self._chance.choice(self._lists[key])
        other_words = self._synonyms[name] and self._chance.random() < SYNONYM_SHARE
        return self._chance.choice((self._synonyms if other_words else self._choices)[name])

    def _lists_for(self, command: str, slot: str) -> Iterator[str]:
        if command in NO_COMMAND or slot.startswith("_"):
            yield slot.removeprefix("_")
        yield from (found.choices for found in self._book.slots_of(command).get(slot, ()))
