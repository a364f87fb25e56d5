"""The commands of every game that work the box itself. Each takes the box as well as the turn."""

from companion.game_api.game import handlers_in
from companion.table.controls import clips, dice, guidance, mistakes, sittings, voice

CONTROLS = handlers_in(clips, dice, guidance, mistakes, sittings, voice)
