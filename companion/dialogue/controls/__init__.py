"""The commands of every game that work the box itself. Each takes the box as well as the turn."""

from companion.dialogue.controls import (
    clips,
    corrections,
    dice,
    earpiece,
    games,
    guidance,
    lots,
    mistakes,
    names,
    notes,
    plain_dice,
    recalling,
    resuming,
    rewording,
    stick,
    stories,
    timers,
    voice,
)
from companion.game_api.game import handlers_in

CONTROLS = handlers_in(
    clips,
    corrections,
    dice,
    earpiece,
    guidance,
    lots,
    mistakes,
    names,
    notes,
    plain_dice,
    games,
    recalling,
    resuming,
    rewording,
    stick,
    stories,
    timers,
    voice,
)
