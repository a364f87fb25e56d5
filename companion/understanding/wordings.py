"""A game's natural wordings, as data. They train the understanding, and tell Vosk what to expect.

Two files sit beside a phrase file. In `wordings.txt`, a heading such as `# buy purchase=fact` gives
a command and its fixed slots, and each line under it is one way to say that. `{slot}` stands for
anything that fills that slot in the command's phrases, and `{slot=words}` for just these words.
Under `# set_status follows take_damage attack` are endings that go on from those other commands.
The headings in `NO_COMMAND` have what must not be obeyed, and their slots are named for lists.

`wordings.toml` is a `Glossary`.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from companion.command import Value
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, words_of

TALK = "talk"  # negations, what-ifs, asides and story
UNKNOWN = "unknown"  # requests for things that it cannot do
YES, NO = "yes", "no"
NO_COMMAND = (TALK, UNKNOWN, YES, NO)
ANSWER, WITHDRAWN = "answer", "withdrawn"  # commands that have no phrase
ENDINGS = ("'s", "'m", "'ll", "'d", "'ve", "'re")  # these join the blank before them

# Under `# before` and `# after` is what people say either side of a request, and under
# `# withdrawn` is what they say to take it back.
REMARKS = Path(__file__).with_name("remarks.txt")


@dataclass(frozen=True)
class Intent:
    command: str
    fixed: tuple[tuple[str, Value], ...] = ()
    follows: tuple[str, ...] = ()

    @classmethod
    @cache
    def headed(cls, heading: str) -> "Intent":
        own, _, follows = heading.partition(" follows ")
        command, *slots = own.split()
        pairs = (slot.split("=") for slot in slots if "=" in slot)
        fixed = tuple((name, _value(text)) for name, text in sorted(pairs))
        return cls(command, fixed, tuple(follows.split()))


@dataclass(frozen=True)
class Blank:
    slot: str
    words: Words = ()  # if the wording gives its own
    choices: str = ""  # the list that fills it, if only one of its slot's may


Wording = tuple[str | Blank, ...]


@dataclass(frozen=True)
class Glossary:
    """What the games share, and then what one game adds. A key may name several lists."""

    examples: Sequence[str] = ()  # for the card
    hesitations: Sequence[str] = ()  # these are not read at all
    courtesies: Sequence[str] = ()  # these may follow free words, and be no part of them
    reasons: Sequence[str] = ()  # what a reason opens with, or ends with if it comes first
    same_sounds: Sequence[str] = ()  # each has words that a recogniser cannot tell apart
    beside_an_answer: Sequence[str] = ()  # all that may be, with no wake word or button
    # For each list, more words for each of its choices, with commas between.
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Likewise, words that stand for people or for a number only now and then.
    pronouns: Mapping[str, str] = field(default_factory=dict)
    counts: Mapping[str, str] = field(default_factory=dict)
    # How to ask for a `slot`, or a `"command.slot"`, that was left out.
    questions: Mapping[str, str] = field(default_factory=dict)
    # The command that another becomes when several people do it.
    together: Mapping[str, str] = field(default_factory=dict)
    # Choices to expect for the lists that are empty until a game is under way.
    samples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The kinds of name that a list may gain, and of free words that a heading takes.
    new_names: Mapping[str, str] = field(default_factory=dict)
    free_words: Mapping[str, str] = field(default_factory=dict)

    def kinds_of_free_words(self, command: str, slots: Iterable[tuple[str, Value]]) -> str:
        keys = (*(f"{command} {slot}={value}" for slot, value in slots), command)
        return next(filter(None, map(self.free_words.get, keys)), "deed statement")

    def takes_a_sentence(self, command: str, slots: Iterable[tuple[str, Value]]) -> bool:
        """Whether its free words are a whole sentence, and not a name."""
        return self.kinds_of_free_words(command, slots).startswith(("statement", "dilemma"))

    def gains_names(self, name: str) -> bool:
        """Whether the table adds its own names to a list."""
        return any(name in lists.split() for lists in self.new_names)


def game_of(phrase_file: Path | None) -> str:
    return phrase_file.parent.name if phrase_file else ""


def files_of(phrase_file: Path, suffix: str) -> list[Path]:
    """Those for every game, and then this game's own."""
    paths = (file.with_name(f"wordings{suffix}") for file in (ANY_GAME, phrase_file))
    return [path for path in paths if path.exists()]


def wordings_of(phrase_file: Path) -> Iterator[tuple[str, Wording]]:
    """Each with its heading."""
    for path in files_of(phrase_file, ".txt"):
        yield from wordings_in(path)


def is_in_the_game(intent: Intent, book: Phrasebook) -> bool:
    """Games may have commands of one name, with different slots."""
    patterns = book.patterns_for(intent.command)
    names = {*book.slots_of(intent.command), *(name for p in patterns for name in p.phrase.slots)}
    has_its_slots = names.issuperset(dict(intent.fixed))
    return bool(patterns) and (has_its_slots or intent in intents_of(book.source or ANY_GAME))


@cache
def intents_of(phrase_file: Path) -> set[Intent]:
    texts = (path.read_text("utf-8") for path in files_of(phrase_file, ".txt"))
    return {Intent.headed(heading) for text in texts for heading in re.findall("\n# (.*)", text)}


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
def glossary_of(phrase_file: Path | None) -> Glossary:
    found: dict[str, Any] = {}
    for path in files_of(phrase_file or ANY_GAME, ".toml"):
        for key, own in tomllib.loads(path.read_text("utf-8")).items():
            shared = found.get(key, type(own)())
            found[key] = own + shared if isinstance(own, list) else shared | own
    return Glossary(**found)


def synonyms_in(book: Phrasebook, name: str) -> dict[Words, Value]:
    """More words for a list's choices, among those that it has just now."""
    values, found = book.lists[name].values, dict[Words, Value]()
    for lists, synonyms in glossary_of(book.source).synonyms.items():
        for choice, others in synonyms.items() if name in lists.split() else ():
            if (value := values.get(words_of(choice))) is not None:
                found |= {
                    way: value for said in others.split(", ") for way in _each_way(said, book)
                }
    return found


def _each_way(synonym: str, book: Phrasebook) -> list[Words]:
    """A synonym may end in a whole list, as "the {creature}" does."""
    opening, _, name = synonym.removesuffix("}").partition("{")
    return [words_of(opening) + end for end in (book.lists[name].values if name else [()])]


def question_for(book: Phrasebook, command: str, slot: str) -> str:
    questions = glossary_of(book.source).questions
    usual = questions.get(slot, f"Which {slot.replace('_', ' ')}?")
    return questions.get(f"{command}.{slot}", usual)


def _value(text: str) -> Value:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return {"true": True, "false": False}.get(text, text.replace("+", " "))
