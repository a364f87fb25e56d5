"""Damage, healing, and the stages of dying. Nothing here kills but `kill`."""

from dataclasses import replace

from rules.players import Player
from rules.refusal import Refusal
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import LARGEST, Condition, within
from rules.storynite.checks import Fighter, Use
from rules.storynite.reasons import Reason

RANGES = {
    "health": (0, LARGEST),
    "full_health": (1, LARGEST),
    "defense": (0, LARGEST),
    "damage": (0, LARGEST),
    "courage": (0, 1),
    "training_points": (0, LARGEST),
}


def check_alive(adventure: Adventure, fighter: Fighter) -> None:
    if adventure.card(fighter).condition is Condition.DEAD:
        raise Refusal(Reason.IS_DEAD, fighter=fighter)


def check_awake(adventure: Adventure, fighter: Fighter) -> None:
    check_alive(adventure, fighter)
    if not (card := adventure.card(fighter)).awake:
        down = Reason.IS_DYING if card.condition is Condition.DYING else Reason.IS_DOWN
        raise Refusal(Reason.IS_BEATEN if is_enemy(fighter) else down, fighter=fighter)


def would_kill(adventure: Adventure, fighter: Fighter, damage: int) -> bool:
    check_alive(adventure, fighter)
    return damage > 0 and not is_enemy(fighter) and not adventure.card(fighter).awake


def hurt(adventure: Adventure, fighter: Fighter, damage: int) -> Adventure:
    within(damage, 0, LARGEST)
    check_awake(adventure, fighter)
    return set_health(adventure, fighter, max(0, adventure.card(fighter).health - damage))


def heal(adventure: Adventure, fighter: Fighter, amount: int) -> Adventure:
    within(amount, 1, LARGEST)
    check_alive(adventure, fighter)
    if (card := adventure.card(fighter)).condition is Condition.DYING:
        raise Refusal(Reason.IS_DYING, fighter=fighter)
    return set_health(adventure, fighter, min(card.full_health, card.health + amount))


def set_health(adventure: Adventure, fighter: Fighter, health: int) -> Adventure:
    """Health takes a player out of danger, but only the game master wakes them."""
    card = adventure.card(fighter)
    if within(health, 0, LARGEST) == 0:
        condition = Condition.FALLEN if card.health else card.condition
    else:
        condition = Condition.AWAKE if card.awake or is_enemy(fighter) else Condition.UNCONSCIOUS
    full = max(card.full_health, health)
    adventure = adventure.marked(fighter, health=health, full_health=full, condition=condition)
    return _scene_closed(adventure, fighter)


def set_statistic(adventure: Adventure, fighter: Fighter, statistic: str, value: int) -> Adventure:
    """Any of `RANGES`, outright. A lower maximum takes Health down with it."""
    within(value, *RANGES[statistic])
    if statistic == "health":
        return set_health(adventure, fighter, value)
    card = (adventure := adventure.marked(fighter, **{statistic: value})).card(fighter)
    return adventure.marked(fighter, health=min(card.health, card.full_health))


def near_death(adventure: Adventure, player: Player, passed: bool | None) -> Adventure:
    """The outcome of the scene, or None while it is undecided."""
    outcomes = {True: Condition.UNCONSCIOUS, False: Condition.DYING, None: Condition.FALLEN}
    return adventure.marked(player, health=int(bool(passed)), condition=outcomes[passed])


def check_near_death(adventure: Adventure, player: Player) -> None:
    _check_down(adventure, player)
    if adventure.card(player).health:
        raise Refusal(Reason.PAST_NEAR_DEATH, fighter=player)


def rescue(adventure: Adventure, player: Player) -> Adventure:
    _check_down(adventure, player)
    return set_health(adventure, player, max(1, adventure.card(player).health))


def wake(adventure: Adventure, player: Player, health: int | None = None) -> Adventure:
    """With the `health` that the game master names, it needs no near-death scene."""
    _check_down(adventure, player)
    if health is not None:
        most = adventure.card(player).full_health
        adventure = set_health(adventure, player, min(most, within(health, 1, LARGEST)))
    if adventure.card(player).health == 0:
        raise Refusal(Reason.NEEDS_HEALTH, fighter=player)
    return _scene_closed(adventure.marked(player, condition=Condition.AWAKE), player)


def kill(adventure: Adventure, player: Player) -> Adventure:
    check_alive(adventure, player)
    if any(exchange.player == player for exchange in adventure.attack):
        adventure = replace(adventure, exchange=None)  # no bonus can take that blow back now
    return _scene_closed(adventure.marked(player, health=0, condition=Condition.DEAD), player)


def _check_down(adventure: Adventure, player: Player) -> None:
    check_alive(adventure, player)
    if adventure.card(player).awake:
        raise Refusal(Reason.IS_NOT_DOWN, fighter=player)


def _scene_closed(adventure: Adventure, fighter: Fighter) -> Adventure:
    """The story has moved on, so amending a near-death roll no longer decides anything."""
    roll = adventure.rolls.get(fighter)
    if roll and roll.use is Use.NEAR_DEATH:
        return adventure.with_roll(replace(roll, use=None))
    return adventure
