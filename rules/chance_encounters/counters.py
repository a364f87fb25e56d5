"""Countering a spend, and the house rule that lets counters escalate."""

from dataclasses import replace

from rules.chance_encounters import lore
from rules.chance_encounters.challenges import has_sway, the_challenge, with_challenge
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Backing, HouseRules, Spend, Story
from rules.chance_encounters.story_dice import earn, pay
from rules.players import Player
from rules.refusal import Refusal


def counter(story: Story, player: Player, rules: HouseRules, dice: int | None = None) -> Story:
    """Pay against the last spend: enough to match it, unless a number of dice is given."""
    if not story.open_spends:
        raise Refusal(Reason.NOTHING_TO_COUNTER)
    spend = story.open_spends[-1]
    if spend.dice_for == 0:
        raise Refusal(Reason.FREE_ACTION)
    if not spend.stands:
        raise Refusal(Reason.ALREADY_COUNTERED)
    if spend.player == player:
        raise Refusal(Reason.OWN_SPEND)
    shortfall = spend.dice_for - spend.dice_against
    dice = shortfall if dice is None else dice
    if dice != shortfall and not rules.escalating_counters:
        raise Refusal(Reason.NO_ESCALATION)
    if spend.purchase is Purchase.BACKING and not spend.dice_against:
        story = _use_sway(story, player, rules)
    return _bid(story, player, dice, replace(spend, dice_against=spend.dice_against + dice))


def aim_at_location(story: Story) -> Story:
    """Make a new location, rather than its latest trait, the spend that a counter will meet."""
    if not story.open_spends or story.open_spends[0].purchase is not Purchase.LOCATION:
        raise Refusal(Reason.NOTHING_TO_COUNTER)
    return replace(story, open_spends=story.open_spends[:1])


def raise_bid(story: Story, player: Player, rules: HouseRules, dice: int | None = None) -> Story:
    """Add to a spend that is under attack: enough to make it stand, unless a number is given."""
    if not rules.escalating_counters:
        raise Refusal(Reason.NO_ESCALATION)
    if not story.open_spends or not (spend := story.open_spends[-1]).dice_against:
        raise Refusal(Reason.NOTHING_TO_RAISE)
    dice = max(1, spend.dice_against - spend.dice_for + 1) if dice is None else dice
    return _bid(story, player, dice, replace(spend, dice_for=spend.dice_for + dice))


def _use_sway(story: Story, player: Player, rules: HouseRules) -> Story:
    """Countering a die sways a challenge as much as adding one, and counts as that."""
    if not has_sway(story, player, rules):
        raise Refusal(Reason.ALREADY_SWAYED, player=player)
    challenge = the_challenge(story)
    backings = (*challenge.backings, Backing(player, None))
    return replace(story, challenge=replace(challenge, backings=backings))


def _bid(story: Story, player: Player, dice: int, spend: Spend) -> Story:
    if dice < 1:
        raise Refusal(Reason.NOTHING_SPENT)
    open_spends = (*story.open_spends[:-1], spend)
    story = pay(story, player, dice)
    if spend.purchase is Purchase.BACKING:
        challenge = the_challenge(story)
        backings = list(challenge.backings)
        backings[spend.index] = replace(backings[spend.index], countered=not spend.stands)
        story = with_challenge(story, replace(challenge, backings=tuple(backings)))
    else:
        story = lore.amend(story, spend.purchase, spend.index, countered=not spend.stands)
    if spend.purchase is Purchase.LOCATION and not spend.stands:
        story = _abandon_location(story, spend)
    return replace(story, open_spends=open_spends)


def _abandon_location(story: Story, spend: Spend) -> Story:
    """Only the founder was matched, so the others get back what they paid for its traits."""
    for index, trait in story.traits_of(spend.index).items():
        if trait.buyer and trait.buyer != spend.player:
            story = lore.amend(story, Purchase.LOCATION_TRAIT, index, countered=True)
            story = earn(story, trait.buyer, 1)
    return replace(story, location=None) if story.location == spend.index else story
