"""Between scenarios: statuses ending, Safe Harbors, training and random encounters."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from rules.dice import FACES, Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import health
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import MOST_RANK, Condition, Kind, Level, Skill, Talent
from rules.storynite.guide import Ware
from rules.storynite.reasons import Reason

SKILL_COST = HEALTH_COST = 2
TALENT_COST = 3


def end_scenario(adventure: Adventure) -> Adventure:
    cards = {
        player: replace(card, boons=tuple(b for b in card.boons if b.kind is not Kind.TEMPORARY))
        for player, card in adventure.cards.items()
        if not is_enemy(player)
    }
    return replace(
        adventure.after_roll().moved_on().without_dilemma(),
        cards=cards,
        fight=None,
        scenario=adventure.scenario + (not adventure.at_harbor),
        at_harbor=False,
    )


def arrive(adventure: Adventure, players: Sequence[Player]) -> Adventure:
    """A harbor comes between scenarios, so it ends the one being played."""
    adventure = replace(end_scenario(adventure), at_harbor=True, harbors=adventure.harbors + 1)
    for player in players:
        if (card := adventure.card(player)).condition is not Condition.DEAD:
            rested = {"health": card.full_health, "condition": Condition.AWAKE}
            adventure = adventure.marked(player, training_points=card.training_points + 1, **rested)
    return adventure


def check_can_pay(adventure: Adventure, player: Player, cost: int) -> None:
    check_at_harbor(adventure)
    health.check_alive(adventure, player)
    if (has := adventure.card(player).training_points) < cost:
        raise Refusal(Reason.TOO_FEW_POINTS, fighter=player, cost=cost, has=has)


def check_at_harbor(adventure: Adventure) -> None:
    if not adventure.at_harbor:
        raise Refusal(Reason.NOT_AT_HARBOR)


def train_skill(adventure: Adventure, player: Player, skill: Skill, level: Level) -> Adventure:
    """Raise a skill from the level that it has now."""
    if skill in adventure.left_out:
        raise Refusal(Reason.SKILL_NOT_IN_STORY, skill=str(skill))
    if level is Level.MASTER:
        raise Refusal(Reason.AT_THE_CAP)
    adventure = _paid(adventure, player, SKILL_COST)
    return adventure.with_card(
        player, adventure.card(player).with_level(skill, list(Level)[level.dice])
    )


def train_health(adventure: Adventure, player: Player) -> Adventure:
    adventure = _paid(adventure, player, HEALTH_COST)
    card = adventure.card(player)
    adventure = adventure.marked(player, full_health=card.full_health + 1)
    return health.set_health(adventure, player, card.health + 1)


def train_talent(adventure: Adventure, player: Player, talent: int | Talent) -> Adventure:
    """Raise the talent at this place on the card, or learn a new one."""
    adventure = _paid(adventure, player, TALENT_COST)
    card = adventure.card(player)
    if isinstance(talent, Talent):
        return adventure.with_card(player, card.with_talent(talent))
    if (known := card.talents[talent]).rank == MOST_RANK:
        raise Refusal(Reason.AT_THE_CAP)
    return adventure.with_card(
        player, card.with_talent_at(talent, replace(known, rank=known.rank + 1))
    )


def draw(entries: int, throw: Callable[[int], Faces]) -> int:
    """A fair choice of index: the dice are read as digits, and thrown again if too high."""
    sides = len(FACES)
    dice = next(n for n in count() if sides**n >= entries)
    usable = sides**dice // entries * entries
    while True:
        number = sum((face - 1) * sides**place for place, face in enumerate(throw(dice)))
        if number < usable:
            return number % entries


def meet(adventure: Adventure, throw: Callable[[int], Faces]) -> Adventure:
    """Draw an encounter from the guide. None comes twice until all have come."""
    everything = range(len(adventure.guide.encounters))
    met = adventure.encounters_met if set(everything) - set(adventure.encounters_met) else ()
    fresh = [index for index in everything if index not in met]
    return replace(adventure, encounters_met=(*met, fresh[draw(len(fresh), throw)]))


def for_sale(adventure: Adventure) -> tuple[Ware, ...]:
    return adventure.guide.harbor.wares if adventure.at_harbor else ()


def _paid(adventure: Adventure, player: Player, cost: int) -> Adventure:
    check_can_pay(adventure, player, cost)
    return adventure.marked(player, training_points=adventure.card(player).training_points - cost)
