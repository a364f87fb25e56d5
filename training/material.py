"""What lessons are made from: each game's wordings, and the words that fill their blanks."""

import hashlib
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import PHRASED
from companion.phrases.choices import FREE_WORDS, Choices
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME, phrasebook
from companion.phrases.words import words_of
from companion.understanding.wordings import (
    NO_COMMAND,
    REMARKS,
    Blank,
    Intent,
    Wording,
    files_of,
    glossary_of,
    wordings_in,
    wordings_of,
)

HERE = Path(__file__).parent
MANNERS = HERE / "manners.toml"
POOLS = (REMARKS, *sorted(HERE.glob("*.txt")))
PLAYERS = ("Xavi", "Yusra", "Zoltan Kovacs", "Wendeline")  # the tagger never sees their names
NAMES_IN_PLAY = 6  # in each list that a table adds to
PATTERNS_SAID = 16  # of each phrase


def digest() -> str:
    """It changes with anything that is written for the tagger to learn from."""
    own = (files_of(game.phrases, ".txt") for game in PHRASED.values())
    files = dict.fromkeys([MANNERS, *POOLS, *(file for files in own for file in files)])
    return hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()


@cache
def manners() -> dict[str, Any]:
    return tomllib.loads(MANNERS.read_text("utf-8"))


@cache
def pools() -> dict[str, list[Wording]]:
    """Remarks, names, near misses and the like, by their kind."""
    found = defaultdict(list)
    for kind, wording in (each for file in POOLS for each in wordings_in(file)):
        found[kind].append(wording)
    return found


def new_game(key: str) -> Phrasebook:
    """With no key, a game that has only the box's own commands."""
    if key:
        return focus_for(key, PLAYERS).phrasebook
    lists = new_game(next(iter(PHRASED))).lists
    own = phrasebook(ANY_GAME, {})
    shared = {slot.choices for pattern in own.patterns for slot in pattern.slots}
    return Phrasebook(dict.fromkeys(own.phrases), {**own.lists, **{n: lists[n] for n in shared}})


def under_way(book: Phrasebook, chance: Random) -> Phrasebook:
    """As it might be in the middle of a game, with places and enemies that have names."""
    glossary, lists = glossary_of(book.source), dict(book.lists)
    added = {names: list(samples) for names, samples in glossary.samples.items()}
    for names, kinds in glossary.new_names.items():
        pool = [w for kind in kinds.split() for w in pools()[kind] if all(map(_is_a_word, w))]
        said = [" ".join(map(str, wording)) for wording in chance.sample(pool, NAMES_IN_PLAY)]
        added[f"{names} "] = [*said, *(f"the {name}" for name in said[::2])]
    for names, said in added.items():
        for name in (name for name in names.split() if type(lists[name]) is Choices):
            values = {words_of(each): each for each in said if name != FREE_WORDS}
            lists[name] = Choices({**values, **lists[name].values})
    return Phrasebook(book.phrases, lists, book.source)


def wordings_by_heading(book: Phrasebook, chance: Random) -> dict[str, list[Wording]]:
    """The exact phrases are among them, so a command with no wordings is still known."""
    found = defaultdict(list)
    for heading, wording in dict.fromkeys(wordings_of(book.source or ANY_GAME)):
        command = Intent.headed(heading).command
        if command in NO_COMMAND or book.patterns_for(command):
            found[heading].append(wording)
    headings = [heading for heading in found if not Intent.headed(heading).follows]
    for phrase in book.phrases:
        patterns = [p for p in book.patterns_for(phrase.command) if p.phrase is phrase]
        for pattern in chance.sample(patterns * PATTERNS_SAID, PATTERNS_SAID):
            heading, wording = _under_a_heading(book, pattern, headings, chance)
            found[heading].append(wording)
    return found


def label_of(intent: Intent) -> str:
    """The heading that the tagger knows it by."""
    slots = (f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in sorted(intent.fixed))
    return " ".join([intent.command, *(slot.replace(" ", "+") for slot in slots)])


def _under_a_heading(
    book: Phrasebook, pattern: Pattern, headings: list[str], chance: Random
) -> tuple[str, Wording]:
    """A slot that a heading fixes is said in words, and is no blank."""
    phrase, said = pattern.phrase, {}
    slots = dict(phrase.slots)
    for slot in pattern.slots:
        if choices := list(book.lists[slot.choices].values.items()):
            said[slot.name], slots[slot.name] = chance.choice(choices)
    ours = (intent for h in headings if (intent := Intent.headed(h)).command == phrase.command)
    fitting = (i for i in ours if set(phrase.slots.items()) <= set(i.fixed) <= set(slots.items()))
    own = Intent(phrase.command, tuple(phrase.slots.items()))
    intent = max(fitting, key=lambda intent: len(intent.fixed), default=own)

    def parts(part: str | Slot) -> Iterator[str | Blank]:
        if isinstance(part, str):
            yield part
        elif part.name in dict(intent.fixed):
            yield from said[part.name]
        else:
            yield Blank(part.name, choices=part.choices)

    return label_of(intent), tuple(piece for part in pattern.parts for piece in parts(part))


def _is_a_word(part: str | Blank) -> bool:
    return isinstance(part, str)
