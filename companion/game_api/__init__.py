"""All that a game is written against. docs/api.md describes it."""

from companion.command import Command, Value, command
from companion.game_api.defaults import DEFAULT_HANDLERS
from companion.game_api.game import (
    REQUIRED_HANDLERS,
    Game,
    Page,
    handler,
    handlers_in,
    saved_handler,
)
from companion.game_api.question import Question, how_many, one_of, which_player, yes_or_no
from companion.game_api.seats import Seat, Table, table_of
from companion.game_api.table_file import Named, TableFile
from companion.game_api.turn import Declined, Turn, View

__all__ = [
    "DEFAULT_HANDLERS",
    "REQUIRED_HANDLERS",
    "Command",
    "Declined",
    "Game",
    "Named",
    "Page",
    "Question",
    "Seat",
    "Table",
    "TableFile",
    "Turn",
    "Value",
    "View",
    "command",
    "handler",
    "handlers_in",
    "how_many",
    "one_of",
    "saved_handler",
    "table_of",
    "which_player",
    "yes_or_no",
]
