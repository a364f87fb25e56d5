"""The games on offer. A game is added here, and nowhere else in the daemon."""

from typing import Any

from companion.game_api.game import Game
from companion.games.chance_encounters.game import ChanceEncounters
from companion.games.quick_start.game import QuickStart
from companion.games.storynite.game import StoryNite

DEFAULT_GAME: Game[Any] = ChanceEncounters()
GAMES: dict[str, Game[Any]] = {game.key: game for game in (DEFAULT_GAME, StoryNite(), QuickStart())}
