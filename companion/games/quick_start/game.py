"""How the Quick Start plugs in. It is the smallest game, and so the one to copy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from companion.command import Command, Value, command
from companion.game_api.game import Game, Page, character_page, handlers_in
from companion.game_api.table_file import LONGEST_TEXT, MOST_LISTED, Filled, Named, TableFile, Text
from companion.game_api.table_text import as_text, as_toml, seat_entry
from companion.game_api.turn import Turn, View
from companion.games.quick_start import handlers, making, tales
from companion.prose import listed
from companion.userfile import Section
from rules.players import Player
from rules.storynite.quick_start import STRENGTHS, Aptitude, QuickGame, Scene, Sketch, Tale


class PlayerEntry(Named):
    character: Text = ""
    strengths: tuple[Filled, ...] = Field(default=(), max_length=STRENGTHS)
    weakness: Text = ""


class SceneEntry(Section):
    narration: Filled
    activity: Filled
    success: Filled
    close_call: Text = ""
    failure: Filled

    def scene(self) -> Scene:
        close_call = self.close_call or self.success
        return Scene(self.narration, self.activity, self.success, close_call, self.failure)


class QuickStartFile(TableFile):
    introduction: Text = ""
    ending: Text = ""
    player: tuple[PlayerEntry, ...] = ()
    scene: tuple[SceneEntry, ...] = Field(default=(), max_length=MOST_LISTED)

    def tale(self) -> Tale:
        scenes = tuple(entry.scene() for entry in self.scene)
        return Tale(self.title, self.introduction, scenes, self.ending)


class QuickStart(Game[QuickGame]):
    key = "quick-start"
    title = "Quick Start"
    spoken_as = ("quick start", "story night quick start", "storynite quick start")
    credit = "The Quick Start is part of StoryNite, a game by StoryTogether."
    phrases = handlers.PHRASES
    handlers = handlers_in(handlers, making, tales)
    table_file = QuickStartFile
    has_game_master = True
    adventures = {Path(__file__).with_name("the_runaway_moon.toml"): "for children"}
    tap_guide = {"One tap": "Hear your character. In a story that it tells, roll."}
    state_type = QuickGame

    def begin(self, turn: Turn[QuickGame]) -> None:
        if turn.state.open_scene:
            tales.begin(turn)
            return
        turn.say("StoryNite's Quick Start.")
        turn.guide(
            f"Each pick two strengths and a weakness, or say let's make characters. {handlers.HOW}"
        )

    def tap(self, view: View[QuickGame], player: Player, taps: int) -> Command:
        return command("roll" if view.state.open_scene else "describe")

    def menu(self, view: View[QuickGame], player: Player | None) -> Mapping[str, Command]:
        return {f"roll {aptitude}": command("roll", aptitude=aptitude) for aptitude in Aptitude}

    def suggestions(self, view: View[QuickGame]) -> Sequence[str]:
        if view.state.open_scene:
            return ("roll", "read the scene", "next scene", "a name, is good at, and an activity")
        return ("roll good", "roll bad", "roll plain", "what are the odds")

    def recap(self, view: View[QuickGame]) -> str:
        names = ((seat.name, handlers.name(view, seat.player)) for seat in view.table.seats)
        parts = listed(f"{player} played {own}" for player, own in names if own != player)
        return " ".join([*[f"{parts}."] * bool(parts), *handlers.events(view)])

    def recap_lines(self, view: View[QuickGame]) -> Sequence[str]:
        return handlers.events(view)[-3:-1]  # the last roll is usually the last thing said

    def roll_at_hand(self, state: QuickGame) -> object:
        return state.last_roll

    def player_status(self, view: View[QuickGame], player: Player) -> dict[str, Any]:
        return {}

    def status(self, view: View[QuickGame]) -> dict[str, Any]:
        last = view.state.last_roll
        return {
            "last_roll": last
            and {"dice": list(last.dice), "total": last.total, "result": last.result}
        }

    def story_title(self, view: View[QuickGame]) -> str:
        return view.state.tale.title

    def cast(self, view: View[QuickGame]) -> Sequence[str]:
        names = ((handlers.name(view, seat.player), seat.name) for seat in view.table.seats)
        return [f"{own}, played by {player}" for own, player in names if own != player]

    def pages(self, view: View[QuickGame]) -> Sequence[Page]:
        seats = view.table.seats
        return [Page(f"{s.name}'s character", handlers.sketch_lines(view, s.player)) for s in seats]

    def subjects(self, view: View[QuickGame]) -> Sequence[Page]:
        return [
            character_page(
                seat.name,
                view.state.sketches.get(seat.player, Sketch()).name,
                handlers.sketch_lines(view, seat.player),
            )
            for seat in view.table.seats
        ]

    def prepare(self, turn: Turn[QuickGame], file: Any, players: Mapping[str, Player]) -> None:
        written = {
            players[p.name]: Sketch(p.character, p.strengths, p.weakness) for p in file.player
        }
        turn.state = replace(turn.state, sketches={**turn.state.sketches, **written})
        if file.scene and file.tale() != turn.state.tale:
            turn.state = replace(turn.state, tale=file.tale(), scenes_played=0)

    def overwritten(self, before: View[QuickGame], after: View[QuickGame]) -> Sequence[str]:
        changed = (p for p, old in before.state.sketches.items() if old != after.state.sketches[p])
        return [f"{after.name(player)}'s character" for player in changed]

    def as_table_file(self, view: View[QuickGame]) -> str:
        def entry(sketch: Sketch) -> dict[str, Any]:
            strengths = (as_text(strength, LONGEST_TEXT) for strength in sketch.strengths)
            return {
                "character": as_text(sketch.name, LONGEST_TEXT),
                "strengths": list(filter(None, strengths)),
                "weakness": as_text(sketch.weakness, LONGEST_TEXT),
            }

        sketches = view.state.sketches
        players = [
            seat_entry(s) | entry(sketches.get(s.player, Sketch())) for s in view.table.seats
        ]
        return as_toml({"game": self.key}, players)

    def lists(self, view: View[QuickGame]) -> Mapping[str, Mapping[str, Value]]:
        return {"player": handlers.players(view), "activity": handlers.activities_in_play(view)}
