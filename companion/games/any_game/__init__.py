"""Counters, clocks, random tables, named rolls and turns, which every game has.

Their phrases are among the shared ones. A game may have its own handler for any of them.
"""

from companion.game_api.game import handlers_in
from companion.games.any_game import clocks, counters, named_rolls, random_tables, turns

HANDLERS = handlers_in(clocks, counters, named_rolls, random_tables, turns)
