"""Asking the table for what a command left out, and remembering the answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from companion.game_api.question import GAME_MASTER, Question, by_place, numbered, one_of
from companion.game_api.turn import Turn
from companion.games.storynite import wording
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, enemy_number, is_enemy
from rules.storynite.characters import Character, Level, Skill
from rules.storynite.checks import Fighter, Use
from rules.storynite.reasons import Reason

ANY_ENEMY = "enemy"  # said without a number
ONE_OF, ALL_OF = "one of:", "all of:"  # before a group's name, for "the wolf" and "the wolves"
LEVEL_TAPS = "Tap one for untrained, two for proficient, three for expert, four for master."


def a_level(turn: Turn[Adventure], text: str, of: Player | None = None, id: str = "") -> Level:
    turn.tip("The levels are untrained, proficient, expert and master.")
    question = Question(text, "level", taps=tuple(Level), tap_hint=LEVEL_TAPS, of=of, id=id)
    return Level(str(turn.ask(question)))


def a_use(turn: Turn[Adventure], of: Player | None = None) -> Use:
    uses, hint = (Use.SUPPORT, Use.SOLVING), "Tap once to support, twice to solve."
    return Use(str(turn.ask(Question("To support, or to solve?", "use", (), uses, hint, of))))


def level_in(turn: Turn[Adventure], player: Player, skill: Skill) -> Level:
    if level := turn.state.level(player, skill):
        return level
    text = f"What is {wording.name(turn, player)}'s level in {skill}?"
    level = a_level(turn, text, of=player, id=f"level-{player}-{skill}")
    turn.state = turn.state.with_card(player, turn.state.card(player).with_level(skill, level))
    return level


def which(
    turn: Turn[Adventure], text: str, fighters: Sequence[Fighter], of: Player = GAME_MASTER
) -> Fighter:
    """It asks only if there is a choice."""
    if len(fighters) == 1:
        return fighters[0]
    fighters = [f for f in (*turn.table.present, *turn.state.enemies) if f in fighters]
    labels = [wording.name(turn, fighter) for fighter in fighters]
    options = dict(zip(labels, fighters, strict=True))
    question = one_of(
        f"{text} {numbered(labels)}", options, of=turn.speaker or of, answers="fighter"
    )
    # "Enemy three" must not also be choice two, so enemies are numbered only for taps.
    if all(map(is_enemy, fighters)) and turn.can_hear:
        one_group = len({turn.state.card(enemy).name for enemy in fighters}) == 1
        named = one_group and turn.state.card(fighters[0]).name
        number = partial(initiative.number_in_group, turn.state) if named else enemy_number
        numbers = tuple((spell(number(enemy)), enemy) for enemy in fighters)
        text = f"{text} {capital(listed(labels, 'or'))}?"
        question = replace(question, text=text, options=numbers + by_place(fighters))
    answer = str(turn.ask(question))
    return fighters[0] if answer == ANY_ENEMY else known(turn, answer)


def known(turn: Turn[Adventure], fighter: Fighter | None) -> Fighter:
    """The player or enemy that was meant."""
    adventure = turn.state
    if fighter and (fighter == ANY_ENEMY or fighter.startswith((ONE_OF, ALL_OF))):
        if not (choices := _enemies_called(adventure, fighter)):
            raise Refusal(Reason.NO_ENEMY)
        return which(turn, "Which enemy?", choices)
    if fighter and is_enemy(fighter) and fighter not in adventure.cards:
        raise Refusal(Reason.NO_SUCH_ENEMY)
    return turn.who(fighter)


def all_known(turn: Turn[Adventure], fighters: Iterable[Fighter | None]) -> tuple[Fighter, ...]:
    """Like `known`, where a whole group may be meant."""
    found: list[Fighter] = []
    for each in fighters:
        group = each and each.startswith(ALL_OF) and _enemies_called(turn.state, each)
        found += group or [known(turn, each)]
    return tuple(dict.fromkeys(found))


def among(turn: Turn[Adventure], called: Fighter, likely: Iterable[Fighter]) -> Fighter:
    """Like `known`, but "the wolf" is the wolf that is at hand, if just one is."""
    group = _group(turn.state, called)
    at_hand = {fighter for fighter in likely if fighter in group}
    return at_hand.pop() if len(at_hand) == 1 else known(turn, called)


def meant_by(adventure: Adventure, called: Fighter) -> list[Fighter]:
    """Everyone whom it might be, without asking."""
    return _group(adventure, called) or [called]


def talent_on(card: Character, whose: Fighter, name: str | None, number: int | None) -> int:
    index = card.talent_called(name) if name else (number or 0) - 1
    if index is None or not 0 <= index < len(card.talents):
        raise Refusal(Reason.NO_SUCH_TALENT, fighter=whose)
    return index


def boon_on(card: Character, whose: Fighter, name: str | None, noun: str, number: int) -> int:
    for index, boon in enumerate(card.boons):
        by_number = (boon.noun, card.number_of(index)) == (noun, number)
        if by_number or (name and boon.name.casefold() == name.casefold()):
            return index
    raise Refusal(Reason.NO_SUCH_BOON, fighter=whose)


def _group(adventure: Adventure, called: Fighter) -> list[Fighter]:
    if called.startswith((ONE_OF, ALL_OF)):
        return initiative.group_of(adventure, called.partition(":")[2])
    return adventure.enemies if called == ANY_ENEMY else []


def _enemies_called(adventure: Adventure, called: Fighter) -> list[Fighter]:
    group = _group(adventure, called)
    return [enemy for enemy in group if adventure.card(enemy).awake] or group
