"""The questions that make a character."""

import re

from companion.command import Command, command
from companion.game_api import leading
from companion.game_api.game import handler
from companion.game_api.gist import SOMEBODY_IS, gist, name_and_more
from companion.game_api.leading import CharacterForm, Step, name_question
from companion.game_api.question import Question
from companion.game_api.turn import Turn, View
from companion.games.quick_start import handlers
from rules.players import Player
from rules.storynite.quick_start import STRENGTHS, QuickGame, Sketch

_GOOD_OR_BAD = r"(?<!not )\b(?:(good|great)|bad|terrible) at "


@handler
def make_characters(turn: Turn[QuickGame], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[QuickGame], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


def _steps(view: View[QuickGame], player: Player) -> list[Step | None]:
    sketch, who = view.state.sketches.get(player, Sketch()), handlers.name(view, player)

    def one_thing(detail: str, text: str) -> Step:
        def keep(note: str) -> Command:
            """It may be the answer to the other question."""
            said = re.search(_GOOD_OR_BAD, view.words_in(note), re.IGNORECASE)
            meant = ("strength" if said[1] else "weakness") if said else detail
            note = gist(
                view,
                note,
                rf"(?:{SOMEBODY_IS})?(?:also |really |very )*(?:good|great|bad|terrible) at ",
            )
            return command("record_detail", detail=meant, player=player, note=note)

        return Step(Question(f"Hold and say {text}.", of=player, stand_in=f"a {detail}"), keep)

    def name_only(note: str) -> Command:
        return command("name_character", player=player, note=name_and_more(view, note)[0])

    good = f"{'another' if sketch.strengths else 'one'} thing that {who} is good at"
    return [
        None if sketch.name else Step(name_question(view, player), name_only),
        one_thing("strength", good) if len(sketch.strengths) < STRENGTHS else None,
        None if sketch.weakness else one_thing("weakness", f"one thing that {who} is bad at"),
    ]


_FORM = CharacterForm(
    _steps, handlers.describe, ("name_character", "set_aptitude", "record_detail"), handlers.HOW
)
