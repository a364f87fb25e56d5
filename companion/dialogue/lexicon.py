"""The words that mean something in this game, at this table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from companion.dialogue.soundalikes import (
    Knows,
    Lists,
    Names,
    can_be_guessed,
    lists_with_names,
    words_in,
)
from companion.game_api.game import Game
from companion.game_api.names import titles_answering
from companion.game_api.seats import table_of
from companion.game_api.turn import View
from companion.games.any_game import keeping
from companion.games.catalogue import GAMES
from companion.journal.journal import Journal
from companion.phrases import vocabulary
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import words_of
from companion.settings import Settings

_GAME_NAMES = {name: game.key for game in GAMES.values() for name in game.spoken_as or [game.title]}


def lexicon_of(
    journal: Journal[Any], view: View[Any], titles: Mapping[str, str]
) -> tuple[Phrasebook, Names]:
    """`titles` are those of the stories on the shelf, with their keys."""
    read: dict[str, str] = {}  # the clips that may be names
    noting = replace(view, words_for=lambda clip: read.setdefault(clip, view.words_for(clip)))
    lists = _lists(journal.game, noting, titles)
    names = Names(journal, lists, list(read), _words_of_the_game(journal.game))
    return vocabulary.phrasebook(journal.game.phrases, names.lists()), names


@cache
def _words_of_the_game(game: Game[Any]) -> set[str]:
    return words_in(_lists(game, View(game.state_type(), table_of([]))))


def _lists(game: Game[Any], view: View[Any], titles: Mapping[str, str] = {}) -> Lists:
    lists = {
        "player": view.spoken_names(),
        "game_master": dict.fromkeys(view.game_masters_names(), "game master"),
        "present": {seat.colour: seat.player for seat in view.table.seats if seat.present},
        "game": _GAME_NAMES,
        "house_rule": {spoken: key for key, spoken in game.house_rules.items()},
        "story": titles_answering(titles, vocabulary.words_in_phrases(game.phrases)),
        **keeping.lists(view, game.phrases),
        **game.lists(view),
    }
    if stats := lists.get("stat"):  # a game's own stat outranks a usual counter of that name
        taken = set(map(words_of, stats))
        lists["counter"] = {k: v for k, v in lists["counter"].items() if words_of(k) not in taken}
    return lists


def focus_for(game_key: str, names: Sequence[str], settings: Settings | None = None) -> Focus:
    """What a new game with these players listens for."""
    game, settings = GAMES[game_key], settings or Settings()
    lists = _lists(game, View(game.state_type(), table_of(names)))
    book = vocabulary.phrasebook(game.phrases, lists)
    named = lists_with_names(lists, _words_of_the_game(game))
    return Focus(book, words_of(settings.wake_word), settings.hands_free, named=named)


def unknown_names(names: Iterable[str], knows: Knows) -> list[str]:
    """The names that could never be heard: the recogniser lacks a word, and has nothing like it."""
    return [
        name
        for name in names
        if not (words := words_of(name)) or not all(can_be_guessed(w) or knows(w) for w in words)
    ]
