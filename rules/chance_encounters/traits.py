"""Building a challenge's sides one trait at a time."""

from dataclasses import replace

from rules.chance_encounters import lore
from rules.chance_encounters.challenges import the_challenge, with_challenge
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES, Side
from rules.chance_encounters.story import MASK, TRAITS, Challenge, Story, Trait
from rules.players import Player
from rules.refusal import Refusal


def start_walk(story: Story, location_traits: int, lead: Player | None) -> Story:
    """Start from no trait dice. Story dice already on a side stay there."""
    place = tuple(Trait(None, index) for index in range(location_traits))
    backings = story.challenge.backings if story.challenge else ()
    story = with_challenge(story, Challenge((0, 0), backings, walking=True, to_judge=place))
    return involve(story, lead) if lead else story


def involve(story: Story, player: Player) -> Story:
    challenge = the_challenge(story)
    if player in walked(challenge):
        raise Refusal(Reason.ALREADY_WALKED, player=player)
    theirs = (Trait(player, index) for index in range(MASK + 1))
    queue = (*challenge.to_judge, *theirs)
    return with_challenge(story, replace(challenge, walking=True, to_judge=queue))


def walked(challenge: Challenge) -> set[Player]:
    return {trait.owner for trait in (*challenge.judged, *challenge.to_judge) if trait.owner}


def allies_of_mask(challenge: Challenge, side: Side | None) -> set[int]:
    """If a mask is next and goes to this side: which of its owner's traits are there already."""
    return _allies(challenge, replace(challenge.to_judge[0], side=side))


def masks_in_doubt(story: Story) -> dict[Player, Trait]:
    """Masks that have a die in this walk, and may yet turn out to share their trait's."""
    if not (challenge := story.challenge) or not challenge.walking:
        return {}
    return {
        trait.owner: trait
        for trait in challenge.judged
        if trait.owner
        and story.character_of(trait.owner).masked_trait is None
        and 0 < len(_allies(challenge, trait)) < TRAITS
    }


def learn_mask(story: Story, player: Player, index: int) -> Story:
    """Say which trait a mask covers. If that shows a die to be shared, it is taken back."""
    mask, story = masks_in_doubt(story).get(player), lore.mask(story, player, index)
    if not mask or index not in _allies(challenge := the_challenge(story), mask):
        return story
    first, second = (dice or 0 for dice in challenge.trait_dice)
    dice = first - (mask.side == 1), second - (mask.side == 2)
    return with_challenge(story, replace(challenge, trait_dice=dice))


def judge(story: Story, side: Side | None, trait: Trait | None = None) -> Story:
    """Send a trait's die to a side, or to neither: the next, or any other, even a judged one."""
    was = the_challenge(story)
    trait = replace(trait or was.to_judge[0], side=None)
    others = (each for each in was.judged if replace(each, side=None) != trait)
    waiting = tuple(each for each in was.to_judge if each != trait)
    now = replace(was, to_judge=waiting, judged=(*others, replace(trait, side=side)))
    first, second = (
        max(0, (dice or 0) + _dice_for(story, now, each) - _dice_for(story, was, each))
        for each, dice in zip(SIDES, was.trait_dice, strict=True)
    )
    return with_challenge(story, replace(now, trait_dice=(first, second)))


def end_walk(story: Story) -> Story:
    return with_challenge(story, replace(the_challenge(story), walking=False, to_judge=()))


def _dice_for(story: Story, challenge: Challenge, side: Side) -> int:
    def shares_a_die(trait: Trait) -> bool:
        """A mask and the trait under it give one die between them when they pull the same way."""
        allies = _allies(challenge, trait)
        masked = story.character_of(trait.owner).masked_trait if trait.owner else None
        return masked in allies or len(allies) == TRAITS

    return sum(trait.side == side and not shares_a_die(trait) for trait in challenge.judged)


def _allies(challenge: Challenge, mask: Trait) -> set[int]:
    if mask.side is None or mask.index != MASK:
        return set()
    alike = (t for t in challenge.judged if (t.owner, t.side) == (mask.owner, mask.side))
    return {trait.index for trait in alike} - {MASK}
