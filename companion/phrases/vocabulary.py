"""Binds a game's phrase files to the names at this table."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from companion.command import Value
from companion.phrases.choices import FACES, FREE_WORDS, NAMING, NUMBERS, Choices
from companion.phrases.dice import DICE
from companion.phrases.help import spoken_topics
from companion.phrases.phrase_file import Phrase, patterns_of, read_phrases
from companion.phrases.phrasebook import Phrasebook

ANY_GAME = Path(__file__).with_name("any_game.toml")

Spoken = tuple[tuple[str, Value], ...]


def phrasebook(game_file: Path, lists: Mapping[str, Mapping[str, Value]]) -> Phrasebook:
    """The same object for as long as the lists are equal, so the recogniser keeps its grammar."""
    return _phrasebook(game_file, tuple((name, tuple(s.items())) for name, s in lists.items()))


@lru_cache(maxsize=32)
def answer_book(book: Phrasebook, game_file: Path, answers: str, options: Spoken) -> Phrasebook:
    """The answers to one question. Each is the command `answer`, with its slots in order.

    `answers` is a key of `[answers]`, or else a template of its own.
    """
    known = _kinds_of_answer(game_file)
    templates = [
        *(["{option}"] if options and "{option:" not in answers else []),
        *(known.get(answers, [answers]) if answers else []),
    ]
    lists = {**book.lists, "option": Choices.of(dict(options))}
    return Phrasebook([_answer_phrase(*templates)], lists, game_file)


@cache
def _answer_phrase(*templates: str) -> Phrase:
    return Phrase("Answers", "answer", hands_free=templates)


def every_answer_book(book: Phrasebook, game_file: Path) -> list[Phrasebook]:
    """One for each key of `[answers]`."""
    return [answer_book(book, game_file, kind, ()) for kind in _kinds_of_answer(game_file)]


def _kinds_of_answer(game_file: Path) -> Mapping[str, Sequence[str]]:
    return {**read_phrases(ANY_GAME).answers, **read_phrases(game_file).answers}


@lru_cache(maxsize=4)
def _phrasebook(game_file: Path, spoken: tuple[tuple[str, Spoken], ...]) -> Phrasebook:
    own, shared = read_phrases(game_file), read_phrases(ANY_GAME)
    lists = {"number": NUMBERS, "face": FACES, "dice": DICE}
    lists |= dict.fromkeys((FREE_WORDS, "present", "story", "clock", "table", "roll"), Choices({}))
    lists["typed_word"] = Choices({}, unlisted=lambda word: None if word in NAMING else word)
    lists["topic"] = Choices.of(spoken_topics(game_file))
    lists |= {**shared.lists, **own.lists}
    lists |= {name: Choices.of(dict(choices)) for name, choices in spoken}
    return Phrasebook((*own.phrases, *shared.phrases), lists, game_file)


@cache
def words_in_phrases(game_file: Path) -> frozenset[str]:
    phrases = (*read_phrases(game_file).phrases, *read_phrases(ANY_GAME).phrases)
    parts = (part for phrase in phrases for way in patterns_of(phrase) for part in way.parts)
    return frozenset(part for part in parts if isinstance(part, str))


@cache
def listed_choices(game_file: Path, name: str) -> tuple[str, ...]:
    """What the phrase files have in one list, for a game that adds to it."""
    found = (read_phrases(file).lists.get(name) for file in (ANY_GAME, game_file))
    return tuple(str(value) for choices in found if choices for value in choices.values.values())


@cache
def reserved_words(game_file: Path) -> frozenset[str]:
    """Those that commands are made of, and so no guess at a name may be."""
    return words_in_phrases(game_file).union(*NUMBERS.values)


def example_of(command: str) -> str:
    """How to say a command that every game has."""
    return next(p.example for p in read_phrases(ANY_GAME).phrases if p.command == command)
