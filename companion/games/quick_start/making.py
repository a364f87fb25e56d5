"""The questions that make a character."""

from companion.command import command
from companion.game_api import leading
from companion.game_api.game import handler
from companion.game_api.leading import CharacterForm, Step, in_own_words, name_step
from companion.game_api.turn import Turn, View
from companion.games.quick_start import handlers
from rules.players import Player
from rules.storynite.quick_start import STRENGTHS, QuickGame, Sketch


@handler
def make_characters(turn: Turn[QuickGame], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[QuickGame], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


def _steps(view: View[QuickGame], player: Player) -> list[Step | None]:
    sketch, who = view.state.sketches.get(player, Sketch()), handlers.name(view, player)

    def one_thing(detail: str, text: str) -> Step:
        keep = command("record_detail", detail=detail, player=player)
        return in_own_words(f"Hold and say {text}.", f"a {detail}", keep, player)

    good = f"{'another' if sketch.strengths else 'one'} thing that {who} is good at"
    return [
        None if sketch.name else name_step(view, player),
        one_thing("strength", good) if len(sketch.strengths) < STRENGTHS else None,
        None if sketch.weakness else one_thing("weakness", f"one thing that {who} is bad at"),
    ]


_FORM = CharacterForm(
    _steps, handlers.describe, ("name_character", "set_aptitude", "record_detail"), handlers.HOW
)
