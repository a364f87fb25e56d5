"""The questions that make a card, in the book's order."""

import re
from dataclasses import replace

from companion.command import Value, command, parts_of
from companion.game_api import leading
from companion.game_api.game import handler
from companion.game_api.gist import (
    SOMEBODY_IS,
    description_before,
    divided,
    gist,
    is_about_the_name,
    name_and_more,
    pieces_between,
)
from companion.game_api.leading import CharacterForm, Step, name_question, with_its_words
from companion.game_api.own_names import WORDS_IN_A_NAME
from companion.game_api.question import SKIPPED, Question, by_place, numbered, one_of
from companion.game_api.sentences import named_in, the_one_named
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import cards, lists, naming, starting_skills, talents
from companion.games.storynite.card_replies import a_level, statistics
from companion.games.storynite.replies import name
from companion.games.storynite.starting_skills import LEVELS, room, skills_in, swap_in, words_for
from companion.phrases.words import Words, words_of
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Build, Character, Level, Skill

_BEFORE_A_ROLE = rf"(?:{SOMEBODY_IS}|(?:\S+ )?role is |\S+ is (?=an? |the ))?(?:an? |the )?"
_AFTER_A_ROLE = r"[,;:.!]| -| \u2014|(?= (?:who|who's|that|with|and (?:i|he|she|they)\b))"
_AFTER_A_LONG_ROLE = r"(?= (?:from|of|in|on|at|for|and) )"
_HAS_A_TALENT = rf"{SOMEBODY_IS}|(?:i|he|she|they) (?:has|have) (?:(?:a|the) talents? (?:for|of) )?"
_BEFORE_TALENTS = (
    r"(?:just|only) (?:the )?one[,:.]? |(?:\S+ )?(?:two )?talents? (?:is|are|will be|would be):? "
    rf"|{_HAS_A_TALENT}"
)
_BETWEEN_TALENTS = rf"(?:,? and |, |\. )(?:{_HAS_A_TALENT})?(?:also )?"
# A sentence that names skills sounds like any of these.
_ABOUT_SKILLS = (
    *("roll_skill", "group_roll", "prepare_roll", "set_level", "set_role", "heal"),
    *("classify", "classify_both", "correct", "replace_words", "change_words"),
)


@handler
def make_characters(turn: Turn[Adventure], player: Player | None = None) -> None:
    leading.begin_characters(turn, _FORM, player)


@handler
def ask_about_character(turn: Turn[Adventure], players: tuple[Player, ...], at: int = 0) -> None:
    leading.ask_about_character(turn, _FORM, players, at)


@handler
def pick_name(turn: Turn[Adventure], player: Player, note: str) -> None:
    """It may run on, as in "Mira, a scout"."""
    own, more = name_and_more(turn, note)
    more = description_before(turn, note)[0] or more
    naming.name_character(turn, player=player, note=own)
    if re.match(rf"(?:{SOMEBODY_IS}|is )?(?:an?|the) ", turn.words_in(more), re.IGNORECASE):
        pick_role(turn, player, gist(turn, more, "is "))
    else:
        _take_any_more(turn, player, more)


@handler
def pick_role(turn: Turn[Adventure], player: Player, note: str) -> None:
    if is_about_the_name(turn, note):
        return pick_name(turn, player, note)
    role = divided(turn, gist(turn, note, _BEFORE_A_ROLE), _AFTER_A_ROLE)[0]
    if len(turn.words_in(role).split()) > WORDS_IN_A_NAME:
        role = divided(turn, role, _AFTER_A_LONG_ROLE)[0]
    cards.set_role(turn, player, note=role)
    return _take_any_more(turn, player, note)


@handler
def pick_talents(turn: Turn[Adventure], player: Player, note: str) -> None:
    """A recording that has not been written down cannot be cut, so it is one talent."""
    said = pieces_between(turn, gist(turn, note, _BEFORE_TALENTS), _BETWEEN_TALENTS)
    if any(len(turn.words_in(each).split()) > WORDS_IN_A_NAME for each in said):
        raise Declined(f"Give each talent a name of at most {spell(WORDS_IN_A_NAME)} words.")
    talents.give_talents(turn, tuple(naming.talent_name(turn, each) for each in said), player)


@handler
def pick_build(turn: Turn[Adventure], player: Player, build: Build) -> None:
    """It is the last question, and the card that is read back has the numbers."""
    cards.set_build(turn, build, player)
    turn.lines.clear()


def _take_any_more(turn: Turn[Adventure], player: Player, note: str) -> None:
    """A build by its own name, and skills that were given with their levels."""
    words = words_of(turn.words_in(note))
    if picked := skills_in(words, only_with_levels=True):
        starting_skills.pick_skills(turn, player, picked)
    if len(builds := named_in(words, {build: build for build in Build})) == 1:
        cards.set_build(turn, builds[0], player)


def _steps(view: View[Adventure], player: Player) -> list[Step | None]:
    card = view.state.card(player)
    naming_it = with_its_words(name_question(view, player), command("pick_name", player=player))
    lacks_only_that = card.role and not card.primary_skill and not room(view, player, Level.MASTER)
    return [
        None if card.name else naming_it,
        None if card.role else _role(view, player),
        _primary_skill(view, player) if lacks_only_that else None,
        _skills(view, player),
        None if card.talents else _talents(player),
        None if card.build_chosen or card.build is not Build.ROGUE else _build(view, player),
    ]


def _role(view: View[Adventure], player: Player) -> Step:
    question = Question(
        f"Hold and say {name(view, player)}'s role, such as scout or healer.",
        of=player,
        stand_in="a role",
        takes_a_name=True,
        outranks=("set_role",),
        advice="A role is a job in the party, and can be anything.",
    )
    return with_its_words(question, command("pick_role", player=player))


def _primary_skill(view: View[Adventure], player: Player) -> Step:
    question = _which_skills(view, player, "Which skill goes with that role?")
    return Step(
        replace(question, answers="{skill}", read=the_one_named(words_for(Skill))),
        lambda skill: command("set_role", player=player, skill=skill),
    )


def _skills(view: View[Adventure], player: Player) -> Step | None:
    """The best comes first and alone, with the list. Any more that are given go on from it."""
    card, who = view.state.card(player), name(view, player)
    rooms = {level: left for level in LEVELS if (left := room(view, player, level))}
    if card.rest_untrained or not rooms:
        return None
    (level, wanted), *lesser = rooms.items()
    other = "other " * (level in card.skills.values())
    which = f"which {other}skill" if wanted == 1 else f"which {spell(wanted)} {other}skills"
    text = f"{who} is {a_level(level)} in {which}"
    if not card.skills:
        text += f": {_on_offer(view, player)}"
    text = capital(f"{text}?")
    if lesser and level is not Level.MASTER:
        shares = ", then ".join(f"{spell(left)} {level}" for level, left in rooms.items())
        text = f"Name {spell(sum(rooms.values()))} more skills for {who}, best first: {shares}."

    def picked(answer: Value) -> tuple[str, ...]:
        return tuple(map(str, parts_of(answer)))

    return Step(
        _which_skills(view, player, text),
        lambda answer: command("pick_skills", player=player, picked=picked(answer)),
    )


def _on_offer(view: View[Adventure], player: Player) -> str:
    taken = (*view.state.left_out, *view.state.card(player).skills)
    return listed((skill for skill in Skill if skill not in taken), "or")


def _which_skills(view: View[Adventure], player: Player, text: str) -> Question:
    """A skill's number is the same in every question, so that it can be learned."""

    def read(words: Words) -> Value | None:
        others = {said: p for said, p in lists.players(view).items() if p != player}
        is_something_else = {"roll", "rolls", "rolled"} & set(words) or named_in(words, others)
        if is_something_else:
            return None
        return swap_in(words, view.state.card(player)) or skills_in(words) or None

    on_offer = _on_offer(view, player)
    return Question(
        text,
        "{skill:skills+}",
        taps=(*Skill, SKIPPED),
        tap_hint=f"Tap a number. {numbered([*Skill, 'skip'])}",
        of=player,
        read=read,
        outranks=_ABOUT_SKILLS,
        advice="" if on_offer in text else f"Choose from {on_offer}.",
    )


def _talents(player: Player) -> Step:
    question = Question(
        "Hold and say up to two talents, such as tracking, or any of your own.",
        of=player,
        stand_in="a talent",
        takes_a_list=True,
        outranks=("give_talent", "give_talents"),
        advice="A talent is a knack that adds to a roll when it helps, such as knife throwing.",
    )
    return with_its_words(question, command("pick_talents", player=player))


def _build(view: View[Adventure], player: Player) -> Step:
    text = (
        f"What is {name(view, player)}'s build? One, warrior, the toughest. "
        "Two, rogue, the book's default. Three, wizard, who hits hardest."
    )
    question = one_of(text, {b: b for b in Build}, of=player, answers="[a] {build}")
    described = {"default": Build.ROGUE, "hits hardest": Build.WIZARD}
    described |= dict.fromkeys(("tough", "toughest"), Build.WARRIOR)
    read = the_one_named(words_for(Build) | described)
    options = (*question.options, *by_place(list(Build)), *described.items())
    return Step(
        replace(question, options=options, read=read, advice=_builds()),
        lambda build: command("pick_build", player=player, build=build),
    )


def _builds() -> str:
    cards = ((build, Character().with_build(build)) for build in Build)
    return " ".join(f"A {build} has {statistics(card)}." for build, card in cards)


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
    "To begin, hold and say what you roll, or ask for a story.",
)
