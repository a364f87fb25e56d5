"""A game's natural wordings, as data. They train the understanding, and tell Vosk what to expect.

Two files sit beside a phrase file. In `wordings.txt`, a heading such as `# buy purchase=fact` gives
a command and its fixed slots, and each line under it is one way to say that. `{slot}` stands for
anything that fills that slot in the command's phrases, and `{slot=words}` for just these words.
A further word, as in `# correct number`, only keeps apart wordings that are unalike.
The headings in `NO_COMMAND` have what must not be obeyed, and their slots are named for lists.

`wordings.toml` has `[synonyms.LIST]`, with more words for each of a list's choices (or for
several lists', as in `[synonyms."side verdict"]`); `[questions]`,
with how to ask for a `slot` or a `"command.slot"` that was left out; and `[samples]`, with choices
to train on for lists that are empty until a game is under way. `[shorthand]` has patterns for
words that mean nothing alone, and what each is short for. Its `examples` go on the card.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.command import Value
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, words_of

TALK = "talk"  # negations, what-ifs, asides and story
UNKNOWN = "unknown"  # requests for things that it cannot do
YES, NO = "yes", "no"
NO_COMMAND = (TALK, UNKNOWN, YES, NO)


@dataclass(frozen=True)
class Intent:
    command: str
    fixed: tuple[tuple[str, Value], ...] = ()

    @classmethod
    @cache
    def headed(cls, heading: str) -> "Intent":
        command, *slots = heading.split()
        pairs = (slot.split("=") for slot in slots if "=" in slot)
        return cls(command, tuple((name, _value(text)) for name, text in pairs))


@dataclass(frozen=True)
class Blank:
    slot: str
    words: Words = ()  # if the wording gives its own


Wording = tuple[str | Blank, ...]


@dataclass(frozen=True)
class Glossary:
    synonyms: Mapping[str, Mapping[str, Sequence[str]]]
    questions: Mapping[str, str]
    samples: Mapping[str, Sequence[str]]
    shorthand: Mapping[str, str]
    examples: Sequence[str]


def files_of(phrase_file: Path, suffix: str) -> list[Path]:
    """Those for every game, and then this game's own."""
    paths = (file.with_name(f"wordings{suffix}") for file in (ANY_GAME, phrase_file))
    return [path for path in paths if path.exists()]


def wordings_of(phrase_file: Path) -> Iterator[tuple[str, Wording]]:
    """Each with its heading."""
    for path in files_of(phrase_file, ".txt"):
        yield from wordings_in(path)


def wordings_in(path: Path) -> Iterator[tuple[str, Wording]]:
    heading = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("# "):
            heading = line[2:]
        elif line and heading:
            yield heading, parsed(line)


def parsed(line: str) -> Wording:
    parts: list[str | Blank] = []
    for slot, own, word in re.findall(r"\{(\w+)=?([^}]*)\}|([^\s{]+)", line):
        parts.append(word or Blank(slot, tuple(own.split())))
    return tuple(parts)


@cache
def glossary_of(phrase_file: Path) -> Glossary:
    synonyms: dict[str, dict[str, list[str]]] = {}
    questions: dict[str, str] = {}
    samples: dict[str, list[str]] = {}
    shorthand: dict[str, str] = {}
    examples: list[str] = []
    for path in files_of(phrase_file, ".toml"):
        tables = tomllib.loads(path.read_text("utf-8"))
        for name, choices in tables.get("synonyms", {}).items():
            for each in name.split():
                synonyms.setdefault(each, {}).update({c: o.split(", ") for c, o in choices.items()})
        questions |= tables.get("questions", {})
        samples |= tables.get("samples", {})
        shorthand |= tables.get("shorthand", {})
        examples = tables.get("examples", []) + examples
    return Glossary(synonyms, questions, samples, shorthand, examples)


def synonyms_in(book: Phrasebook, name: str) -> dict[Words, Value]:
    """More words for a list's choices, among those that it has just now."""
    values = book.lists[name].values
    synonyms = glossary_of(book.source or ANY_GAME).synonyms.get(name, {})
    choices = ((values.get(words_of(choice)), others) for choice, others in synonyms.items())
    said = ((other, value) for value, others in choices if value is not None for other in others)
    return {words: value for other, value in said for words in _each_way(other, book)}


def _each_way(synonym: str, book: Phrasebook) -> list[Words]:
    """A synonym may end in a whole list, as "the {creature}" does."""
    opening, _, name = synonym.removesuffix("}").partition("{")
    return [words_of(opening) + end for end in (book.lists[name].values if name else [()])]


def written_in_full(words: Words, book: Phrasebook) -> Words:
    said = " ".join(words)
    for pattern, in_full in glossary_of(book.source or ANY_GAME).shorthand.items():
        said = re.sub(pattern, in_full, said)
    return tuple(said.split())


def question_for(book: Phrasebook, command: str, slot: str) -> str:
    questions = glossary_of(book.source or ANY_GAME).questions
    usual = questions.get(slot, f"Which {slot.replace('_', ' ')}?")
    return questions.get(f"{command}.{slot}", usual)


def _value(text: str) -> Value:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)
