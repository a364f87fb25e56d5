"""The words that mean something in this game, at this table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from companion.game_api.game import Game
from companion.game_api.names import titles_answering
from companion.game_api.seats import table_of
from companion.game_api.turn import View
from companion.games.any_game import keeping
from companion.games.catalogue import GAMES
from companion.phrases import vocabulary
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import words_of
from companion.settings import Settings

Knows = Callable[[str], bool]  # whether the recogniser has a word

_GAME_NAMES = {name: game.key for game in GAMES.values() for name in game.spoken_as or [game.title]}


def phrasebook_for(game: Game[Any], view: View[Any], titles: Mapping[str, str] = {}) -> Phrasebook:
    """`titles` are those of the stories on the shelf, with their keys."""
    lists = {
        "player": view.spoken_names(),
        "game_master": dict.fromkeys(view.game_masters_names(), "game master"),
        "game": _GAME_NAMES,
        "house_rule": {spoken: key for key, spoken in game.house_rules.items()},
        "story": titles_answering(titles, vocabulary.words_in_phrases(game.phrases)),
        **keeping.lists(view, game.phrases),
        **game.lists(view),
    }
    if stats := lists.get("stat"):  # a game's own stat outranks a usual counter of that name
        taken = set(map(words_of, stats))
        lists["counter"] = {k: v for k, v in lists["counter"].items() if words_of(k) not in taken}
    return vocabulary.phrasebook(game.phrases, lists)


def focus_for(game_key: str, names: Sequence[str], settings: Settings | None = None) -> Focus:
    """What a new game with these players listens for."""
    game, settings = GAMES[game_key], settings or Settings()
    book = phrasebook_for(game, View(game.state_type(), table_of(names)))
    return Focus(book, words_of(settings.wake_word), settings.hands_free)


def unknown_names(names: Iterable[str], knows: Knows) -> list[str]:
    """The names that could never be heard, because the recogniser lacks a word of them."""
    common = vocabulary.first_names().values
    return [
        name
        for name in names
        if (words := words_of(name)) not in common and not (words and all(map(knows, words)))
    ]
