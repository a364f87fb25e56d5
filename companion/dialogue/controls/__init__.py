"""The commands of every game that work the box itself. Each takes the box as well as the turn."""

from companion.dialogue.controls import (
    chance,
    clips,
    corrections,
    dice,
    games,
    guidance,
    mistakes,
    notes,
    stick,
    stories,
    voice,
)
from companion.game_api.game import handlers_in

CONTROLS = handlers_in(
    chance, clips, corrections, dice, guidance, mistakes, notes, games, stick, stories, voice
)
