"""Finding saved games by number."""

from typing import Any

from companion.game_api.game import Game
from companion.games.catalogue import GAMES
from companion.journal.journal import Journal
from companion.journal.retelling import Retelling
from companion.problem import Problem
from companion.store import SavedGame, Store


def saved_games(store: Store) -> list[SavedGame]:
    """Oldest first."""
    return [game for game in store.games() if not is_abandoned(store, game.id)]


def is_abandoned(store: Store, game_id: int) -> bool:
    """Whether it never got past choosing the game."""
    return bool(store.notes(game_id).get("abandoned"))


def open_game(store: Store, game_id: int) -> Journal[Any]:
    return Journal(store, game_id, _game_of(store, game_id))


def read_game(store: Store, game_id: int) -> Retelling[Any]:
    """For its story and its state alone."""
    return Retelling(store, game_id, _game_of(store, game_id))


def _game_of(store: Store, game_id: int) -> Game[Any]:
    saved = next((game for game in store.games() if game.id == game_id), None)
    if saved is None:
        raise Problem(f"There is no saved game {game_id}.")
    if saved.game not in GAMES:
        raise Problem(f"Game {game_id} is of {saved.game}, which this version does not play.")
    return GAMES[saved.game]
