"""Asking the table for what a command left out, and remembering the answer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from companion.game_api.nouns import singular
from companion.game_api.question import GAME_MASTER, Question, by_place, numbered, one_of
from companion.game_api.sentences import telling_words_in, the_one_named
from companion.game_api.turn import Declined, Turn, View
from companion.games.storynite import replies
from companion.games.storynite.nouns import MONEY
from companion.phrases.choices import NUMBERS
from companion.phrases.words import without_the, words_of
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import combat, initiative
from rules.storynite.adventure import Adventure, enemy_number, is_enemy
from rules.storynite.characters import Character, Condition, Kind, Level, Skill
from rules.storynite.checks import Fighter, Use
from rules.storynite.reasons import Reason

ANY_ENEMY = "enemy"  # said without a number
ONE_OF, ALL_OF = "one of:", "all of:"  # before a group's name, for "the wolf" and "the wolves"
# Likewise, or alone for any enemy: "the wounded wolf" and "the wounded one".
WOUNDED, UNHURT, SAME, OTHER = DESCRIBED = ("wounded:", "unhurt:", "same:", "other:")
BOTH, ALL = "both of them", "all of them"
_OF_A_GROUP = (ONE_OF, ALL_OF, *DESCRIBED)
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
    text = f"What is {replies.name(turn, player)}'s level in {skill}?"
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
    labels = [replies.name(turn, fighter) for fighter in fighters]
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
    own = {f: telling_words_in(turn.words_in(label)) for label, f in options.items()}
    owners = Counter(word for words in own.values() for word in words)
    by_a_word = {word: f for f, words in own.items() for word in words if owners[word] == 1}
    read = the_one_named(
        {word: f for word, f in by_a_word.items() if (word,) not in NUMBERS.values}
    )
    answer = str(turn.ask(replace(question, read=read)))
    return fighters[0] if answer == ANY_ENEMY else known(turn, answer)


def known(turn: Turn[Adventure], fighter: Fighter | None) -> Fighter:
    """The player or enemy that was meant."""
    adventure = turn.state
    if fighter and (fighter in (ANY_ENEMY, BOTH, ALL) or fighter.startswith(_OF_A_GROUP)):
        if not (choices := _enemies_called(adventure, fighter)):
            raise Refusal(Reason.NO_ENEMY)
        return which(turn, "Which enemy?", _fitting(turn, fighter, choices) or choices)
    if fighter and is_enemy(fighter) and fighter not in adventure.cards:
        raise Refusal(Reason.NO_SUCH_ENEMY)
    return turn.who(fighter)


def all_known(
    turn: Turn[Adventure], fighters: Iterable[Fighter | None], them: Sequence[Fighter] = ()
) -> tuple[Fighter, ...]:
    """Like `known`, where a whole group may be meant. `them` are the enemies, unless given."""
    found: list[Fighter] = []
    for each in fighters:
        group: Sequence[Fighter] = ()
        if each in (BOTH, ALL):
            group = them or _enemies_called(turn.state, ALL)
        elif each and each.startswith(ALL_OF):
            group = _enemies_called(turn.state, each)
        if each == BOTH and group[2:]:
            raise Declined(f"There are {spell(len(group))}. Name the two, or say: all of them.")
        found += group or [known(turn, each)]
    return tuple(dict.fromkeys(found))


def living(turn: Turn[Adventure], fighters: Iterable[Fighter | None]) -> tuple[Fighter, ...]:
    """Like `all_known`. What is for several passes over the dead."""
    meant = all_known(turn, fighters)
    return tuple(f for f in meant if turn.state.card(f).condition is not Condition.DEAD) or meant


def among(turn: Turn[Adventure], called: Fighter, likely: Iterable[Fighter]) -> Fighter:
    """Like `known`, but "the wolf" is the wolf that is at hand, if just one is."""
    group = _fitting(turn, called, _group(turn.state, called))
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


def boon_on(turn: Turn[Adventure], whose: Fighter, name: str | None, noun: str, number: int) -> int:
    card = turn.state.card(whose)
    places = {(boon.noun, card.number_of(at)): at for at, boon in enumerate(card.boons)}
    index = card.boon_called(held(turn, whose, name)) if name else places.get((noun, number))
    if index is None:
        raise Refusal(Reason.NO_SUCH_BOON, fighter=whose)
    return index


def held(turn: Turn[Adventure], whose: Fighter, name: str) -> str:
    """The whole name of what they hold, as "healing potion" for "potion". Otherwise the same."""
    return which_item(turn, items_like(turn, whose, name) or [name])


def which_item(turn: Turn[Adventure], names: Sequence[str]) -> str:
    """It asks only if there is a choice."""
    if len(names) == 1:
        return names[0]
    options = {turn.words_in(each): each for each in names}
    return str(turn.ask(one_of(f"Which one? {numbered(names)}", options, of=turn.speaker)))


def items_like(view: View[Adventure], whose: Fighter, name: str) -> list[str]:
    """What they hold under this name, or else the items that have it as a part of theirs."""
    card = view.state.card(whose)
    if (index := card.boon_called(name)) is not None:
        return [card.boons[index].name]
    return names_like(view, name, (b.name for b in card.boons if b.kind is Kind.ITEM))


def names_like(view: View[Adventure], name: str, items: Iterable[str]) -> list[str]:
    """Those of the items that have this name as a part of theirs."""
    sought = _stems(view.words_in(name))

    def fits(whole: set[str]) -> bool:
        is_coinage = whole <= {*MONEY, "piece"}  # a silver dagger is no silver to spend
        return bool(sought) and sought <= whole and (is_coinage or name not in MONEY)

    return [item for item in items if fits(_stems(view.words_in(item)))]


def _stems(name: str) -> set[str]:
    return set(map(singular, words_of(without_the(name))))


def _group(adventure: Adventure, called: Fighter) -> list[Fighter]:
    if called.startswith(_OF_A_GROUP):
        name = called.partition(":")[2]
        return initiative.group_of(adventure, name) if name else adventure.enemies
    return adventure.enemies if called in (ANY_ENEMY, BOTH, ALL) else []


def _fitting(turn: Turn[Adventure], called: Fighter, enemies: Sequence[Fighter]) -> list[Fighter]:
    """Those of the enemies that fit how they were described, if they were."""
    adventure = turn.state
    hurt = {e for e in enemies if adventure.card(e).health < adventure.card(e).full_health}
    same = combat.fought_last(adventure, turn.speaker)
    # Where "the same one" might be either of two, so might "the other one".
    ruled_out = {UNHURT: hurt, OTHER: same if len(same) == 1 else set()}
    meant = {WOUNDED: hurt, SAME: same}
    how = called[: called.find(":") + 1]
    return [e for e in enemies if e in meant.get(how, enemies) and e not in ruled_out.get(how, ())]


def _enemies_called(adventure: Adventure, called: Fighter) -> list[Fighter]:
    group = _group(adventure, called)
    return [enemy for enemy in group if adventure.card(enemy).awake] or group
