"""What the guide's results and penalties do to the cards."""

from collections.abc import Sequence

from rules.players import Player
from rules.storynite import belongings, health
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, Condition
from rules.storynite.guide import Effect, Who


def affected(
    adventure: Adventure, effect: Effect, roller: Player | None, party: Sequence[Player]
) -> list[Player]:
    """The living, awake or not. With no roller, the first who is standing."""
    living = [p for p in party if adventure.card(p).condition is not Condition.DEAD]
    if effect.who is Who.EVERYONE:
        return living
    if roller in party:
        return [player for player in living if player == roller]
    return [player for player in living if adventure.card(player).awake][:1]


def apply(adventure: Adventure, effect: Effect, player: Player) -> Adventure:
    """Only those who are standing are hurt, so that the guide never kills."""
    for boon in effect.boons:
        adventure = belongings.gain(adventure, player, boon)
    if effect.courage:
        adventure = adventure.marked(player, courage=1)
    if effect.damage and adventure.card(player).awake:
        adventure = health.hurt(adventure, player, min(effect.damage, LARGEST))
    return adventure
