"""How the open table plugs in, bare or with the rules of a game file that comes with it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from companion.command import Command, Value, command
from companion.game_api.game import Game, Page, handlers_in
from companion.game_api.turn import Turn, View
from companion.games.any_game import keeping, turns
from companion.games.open_table import fights, preparing, questions, rolling, sheets
from companion.games.open_table.game_file import GameFile
from companion.games.open_table.state import OpenGame
from companion.phrases.vocabulary import listed_choices
from companion.prose import sentence
from companion.userfile import load
from rules.players import Player

FILES = Path(__file__).with_name("files")
# Games that people ask for by name, and for which the open table is the best that there is.
WITH_NO_FILE = (
    "d and d",
    "dungeons and dragons",
    "pathfinder",
    "savage worlds",
    "world of darkness",
    "call of cthulhu",
)
IN_A_MENU = 3  # of clocks, and likewise of tables


class OpenTable(Game[OpenGame]):
    key = "open"
    title = "Open Table"
    spoken_as: Sequence[str] = ("open table", "the open table", *WITH_NO_FILE)
    phrases = Path(__file__).with_name("phrases.toml")
    handlers = handlers_in(fights, questions, rolling, sheets) | {
        "give_turn": turns.give_turn,
        "change_order": turns.set_initiative,
        "pass_turn": turns.start_next_turn,
    }
    table_file = GameFile
    begins_with_title = True
    tap_guide = {"At any time": "Spend that many of the first counter."}
    state_type = OpenGame

    def set_up(self, turn: Turn[OpenGame]) -> None:
        keeping.change(turn, asks_first=False)

    def begin(self, turn: Turn[OpenGame]) -> None:
        turn.say(sentence(turn.state.title or "The open table"))
        turn.guide(sentence(turn.state.how_to_play or questions.WHAT_IT_DOES))

    def tap(self, view: View[OpenGame], player: Player, taps: int) -> Command:
        return command("tap", player=player, amount=taps)

    def menu(self, view: View[OpenGame], player: Player | None) -> Mapping[str, Command]:
        ledger = view.table.ledger
        options = {"roll": command("roll")} if view.state.usual_roll else {}
        options = options or {f"roll a d{n}": command("roll_dice", dice=f"d{n}") for n in (6, 20)}
        if counter := sheets.tapped_counter(view):
            back = command("change_counter", counter=counter.name, sign=-1 if counter.fills else 1)
            options[f"{'clear' if counter.fills else 'gain'} {counter.name}"] = back
        for clock in ledger.clocks[-IN_A_MENU:]:
            options[f"tick {clock.name}"] = command("tick_clock", clock=clock.name, sign=1)
        for table in ledger.tables[:IN_A_MENU]:
            options[f"roll on {table.name}"] = command("roll_on_table", table=table.name)
        return options | {"next turn": command("pass_turn")}

    def suggestions(self, view: View[OpenGame]) -> Sequence[str]:
        roll, counter = view.state.usual_roll, sheets.tapped_counter(view)
        return (
            f"roll {roll or 'two d six'}",
            f"I gain two {counter.name}" if counter else "everyone has three fate points",
            "make a clock called the storm",
            "next turn",
        )

    def lists(self, view: View[OpenGame]) -> Mapping[str, Mapping[str, Value]]:
        """A game that names its stats has no others."""
        usual = dict.fromkeys(listed_choices(self.phrases, "stat"), "")
        stats = (view.state.stats or usual).items()
        names = {said: name for name, like in stats for said in (name, like)}
        return {"stat": names, "rank": view.state.ladder}

    def roll_at_hand(self, state: OpenGame) -> object:
        return state.last_roll

    def player_status(self, view: View[OpenGame], player: Player) -> dict[str, Any]:
        return {"stats": view.state.ratings.get(player, {})}

    def status(self, view: View[OpenGame]) -> dict[str, Any]:
        last = view.state.last_roll
        return {
            "title": view.state.title or None,
            "last_roll": last
            and {
                "player": last.player and view.name(last.player),
                "roll": last.dice,
                "dice": [*last.faces, *last.opposing],
                "total": last.total,
                "outcome": last.outcome or None,
            },
        }

    def story_title(self, view: View[OpenGame]) -> str:
        return view.state.title if view.state.title != self.title else ""

    def pages(self, view: View[OpenGame]) -> Sequence[Page]:
        seats = view.table.seats
        own = [Page(s.name, sheets.sheet(view, s.player), called=[s.name]) for s in seats]
        credit = view.state.credit
        return [*own, Page("The game", [credit] if credit not in ("", self.credit) else [])]

    def prepare(self, turn: Turn[OpenGame], file: Any, players: Mapping[str, Player]) -> None:
        preparing.bring_in(turn, file, players)

    def as_table_file(self, view: View[OpenGame]) -> str:
        return preparing.as_file(view)


class FiledGame(OpenTable):
    """The open table, begun with one of the game files in `FILES`, whose name is its key."""

    def __init__(self, key: str, *spoken_as: str) -> None:
        self.key, self.spoken_as = key, spoken_as
        self._file = load(FILES / f"{key}.toml", GameFile)
        self.title, self.credit = self._file.title, self._file.credit

    def set_up(self, turn: Turn[OpenGame]) -> None:
        super().set_up(turn)
        keeping.bring_in(turn, self._file)
        self.prepare(turn, self._file, {})
