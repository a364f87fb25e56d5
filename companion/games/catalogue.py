"""The games on offer. A game is added here, and nowhere else in the daemon."""

from typing import Any

from companion.game_api.game import Game
from companion.games.chance_encounters.game import ChanceEncounters
from companion.games.open_table.game import FiledGame, OpenTable
from companion.games.quick_start.game import QuickStart
from companion.games.storynite.game import StoryNite

DEFAULT_GAME: Game[Any] = ChanceEncounters()
FEATURED: tuple[Game[Any], ...] = (DEFAULT_GAME, StoryNite(), QuickStart())  # in the first menu
OPEN_TABLE = OpenTable()
_FILED = (
    FiledGame("fate", "fate", "fate core", "fate accelerated"),
    FiledGame("blades", "blades in the dark", "blades"),
    FiledGame("apocalypse", "powered by the apocalypse", "apocalypse", "apocalypse world"),
    FiledGame("ironsworn", "iron sworn", "ironsworn"),
)

GAMES: dict[str, Game[Any]] = {game.key: game for game in (*FEATURED, OPEN_TABLE, *_FILED)}
# One for each phrase file. A game that is only a file has the open table's phrases and wordings.
PHRASED: dict[str, Game[Any]] = {game.key: game for game in (*FEATURED, OPEN_TABLE)}
