"""Holding and spending story dice."""

from dataclasses import replace

from rules.chance_encounters import lore
from rules.chance_encounters.chart import CHART, Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, Phase, Spend, Story, Thing
from rules.players import Player
from rules.refusal import Refusal

MOST_SET = 999


def set_count(story: Story, player: Player, dice: int) -> Story:
    if not 0 <= dice <= MOST_SET:
        raise Refusal(Reason.COUNT_OUT_OF_RANGE, most=MOST_SET)
    return earn(story, player, dice - story.dice_of(player))


def earn(story: Story, player: Player, dice: int) -> Story:
    return replace(story, story_dice={**story.story_dice, player: story.dice_of(player) + dice})


def pay(story: Story, player: Player, cost: int) -> Story:
    if cost > story.dice_of(player):
        raise Refusal(Reason.CANNOT_AFFORD, player=player, cost=cost, has=story.dice_of(player))
    return earn(story, player, -cost)


def price(story: Story, player: Player, purchase: Purchase) -> int:
    chart = CHART[purchase]
    return chart.storyteller if player == story.storyteller else chart.anyone_else


def buy(story: Story, player: Player, purchase: Purchase, note: str = "") -> Story:
    check_shop_is_open(story, purchase)
    thing = Thing(note, buyer=player, scene=story.scene)
    still_open: tuple[Spend, ...] = ()
    if purchase is Purchase.LOCATION_TRAIT:
        thing = replace(thing, location=_location_open_to_traits(story))
        still_open = tuple(s for s in story.open_spends if s.purchase is Purchase.LOCATION)
    cost = price(story, player, purchase)
    story = _buy(story, player, purchase, thing, cost)
    # A counter must match all that the founder paid, traits included.
    still_open = tuple(
        replace(s, dice_for=s.dice_for + cost) if s.player == player else s for s in still_open
    )
    return replace(story, open_spends=(*still_open, *story.open_spends))


def buy_location(story: Story, player: Player, traits: int) -> Story:
    """With its traits, as one spend."""
    if traits > MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    kinds = (Purchase.LOCATION, *[Purchase.LOCATION_TRAIT] * traits)
    pay(story, player, sum(price(story, player, kind) for kind in kinds))  # to refuse it whole
    for kind in kinds:
        story = buy(story, player, kind)
    return replace(story, open_spends=story.open_spends[:1])


def spend(story: Story, player: Player, dice: int) -> Story:
    """Spend dice on whatever the player narrates."""
    check_shop_is_open(story, Purchase.NARRATED)
    if dice < 1:
        raise Refusal(Reason.NOTHING_SPENT)
    telling = player == story.storyteller
    thing = Thing(buyer=player, scene=story.scene, paid=dice, by_storyteller=telling)
    return _buy(story, player, Purchase.NARRATED, thing, dice)


def call(story: Story, index: int, purchase: Purchase) -> Story:
    """Say what a narrated spend bought. Its buyer pays, or gets back, any difference in price.

    Dice beyond a location's price are its traits.
    """
    thing, chart = story.all_of(Purchase.NARRATED)[index], CHART[purchase]
    buyer, cost = str(thing.buyer), chart.storyteller if thing.by_storyteller else chart.anyone_else
    paid = thing.paid or cost  # a game saved before this was kept has no figure
    traits = min(max(paid - cost, 0), MOST_LOCATION_TRAITS) if purchase is Purchase.LOCATION else 0
    if (cost := cost + traits) > (has := story.dice_of(buyer) + paid):
        raise Refusal(Reason.CANNOT_AFFORD, player=buyer, cost=cost, has=has)
    if purchase is Purchase.LOCATION_TRAIT:
        thing = replace(thing, location=_location_open_to_traits(story))
    new = len(story.all_of(purchase))
    story = lore.amend(earn(story, buyer, paid - cost), Purchase.NARRATED, index, countered=True)
    story = lore.amend(lore.add(story, purchase, thing), purchase, new, order=thing.order)
    for _ in range(traits):
        trait = Thing(buyer=buyer, scene=thing.scene, location=new)
        story = lore.add(story, Purchase.LOCATION_TRAIT, trait)
    still_open = (
        Spend(buyer, purchase, new, cost)
        if (s.purchase, s.index) == (Purchase.NARRATED, index)
        else s
        for s in story.open_spends
    )
    return replace(story, open_spends=tuple(still_open))


def bring_in(story: Story, player: Player, guest: Player, note: str = "") -> Story:
    """Bring a main character into the scene: one's own, or anyone's for the storyteller."""
    check_shop_is_open(story, Purchase.ENTRANCE)
    if player not in (guest, story.storyteller):
        raise Refusal(Reason.NOT_THE_STORYTELLER, player=guest)
    return buy(story, player, Purchase.ENTRANCE, note)


def check_shop_is_open(story: Story, purchase: Purchase) -> None:
    if story.phase.is_solo:
        raise Refusal(Reason.SOLO_SCENE)
    if story.phase is Phase.OVER:
        raise Refusal(Reason.STORY_IS_OVER)
    needed_beforehand = purchase in (Purchase.LOCATION, Purchase.LOCATION_TRAIT)
    if story.phase.is_setup or (story.storyteller is None and not needed_beforehand):
        raise Refusal(Reason.NO_SCENE)


def _buy(story: Story, player: Player, purchase: Purchase, thing: Thing, cost: int) -> Story:
    made = Spend(player, purchase, len(story.all_of(purchase)), cost)
    story = pay(lore.add(story, purchase, thing), player, cost)
    return replace(story, open_spends=(made,))


def _location_open_to_traits(story: Story) -> int:
    locations = story.all_of(Purchase.LOCATION)
    newest = locations[-1] if locations else Thing()
    if newest.buyer is None or newest.countered or newest.scene != story.scene:
        raise Refusal(Reason.NO_NEW_LOCATION)
    return len(locations) - 1
