"""The questions that make a card, in the book's order."""

import re
from dataclasses import replace

from companion.command import Value, command, parts_of
from companion.game_api import leading
from companion.game_api.free_text import part_of
from companion.game_api.game import handler
from companion.game_api.leading import CharacterForm, Step, in_own_words, name_step
from companion.game_api.question import SKIPPED, Question, numbered, one_of
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import card_wording, cards, naming, talents
from companion.games.storynite.wording import name
from companion.prose import capital, counted, listed, spell
from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Build, Level, Skill

_STARTING_LEVELS = (Level.MASTER, Level.EXPERT, Level.PROFICIENT)  # as in `Adventure.spread`
_BEFORE_A_ROLE = re.compile(r"((i'm|i am|he's|she's|he is|she is|they're) )?(an?|the) ", re.I)
_BETWEEN_TALENTS = re.compile(r",? and |, |\.$", re.I)


@handler
def make_characters(turn: Turn[Adventure], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[Adventure], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


@handler
def pick_skills(
    turn: Turn[Adventure], player: Player, level: Level, skills: tuple[Skill, ...]
) -> None:
    """Unlike a level that is simply stated, these must fit the starting spread."""
    card, skills = turn.state.card(player), tuple(dict.fromkeys(skills))
    for skill in skills:
        if skill in turn.state.left_out:
            raise Declined(f"This story has no {skill}.")
        if (has := card.skills.get(skill, Level.UNTRAINED)) is not Level.UNTRAINED:
            who = capital(name(turn, player))
            raise Declined(f"{who} is {card_wording.a_level(has)} in {skill} already.")
    if len(skills) > (room := _room(turn, player, level)):
        raise Declined(f"That's {counted(len(skills), 'skill')}, with room for {spell(room)}.")
    cards.set_level(turn, level, skills, player)
    if not any(_room(turn, player, each) for each in _STARTING_LEVELS):
        turn.state = turn.state.marked(player, rest_untrained=True)


@handler
def pick_talents(turn: Turn[Adventure], player: Player, note: str) -> None:
    """A recording that has not been written down cannot be cut, so it is one talent."""
    words = turn.words_in(note)
    joints = (edge for joint in _BETWEEN_TALENTS.finditer(words) for edge in joint.span())
    edges = [0, *joints, len(words)]
    spans = [
        (start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end
    ]
    said = [part_of(note, *span) for span in spans] if spans[1:] else [note]
    talents.give_talents(turn, tuple(naming.talent_name(turn, each) for each in said), player)


def _steps(view: View[Adventure], player: Player) -> list[Step | None]:
    card = view.state.card(player)
    return [
        None if card.name else name_step(view, player),
        None if card.role else _role(view, player),
        _primary_skill(player) if card.role and not card.primary_skill else None,
        *(_skills(view, player, level) for level in _STARTING_LEVELS),
        None if card.talents else _talents(player),
        None if card.build_chosen or card.build is not Build.ROGUE else _build(view, player),
    ]


def _role(view: View[Adventure], player: Player) -> Step:
    def without_an_article(note: str) -> str:
        opening = _BEFORE_A_ROLE.match(words := view.words_in(note))
        return part_of(note, opening.end(), len(words)) if opening else note

    text = f"Hold and say {name(view, player)}'s role, such as scout or healer."
    return Step(
        Question(text, of=player, own_words="a role"),
        lambda note: command("set_role", player=player, note=without_an_article(note)),
    )


def _primary_skill(player: Player) -> Step:
    question = _which_skills(f"Which skill goes with that role: {listed(Skill, 'or')}?", player)
    return Step(
        replace(question, answers="{skill}"),
        lambda skill: command("set_role", player=player, skill=skill),
    )


def _skills(view: View[Adventure], player: Player, level: Level) -> Step | None:
    card = view.state.card(player)
    if card.rest_untrained or not (room := _room(view, player, level)):
        return None
    which = "which skill" if room == 1 else f"which {spell(room)} skills"
    if level in card.skills.values():
        which = "which other skill" if room == 1 else f"which {spell(room)} other skills"
    text = capital(f"{name(view, player)} is {card_wording.a_level(level)} in {which}")
    if not (card.skills or card.primary_skill):  # the list has not been read out yet
        text += f": {listed((s for s in Skill if s not in view.state.left_out), 'or')}"

    def picked(answer: Value) -> tuple[str, ...]:
        return tuple(map(str, parts_of(answer)))

    return Step(
        _which_skills(f"{text}?", player),
        lambda answer: command("pick_skills", player=player, level=level, skills=picked(answer)),
    )


def _which_skills(text: str, player: Player) -> Question:
    """A skill's number is the same in every question, so that it can be learned."""
    hint = f"Tap a number. {numbered([*Skill, 'skip'])}"
    return Question(text, "{skill:skills+}", taps=(*Skill, SKIPPED), tap_hint=hint, of=player)


def _talents(player: Player) -> Step:
    text = "Hold and say up to two talents, such as tracking, or any of your own."
    return in_own_words(text, "a talent", command("pick_talents", player=player), player)


def _build(view: View[Adventure], player: Player) -> Step:
    text = (
        f"What is {name(view, player)}'s build? One, warrior, the toughest. "
        "Two, rogue, the book's default. Three, wizard, who hits hardest."
    )
    question = one_of(text, {b: b for b in Build}, of=player, answers="[a] {build}")
    default = tuple((said, Build.ROGUE) for said in ("default", "the default"))
    return Step(
        replace(question, options=question.options + default),
        lambda build: command("set_build", player=player, build=build),
    )


def _room(view: View[Adventure], player: Player, level: Level) -> int:
    allowed = view.state.spread[_STARTING_LEVELS.index(level)]
    return max(allowed - list(view.state.card(player).skills.values()).count(level), 0)


def _read_back(turn: Turn[Adventure], player: Player) -> None:
    turn.say(f"That's {turn.name(player)}'s card.")
    cards.read_card(turn, player)


_FORM = CharacterForm(
    _steps,
    _read_back,
    (
        *("name_character", "set_role", "set_level", "finish_card", "set_build", "set_spread"),
        *("give_talent", "give_talents", "drop_talent", "give_item", "record_detail"),
    ),
    "To begin, say a name, rolls, and a skill, or ask for a story.",
)
