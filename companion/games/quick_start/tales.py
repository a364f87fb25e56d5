"""Telling a tale, scene by scene, to a table that has no game master."""

from dataclasses import replace

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.quick_start.handlers import name
from companion.prose import capital
from rules.storynite.quick_start import QuickGame, Result, Scene


def begin(turn: Turn[QuickGame]) -> None:
    tale = turn.state.tale
    turn.did("beginning the story")
    _tell(turn, tale.introduction)
    _open_scene(turn)


@handler
def read_scene(turn: Turn[QuickGame]) -> None:
    turn.say(_the_scene(turn).narration)
    _call_for_a_roll(turn)


@handler
def next_scene(turn: Turn[QuickGame], result: Result | None = None) -> None:
    """With no `result`, the table has settled the scene among themselves."""
    scene = _the_scene(turn)
    if result:
        _tell(turn, scene.outcome(result))
    else:
        turn.did("going on to the next scene")
    turn.state = replace(turn.state, scenes_played=turn.state.scenes_played + 1)
    _open_scene(turn)


def _open_scene(turn: Turn[QuickGame]) -> None:
    if scene := turn.state.open_scene:
        _tell(turn, scene.narration)
        _call_for_a_roll(turn)
    else:
        _tell(turn, f"{turn.state.tale.ending} The end.".strip())


def _call_for_a_roll(turn: Turn[QuickGame]) -> None:
    if hero := turn.state.hero(turn.table.present):
        turn.say(capital(f"{name(turn, hero)}, say what you do, and tap your button to roll."))


def _tell(turn: Turn[QuickGame], text: str) -> None:
    if text:
        turn.say(text)
        turn.record(text)


def _the_scene(turn: Turn[QuickGame]) -> Scene:
    if not (scene := turn.state.open_scene):
        is_over = "That story is over." if turn.state.tale.scenes else "No story is being told."
        raise Declined(f"{is_over} Say: tell us a story.")
    return scene
