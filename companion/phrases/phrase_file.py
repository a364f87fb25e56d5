"""A game's phrases, as data. The parser, the vocabulary, the card and the manual come from it.

Each `[[Topic]]` table is one `Phrase`. Templates are hassil's, with `(this|that)`, `[optional]`,
`(any;order)` and `{list}`. `{list:slot}` names the argument, and `{list:slot+}` is one or more.
`{words:slot}`, at the end, is free words. `{typed_word}` is any word that is typed, not spoken.
`[lists]` maps spoken words to values. `[answers]` has templates for the answers to questions.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from hassil import parse_sentence, sample_expression

from companion.command import Value
from companion.phrases.choices import Choices


@dataclass(frozen=True, eq=False)
class Phrase:
    topic: str
    command: str
    example: str = ""
    effect: str = ""
    hands_free: Sequence[str] = ()  # templates distinctive enough to need no wake word
    addressed: Sequence[str] = ()  # templates that need the wake word or a held button
    slots: Mapping[str, Value] = field(default_factory=dict)
    on_card: bool = False
    harmless: bool = False  # it only tells, so it need not be asked about when unsure
    drastic: bool = False  # undo will not put it right, so a natural wording must be very sure
    names_a_secret: bool = False  # so the words that were heard for it are never quoted
    takes_a_list: bool = False  # its free words are parted at their commas
    names_a_new: str = ""  # a list; its free words are a name that the list lacks


@dataclass(frozen=True)
class Slot:
    choices: str
    name: str
    repeats: bool = False


@dataclass(frozen=True, eq=False)
class Pattern:
    """One way through a template: a plain run of words and slots."""

    phrase: Phrase
    parts: tuple[str | Slot, ...]
    hands_free: bool

    @cached_property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]


@dataclass(frozen=True, eq=False)
class PhraseFile:
    phrases: tuple[Phrase, ...]
    lists: Mapping[str, Choices]
    answers: Mapping[str, Sequence[str]]


@cache
def read_phrases(path: Path) -> PhraseFile:
    topics = tomllib.loads(path.read_text(encoding="utf-8"))
    lists = {name: _choices(spoken) for name, spoken in topics.pop("lists", {}).items()}
    answers = topics.pop("answers", {})
    phrases = (Phrase(topic, **phrase) for topic, group in topics.items() for phrase in group)
    return PhraseFile(tuple(phrases), lists, answers)


def patterns_of(phrase: Phrase) -> Iterator[Pattern]:
    for templates, hands_free in ((phrase.hands_free, True), (phrase.addressed, False)):
        for template in templates:
            for parts in _ways_through(template):
                yield Pattern(phrase, parts, hands_free)


def _choices(spoken: list[str] | dict[str, Any]) -> Choices:
    values = spoken if isinstance(spoken, dict) else {word: word for word in spoken}
    return Choices.of({text: tuple(v) if isinstance(v, list) else v for text, v in values.items()})


@cache
def _ways_through(template: str) -> list[tuple[str | Slot, ...]]:
    # hassil forgets a slot's name when it expands, so slots pass through it disguised as words.
    disguised = re.sub(r"\{(.+?)\}", r"$\1", template)
    sentences = sample_expression(parse_sentence(disguised).expression)
    return list(dict.fromkeys(tuple(map(_part, sentence.split())) for sentence in sentences))


def _part(word: str) -> str | Slot:
    if not word.startswith("$"):
        return word
    choices, _, name = word.strip("$+").partition(":")
    return Slot(choices, name or choices, repeats=word.endswith("+"))
