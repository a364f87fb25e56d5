"""What the guide's results and penalties do to the cards."""

from collections.abc import Sequence

from rules.players import Player
from rules.storynite import belongings, health
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST
from rules.storynite.guide import Effect, Who


def affected(
    adventure: Adventure, effect: Effect, roller: Player | None, party: Sequence[Player]
) -> list[Player]:
    """Only those who are standing, so that the guide never kills. With no roller, the first."""
    standing = [player for player in party if adventure.card(player).awake]
    if effect.who is Who.EVERYONE:
        return standing
    return [p for p in standing if p == roller] if roller in party else standing[:1]


def apply(adventure: Adventure, effect: Effect, player: Player) -> Adventure:
    for boon in effect.boons:
        adventure = belongings.gain(adventure, player, boon)
    if effect.courage:
        adventure = adventure.marked(player, courage=1)
    if effect.damage:
        adventure = health.hurt(adventure, player, min(effect.damage, LARGEST))
    return adventure
