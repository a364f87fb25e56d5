"""The questions that make a main character, in the book's order."""

from dataclasses import replace

from companion.command import command
from companion.game_api import leading
from companion.game_api.game import handler
from companion.game_api.leading import CharacterForm, Step, in_own_words, name_step
from companion.game_api.question import by_place, numbered, one_of
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import setting_up, trait_names
from companion.games.chance_encounters.names import name
from companion.prose import counted
from rules.chance_encounters.story import TRAITS, Story
from rules.players import Player

_DETAILS = {
    "mask": "Hold and say the mask: the front that {} puts on, to hide one trait.",
    "issue": "Hold and say the issue: what {} has long struggled with.",
    "problem": "Hold and say the problem: the trouble that {} is in today.",
}


@handler
def make_characters(turn: Turn[Story], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[Story], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


def _steps(view: View[Story], player: Player) -> list[Step | None]:
    sheet = view.state.character_of(player)
    is_in_doubt = sheet.mask and all(sheet.traits) and sheet.masked_trait is None
    return [
        None if sheet.name else name_step(view, player),
        None if all(sheet.traits) else _traits(view, player),
        _detail(view, player, "mask"),
        _masked_trait(view, player) if is_in_doubt else None,
        _detail(view, player, "issue"),
        _detail(view, player, "problem"),
    ]


def _traits(view: View[Story], player: Player) -> Step:
    blank = view.state.character_of(player).traits.count("")
    text = f"Hold and say {counted(blank, 'more trait')}."
    if blank == TRAITS:
        text = f"Hold and say {name(view, player)}'s four traits, some good and some bad."
    keep = command("record_traits", player=player)
    return in_own_words(text, "a trait", keep, player, several=blank > 1)


def _detail(view: View[Story], player: Player, detail: str) -> Step | None:
    if getattr(view.state.character_of(player), detail):
        return None
    keep = command("record_detail", detail=detail, player=player)
    return in_own_words(_DETAILS[detail].format(name(view, player)), f"the {detail}", keep, player)


def _masked_trait(view: View[Story], player: Player) -> Step:
    traits = dict(enumerate(view.state.character_of(player).traits, 1))
    text = f"Which trait does it hide? {numbered(list(traits.values()))}"
    question = one_of(text, {f"trait {number}": number for number in traits}, of=player)
    by_name = trait_names.answers_for(view, traits).items()
    return Step(
        replace(question, options=(*question.options, *by_place(list(traits)), *by_name)),
        lambda trait: command("mask_trait", player=player, trait=trait),
    )


def _read_back(turn: Turn[Story], player: Player) -> None:
    turn.say(f"That's {turn.name(player)}'s character.")
    setting_up.describe(turn, player)


_FORM = CharacterForm(
    _steps,
    _read_back,
    ("name_character", "record_detail", "record_trait", "record_traits", "mask_trait"),
    "When you're ready, say next scene.",
)
