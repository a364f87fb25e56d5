"""The questions that make a main character, in the book's order."""

import re
from dataclasses import replace

from companion.command import command
from companion.game_api import leading
from companion.game_api.game import handler
from companion.game_api.gist import (
    SOMEBODY_IS,
    cut,
    description_before,
    from_the_name,
    gist,
    is_about_the_name,
)
from companion.game_api.leading import CharacterForm, Step, name_question, with_its_words
from companion.game_api.question import Question, numbered
from companion.game_api.sentences import named_in, stems_of, telling_words_in
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import cutting, masks, setting_up, trait_names, traits
from companion.games.chance_encounters.names import name
from companion.phrases.words import words_of
from companion.prose import counted, sentence
from rules.chance_encounters import lore
from rules.chance_encounters.story import TRAITS, Story
from rules.players import Player

_FILLING_IN = ("name_character", "record_detail", "record_trait", "record_traits", "mask_trait")
_ALIKE = ("tell_detail", "give_trait", "add_location_trait")  # to a question or a correction
_DETAILS = {
    "mask": "Hold and say the mask: which trait {} hides, and behind what front.",
    "issue": "Hold and say the issue: what {} has long struggled with.",
    "problem": "Hold and say the problem: the trouble that {} is in today.",
}
_EXAMPLES = {
    "traits": "For example: patient, funny, vain and quick to anger.",
    "mask": "For example: she hides that she is timid, by boasting.",
    "issue": "For example: she cannot ask for help.",
    "problem": "For example: the rent is due tomorrow.",
}
# As in "…, and her problem is that".
_LABEL = re.compile(
    r"(?:^|[,;.]? (?:and )?)(?:(?:his|her|their|my|the|\S+'s) (?:four )?"
    r"(traits|mask|issue|problem)(?: today)?(?: is| are| (?:will|would) be|'s):?"
    r"|(traits|mask|issue|problem):) ",
    re.IGNORECASE,
)
_HIDING = ("hides", "covers", "conceals", "masks", "really")


@handler
def make_characters(turn: Turn[Story], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[Story], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


@handler
def fill_in(turn: Turn[Story], player: Player, part: str, note: str) -> None:
    """The answer about one part of a sheet, which may run on into others."""
    if traits.put_right(turn, player, note):
        return
    part = "name" if is_about_the_name(turn, note) else part
    for label, words in _parts(turn, gist(turn, note), part).items():
        if label == "name":
            called = description_before(turn, words)[1] or from_the_name(turn, words)
            setting_up.record_detail(turn, label, player=player, note=called)
        elif label == "traits":
            _traits_in(turn, player, gist(turn, words, SOMEBODY_IS))
        elif label == "mask":
            _mask_in(turn, player, words)
        else:
            setting_up.record_detail(turn, label, player=player, note=words)
    if part != "traits" and not any(_steps(turn, player)):  # all is about to be read back
        turn.lines.clear()


def _parts(view: View[Story], note: str, first: str) -> dict[str, str]:
    words, parts, label, start = view.words_in(note), {}, first, 0
    for found in _LABEL.finditer(words):
        parts[label] = cut(view, note, start, found.start())
        label, start = (found[1] or found[2]).lower(), found.end()
    parts[label] = cut(view, note, start, len(words))
    return {label: part for label, part in parts.items() if part}


def _traits_in(turn: Turn[Story], player: Player, note: str) -> None:
    room = turn.state.character_of(player).traits.count("") or TRAITS
    said = cutting.traits(turn, note, room)
    fitting = TRAITS if len(said) >= TRAITS else room  # a whole set takes the place of the old
    if said[1:]:
        traits.set_traits(turn, player, said[:fitting])
    else:
        traits.record_trait(turn, said[0], player)
    if extra := said[fitting:]:
        turn.say(sentence(f"There was no room for: {'; '.join(extra)}"))


def _mask_in(turn: Turn[Story], player: Player, note: str) -> None:
    """If it names just one trait, that is the one that it hides. It may name nothing else."""
    words, own = words_of(turn.words_in(note)), turn.state.character_of(player).traits
    named = named_in(words, trait_names.in_a_sentence(turn, own))
    is_only_that = False
    if len(named) == 1:
        turn.state = lore.mask(turn.state, player, named[0])
        turn.did(f"{turn.name(player)}'s mask")
        about_it = stems_of((*_HIDING, *words_of(turn.words_in(own[named[0]]))))
        is_only_that = set(stems_of(telling_words_in(turn.words_in(note)))) <= set(about_it)
    if not is_only_that:
        setting_up.record_detail(turn, "mask", player=player, note=note)
    turn.say(sentence(f"It hides: {own[named[0]]}") if len(named) == 1 else "")


def _steps(view: View[Story], player: Player) -> list[Step | None]:
    sheet = view.state.character_of(player)
    is_in_doubt = sheet.mask and all(sheet.traits) and sheet.masked_trait is None
    return [
        None if sheet.name else _step(name_question(view, player), player, "name"),
        None if all(sheet.traits) else _traits(view, player),
        _detail(view, player, "mask"),
        _masked_trait(view, player) if is_in_doubt else None,
        _detail(view, player, "issue"),
        _detail(view, player, "problem"),
    ]


def _step(question: Question, player: Player, part: str) -> Step:
    question = replace(
        question, of=player, outranks=(*_FILLING_IN, *_ALIKE), advice=_EXAMPLES.get(part, "")
    )
    return with_its_words(question, command("fill_in", player=player, part=part))


def _traits(view: View[Story], player: Player) -> Step:
    blank = view.state.character_of(player).traits.count("")
    text = f"Hold and say {counted(blank, 'more trait')}."
    if blank == TRAITS:
        text = f"Hold and say {name(view, player)}'s four traits in one go, some good, some bad."
    return _step(Question(text, stand_in="a trait", takes_a_list=blank > 1), player, "traits")


def _detail(view: View[Story], player: Player, detail: str) -> Step | None:
    sheet, text = view.state.character_of(player), _DETAILS[detail].format(name(view, player))
    if getattr(sheet, detail):
        return None
    if detail == "mask" and sheet.masked_trait is not None:
        text = f"Hold and say the front that {name(view, player)} puts on, to hide it."
    return _step(Question(text, stand_in=f"the {detail}"), player, detail)


def _masked_trait(view: View[Story], player: Player) -> Step:
    text = f"Which trait does it hide? {numbered(view.state.character_of(player).traits)}"
    return Step(
        replace(masks.which_trait(view, player, text), of=player),
        lambda index: command("mask_trait", player=player, trait=index + 1),
    )


def _read_back(turn: Turn[Story], player: Player) -> None:
    turn.say(f"That's {turn.name(player)}'s character.")
    setting_up.describe(turn, player)


_FORM = CharacterForm(_steps, _read_back, _FILLING_IN, "When you're ready, say next scene.")
