"""Who is in a fight, and whose turn it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import plot
from rules.storynite.adventure import Adventure, Fight, enemy_key, enemy_number, is_enemy
from rules.storynite.characters import LARGEST, Character, Level, Skill, within
from rules.storynite.checks import Fighter
from rules.storynite.health import check_awake
from rules.storynite.reasons import Reason

MOST_ENEMIES = 20

TieBreak = Callable[[Fighter, int], Faces]  # two dice, given who throws and the ties so far


def fighting_skill(adventure: Adventure, fighter: Fighter) -> tuple[Skill, Level] | None:
    """The better of Combat and Magic, or None if the card has neither."""
    skills = _fighting_skills(adventure)
    known = [(skill, level) for skill in skills if (level := adventure.level(fighter, skill))]
    return max(known, key=lambda pair: pair[1].dice, default=None)


def unknown_skill(adventure: Adventure, fighter: Fighter) -> Skill | None:
    """Combat or Magic, if the card does not give it and it could be the better of the two."""
    if is_enemy(fighter) or _dice(adventure, fighter) == Level.MASTER.dice:
        return None
    return next((s for s in _fighting_skills(adventure) if not adventure.level(fighter, s)), None)


def group_of(adventure: Adventure, name: str) -> list[Fighter]:
    return [e for e in adventure.enemies if adventure.card(e).name.casefold() == name.casefold()]


def number_in_group(adventure: Adventure, enemy: Fighter) -> int:
    card = adventure.card(enemy)
    return card.number or group_of(adventure, card.name).index(enemy) + 1


def rename(adventure: Adventure, enemy: Fighter, name: str) -> Adventure:
    """It takes the next number in the group of that name."""
    others = (number_in_group(adventure, e) for e in group_of(adventure, name) if e != enemy)
    return adventure.marked(enemy, name=name, spoken="", number=max(others, default=0) + 1)


def the_fight(adventure: Adventure) -> Fight:
    if not adventure.open_fight:
        raise Refusal(Reason.NO_FIGHT)
    return adventure.open_fight


def add_enemy(adventure: Adventure, card: Character) -> Adventure:
    within(card.health, 1, LARGEST)
    within(max(card.defense, card.damage), 0, LARGEST)
    adventure = _cleared(adventure)
    if adventure.dilemma:
        adventure = replace(adventure, dilemma=replace(adventure.dilemma, had_enemies=True))
    number = max(map(enemy_number, adventure.enemies), default=0) + 1
    if number > MOST_ENEMIES:
        raise Refusal(Reason.TOO_MANY_ENEMIES, most=MOST_ENEMIES)
    others = (number_in_group(adventure, enemy) for enemy in group_of(adventure, card.name))
    card = replace(card, number=max(others, default=0) + 1)
    claimed = {f: own for f, own in adventure.claimed.items() if f != enemy_key(number)}
    adventure = replace(adventure, claimed=claimed).with_card(enemy_key(number), card)
    return join(adventure, enemy_key(number)) if adventure.open_fight else adventure


def lying_in_wait(adventure: Adventure) -> list[Character]:
    """The guide's enemies that a fight would bring on, as this dilemma has had none yet."""
    page, dilemma = plot.open_page(adventure), adventure.dilemma
    if not (page and dilemma) or adventure.open_fight:
        return []
    if dilemma.had_enemies and adventure.enemies:
        return []
    here = {adventure.card(enemy).name for enemy in _cleared(adventure).enemies}
    cards = {card.name: card for card in adventure.guide.enemies}
    return [cards[name] for name in page.enemies if name not in here]


def muster(adventure: Adventure, party: Sequence[Player]) -> list[Fighter]:
    """Everyone who would be in a fight that started now."""
    if adventure.open_fight:
        raise Refusal(Reason.FIGHT_IS_ON)
    players = [player for player in party if adventure.card(player).awake]
    enemies = [enemy for enemy in _cleared(adventure).enemies if adventure.card(enemy).awake]
    if not (players and enemies):
        raise Refusal(Reason.NOBODY_STANDING if enemies else Reason.NO_ENEMY)
    return [*players, *enemies]


def start(adventure: Adventure, party: Sequence[Player], throw: TieBreak) -> Adventure:
    def ranked(fighters: Sequence[Fighter], scores: dict[Fighter, int], ties: int) -> list[Fighter]:
        order: list[Fighter] = []
        for _, equals in groupby(sorted(fighters, key=lambda f: -scores[f]), scores.get):
            if len(tied := list(equals)) > 1:
                tied = ranked(tied, {f: sum(throw(f, ties)) for f in tied}, ties + 1)
            order += tied
        return order

    fighters = muster(adventure, party)
    order = ranked(fighters, {fighter: _dice(adventure, fighter) for fighter in fighters}, 0)
    fight = Fight(tuple(order), dilemma=plot.fought_over(adventure, order))
    return replace(adventure.without_waiting(), fight=fight, at_harbor=False)


def join(adventure: Adventure, fighter: Fighter) -> Adventure:
    """A latecomer goes below their equals."""
    fight = the_fight(adventure)
    check_awake(adventure, fighter)
    if fighter in fight.order:
        raise Refusal(Reason.ALREADY_IN_FIGHT, fighter=fighter)
    dice = _dice(adventure, fighter)
    place = max((i for i, f in enumerate(fight.order, 1) if _dice(adventure, f) >= dice), default=0)
    order = (*fight.order[:place], fighter, *fight.order[place:])
    dilemma = fight.dilemma or plot.fought_over(adventure, [fighter])
    return replace(adventure, fight=replace(fight, order=order, dilemma=dilemma))


def leave(adventure: Adventure, fighter: Fighter, party: Sequence[Player]) -> Adventure:
    if not is_enemy(fighter) or (adventure.open_fight and fighter in adventure.open_fight.order):
        fight = check_fighting(adventure, fighter)
        if fight.last_to_act == fighter:
            fight = replace(fight, last_to_act=_before(fight, fighter))
        order = tuple(other for other in fight.order if other != fighter)
        adventure = replace(adventure, fight=replace(fight, order=order))
    cards = {
        key: card for key, card in adventure.cards.items() if key != fighter or not is_enemy(key)
    }
    return concluded(replace(adventure, cards=cards, exchange=None), party)


def standing(adventure: Adventure, party: Sequence[Player]) -> list[Fighter]:
    order = adventure.fight.order if adventure.fight else ()
    return [f for f in order if adventure.card(f).awake and (is_enemy(f) or f in party)]


def whose_turn(adventure: Adventure, party: Sequence[Player]) -> Fighter:
    fight, able = the_fight(adventure), standing(adventure, party)
    coming = [fighter for fighter in _coming(fight) if fighter in able]
    if not coming:
        raise Refusal(Reason.NOBODY_STANDING)
    return next((fighter for fighter in coming if fighter not in fight.acted_early), coming[0])


def round_now(adventure: Adventure, party: Sequence[Player]) -> int:
    """That of the turn which is due. A fight's own `round` is that of the last turn taken."""
    if not standing(adventure, party):
        return the_fight(adventure).round
    return the_fight(take_turn(adventure, whose_turn(adventure, party))).round


def take_turn(adventure: Adventure, fighter: Fighter) -> Adventure:
    fight = check_fighting(adventure, fighter)
    last, coming = fight.last_to_act, _coming(fight)
    wrapped = last is not None and fight.order.index(fighter) <= fight.order.index(last)
    early = tuple(each for each in coming[coming.index(fighter) + 1 :] if each in fight.acted_early)
    fight = replace(fight, last_to_act=fighter, round=fight.round + wrapped, acted_early=early)
    gone_by = coming[: coming.index(fighter) + 1]  # a turn that is skipped still uses up a round
    cards = {
        f: card.after_a_turn() if f in gone_by else card for f, card in adventure.cards.items()
    }
    return replace(adventure, fight=fight, cards=cards)


def use_own_turn(adventure: Adventure, fighter: Fighter, due: Fighter) -> Adventure:
    """This one if it is theirs, or else their next. Nobody else loses theirs."""
    if fighter == due:
        return take_turn(adventure, fighter)
    fight = check_fighting(adventure, fighter)
    return replace(adventure, fight=replace(fight, acted_early=(*fight.acted_early, fighter)))


def take_turn_to_heal(
    adventure: Adventure, healed: Fighter, healer: Player | None, due: Fighter
) -> Adventure:
    """Healing costs the healer's turn. With none named, whoever is due may have healed themself."""
    roll, fight = adventure.last_roll, the_fight(adventure)
    if (
        roll
        and roll.skill is Skill.HEAL
        and roll.took_turn
        and healer in (None, roll.fighter)
        and roll.fighter in (fight.last_to_act, *fight.acted_early)
    ):
        return adventure.with_roll(replace(roll, took_turn=False))  # this is what it was spent on
    if healer:
        check_awake(adventure, healer)
        return use_own_turn(adventure, healer, due)
    return take_turn(adventure, due) if healed == due else adventure


def give_turn(adventure: Adventure, fighter: Fighter) -> Adventure:
    fight = check_fighting(adventure, fighter)
    check_awake(adventure, fighter)
    early = tuple(each for each in fight.acted_early if each != fighter)
    given = replace(fight, last_to_act=_before(fight, fighter), turn_given=True, acted_early=early)
    return replace(adventure, fight=replace(given, round=round_now(adventure, fight.order)))


def reorder(
    adventure: Adventure, first: Sequence[Fighter], party: Sequence[Player] | None = None
) -> Adventure:
    """Anyone left out follows. Once the fight is under way, whoever was due still is."""
    for fighter in first:
        check_fighting(adventure, fighter)
    was = the_fight(adventure)
    fight = replace(was, order=tuple(dict.fromkeys([*first, *was.order])))
    if not (was.last_to_act or was.turn_given):
        return replace(adventure, fight=fight)
    party = was.order if party is None else party
    fight = replace(fight, round=round_now(adventure, party), last_to_act=None)
    return give_turn(replace(adventure, fight=fight), whose_turn(adventure, party))


def concluded(adventure: Adventure, party: Sequence[Player]) -> Adventure:
    """End the fight if a side has nobody left standing."""
    both_sides = len(set(map(is_enemy, standing(adventure, party)))) == 2
    return end(adventure) if adventure.open_fight and not both_sides else adventure


def is_won(adventure: Adventure, party: Sequence[Player]) -> bool:
    return not adventure.open_fight and set(map(is_enemy, standing(adventure, party))) == {False}


def end(adventure: Adventure) -> Adventure:
    return replace(adventure, fight=replace(the_fight(adventure), over=True))


def check_fighting(adventure: Adventure, fighter: Fighter) -> Fight:
    if fighter not in (fight := the_fight(adventure)).order:
        raise Refusal(Reason.NOT_IN_FIGHT, fighter=fighter)
    return fight


def _cleared(adventure: Adventure) -> Adventure:
    """The last fight's enemies stay until they are in the way, as its last blow may be amended."""
    if not (adventure.fight and adventure.fight.over):
        return adventure
    cards = {key: card for key, card in adventure.cards.items() if not is_enemy(key)}
    return replace(adventure, cards=cards, fight=None, exchange=None)


def _fighting_skills(adventure: Adventure) -> list[Skill]:
    return [Skill.COMBAT] + [Skill.MAGIC] * (Skill.MAGIC not in adventure.left_out)


def _coming(fight: Fight) -> tuple[Fighter, ...]:
    """The order, from whoever follows the last to act."""
    after = fight.order.index(fight.last_to_act) + 1 if fight.last_to_act else 0
    return (*fight.order[after:], *fight.order[:after])


def _before(fight: Fight, fighter: Fighter) -> Fighter | None:
    place = fight.order.index(fighter)
    return fight.order[place - 1] if place else None


def _dice(adventure: Adventure, fighter: Fighter) -> int:
    skill = fighting_skill(adventure, fighter)
    return skill[1].dice if skill else Level.UNTRAINED.dice
