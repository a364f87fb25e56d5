"""Items, which are counted and change hands, and statuses, which are had or not."""

from dataclasses import replace

from rules.refusal import Refusal
from rules.storynite.adventure import Adventure
from rules.storynite.characters import MOST_OF_AN_ITEM, Boon, Character, Kind, within
from rules.storynite.checks import Fighter
from rules.storynite.reasons import Reason


def count_of(card: Character, name: str) -> int:
    return 0 if (index := card.boon_called(name)) is None else card.boons[index].count


def gain(adventure: Adventure, fighter: Fighter, boon: Boon) -> Adventure:
    """More of an item adds to its count, and never to its bonus."""
    card = adventure.card(fighter)
    within(boon.count, 1, MOST_OF_AN_ITEM)
    if (index := card.boon_called(boon.name)) is not None:
        held = card.boons[index]
        count = within(held.count + boon.count, 1, MOST_OF_AN_ITEM)
        boon = replace(
            boon if boon.bonus else held,
            kind=boon.kind,
            count=count if boon.kind is Kind.ITEM else 1,
            spoken=boon.spoken or held.spoken,
            heals=boon.heals or held.heals,
            defense=boon.defense or held.defense,
            rounds=boon.rounds,
        )
    return adventure.with_card(fighter, card.with_boon(boon))


def lose(adventure: Adventure, fighter: Fighter, index: int, count: int | None = None) -> Adventure:
    """Some of what is at this place on the card, or else all of it."""
    boons = adventure.card(fighter).boons
    held = boons[index]
    count = held.count if count is None else within(count, 1, MOST_OF_AN_ITEM)
    if count > held.count:
        raise Refusal(Reason.TOO_FEW_ITEMS, fighter=fighter, has=held.count)
    left = (replace(held, count=held.count - count),) * (count < held.count)
    return adventure.marked(fighter, boons=(*boons[:index], *left, *boons[index + 1 :]))


def hand_over(
    adventure: Adventure, giver: Fighter, taker: Fighter, index: int, count: int
) -> Adventure:
    """An item's bonus goes with it."""
    if giver == taker:
        raise Refusal(Reason.GIVES_TO_SELF)
    given = replace(adventure.card(giver).boons[index], count=count)
    return gain(lose(adventure, giver, index, count), taker, given)


def run_out(adventure: Adventure) -> list[tuple[Fighter, Boon]]:
    """The statuses that have had their rounds. None of those outlasts a fight."""
    fight_is_over = not adventure.open_fight
    return [
        (fighter, boon)
        for fighter, card in adventure.cards.items()
        for boon in card.boons
        if boon.rounds == 0 or (boon.rounds and fight_is_over)
    ]
