"""From one episode to the next, with what the party has earned and lost."""

from collections.abc import Mapping
from dataclasses import replace

from rules.players import Player
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Character, Condition


def with_new_character(adventure: Adventure, player: Player, card: Character) -> Adventure:
    """The old card is put aside, and stays in the story."""
    old = [adventure.cards[player]] if player in adventure.cards else []
    claimed = {f: own for f, own in adventure.claimed.items() if f != player}
    adventure = replace(adventure, departed=(*adventure.departed, *old), claimed=claimed)
    return replace(adventure, exchange=None).with_card(player, card)


def carry_over(adventure: Adventure, written: Mapping[Player, Character]) -> Adventure:
    """A written card only fills the blanks of one in play, unless it succeeds the dead."""
    for player, card in written.items():
        kept = adventure.cards.get(player)
        another = kept and card.name and kept.name and card.name != kept.name
        if kept is None or (kept.condition is Condition.DEAD and another):
            adventure = with_new_character(adventure, player, card)
        elif not another:
            adventure = adventure.with_card(player, _filled_in(kept, card))
    return adventure


def _filled_in(kept: Character, written: Character) -> Character:
    return replace(
        kept,
        name=kept.name or written.name,
        spoken=kept.spoken or written.spoken,
        role=kept.role or written.role,
        backstory=kept.backstory or written.backstory,
        primary_skill=kept.primary_skill or written.primary_skill,
        skills=kept.skills if kept.rest_untrained else written.skills | kept.skills,
        rest_untrained=kept.rest_untrained or written.rest_untrained,
    )
