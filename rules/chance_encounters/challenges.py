"""A challenge, from its trait dice and backers to its roll."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES, Side, Verdict, compare
from rules.chance_encounters.story import Backing, Challenge, HouseRules, Phase, Roll, Spend, Story
from rules.chance_encounters.story_dice import earn, pay
from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal

MOST_DICE = 60

Thrower = Callable[[Side, int, int], Faces]  # given the side, its dice, and the ties so far


def the_challenge(story: Story) -> Challenge:
    if story.challenge is None:
        raise Refusal(Reason.NO_CHALLENGE)
    return story.challenge


def stacked(challenge: Challenge, side: Side) -> int:
    """A side's trait dice and story dice."""
    backers = sum(b.side == side and not b.countered for b in challenge.backings)
    return (challenge.trait_dice[side - 1] or 0) + backers


def pools(challenge: Challenge, rules: HouseRules) -> tuple[int, int]:
    first, second = (stacked(challenge, side) for side in SIDES)
    free = int(rules.free_die and not (first and second))
    return min(first + free, MOST_DICE), min(second + free, MOST_DICE)


def with_challenge(story: Story, challenge: Challenge) -> Story:
    """Any change to a challenge is an action, and so too late for a counter to what came before."""
    if max(stacked(challenge, side) for side in SIDES) > MOST_DICE:
        raise Refusal(Reason.TOO_MANY_DICE, most=MOST_DICE)
    return replace(story, challenge=challenge, open_spends=())


def set_trait_dice(story: Story, first: int | None, second: int | None) -> Story:
    """Open a challenge if none is. A side given as None keeps the dice it has."""
    challenge = story.challenge or Challenge()
    was = challenge.trait_dice
    dice = (was[0] if first is None else first, was[1] if second is None else second)
    return with_challenge(story, replace(challenge, trait_dice=dice, walking=False, to_judge=()))


def named(stakes: tuple[str, str], side: Side, note: str) -> tuple[str, str]:
    return (note, stakes[1]) if side == 1 else (stakes[0], note)


def could_back(story: Story, player: Player, rules: HouseRules) -> bool:
    return story.dice_of(player) > 0 and not _no_backing(story) and has_sway(story, player, rules)


def has_sway(story: Story, player: Player, rules: HouseRules) -> bool:
    used = sum(backing.player == player for backing in the_challenge(story).backings)
    return used < (2 if rules.two_story_dice else 1)


def back(story: Story, player: Player, side: Side, rules: HouseRules) -> Story:
    """Put a story die on a side, or move it there for free if it is on the other."""
    challenge = the_challenge(story)
    if reason := _no_backing(story):
        raise Refusal(reason)
    own = _dice_in_play(challenge, player)
    if own and own[0].side != side:
        moved = tuple(replace(b, side=side) if b in own else b for b in challenge.backings)
        # Changing sides is no way to dodge a counter.
        still_open = tuple(
            s for s in story.open_spends if (s.player, s.purchase) == (player, Purchase.BACKING)
        )
        story = with_challenge(story, replace(challenge, backings=moved))
        return replace(story, open_spends=still_open)
    if not has_sway(story, player, rules):
        raise Refusal(Reason.ALREADY_SWAYED, player=player)
    backings = (*challenge.backings, Backing(player, side))
    story = with_challenge(pay(story, player, 1), replace(challenge, backings=backings))
    return replace(story, open_spends=(Spend(player, Purchase.BACKING, len(backings) - 1, 1),))


def withdraw(story: Story, player: Player) -> Story:
    challenge = the_challenge(story)
    if not (own := _dice_in_play(challenge, player)):
        raise Refusal(Reason.NOT_BACKING, player=player)
    others = tuple(backing for backing in challenge.backings if backing not in own)
    return with_challenge(earn(story, player, len(own)), replace(challenge, backings=others))


def drop(story: Story) -> Story:
    """Close the challenge unrolled. Dice still on a side go back to their owners."""
    for backing in the_challenge(story).backings:
        if backing.side and not backing.countered:
            story = earn(story, backing.player, 1)
    return replace(story, challenge=None, open_spends=(), stakes=("", ""))


def roll(story: Story, rules: HouseRules, throw: Thrower) -> Story:
    first, second = pools(the_challenge(story), rules)
    if not (first or second):
        raise Refusal(Reason.NO_DICE)
    for ties in count():
        sides = throw(1, first, ties), throw(2, second, ties)
        if verdict := compare(*sides):
            break
    assert verdict
    return _rolled(story, Roll(sides, verdict, ties))


def walk_over(story: Story, winner: Side) -> Story:
    """Settle a challenge whose other side is empty, without a throw that cannot matter."""
    return _rolled(story, Roll(((), ()), Verdict(winner)))


def reopen(story: Story, last: Roll) -> Story:
    """Put the last roll's dice back on the table, with no new charge."""
    backed = Challenge(backings=last.backings)
    first, second = (len(last.sides[side - 1]) - stacked(backed, side) for side in SIDES)
    story = with_challenge(story, replace(backed, trait_dice=(first, second)))
    rolls, in_scene = max(story.rolls - 1, 0), story.rolls_this_scene - 1
    return replace(story, stakes=last.stakes, rolls=rolls, rolls_this_scene=in_scene)


def _rolled(story: Story, result: Roll) -> Story:
    result = replace(result, stakes=story.stakes, backings=the_challenge(story).backings)
    story = replace(story, rolls=story.rolls + 1, rolls_this_scene=story.rolls_this_scene + 1)
    return replace(story, challenge=None, open_spends=(), last_roll=result, stakes=("", ""))


def _no_backing(story: Story) -> Reason | None:
    """A table that only rolls, and so is still setting up, may keep story dice all the same."""
    if story.phase.is_solo:
        return Reason.SOLO_SCENE
    if story.phase is Phase.OVER:
        return Reason.STORY_IS_OVER
    return Reason.NO_SCENE if story.phase is Phase.STORY and not story.storyteller else None


def _dice_in_play(challenge: Challenge, player: Player) -> list[Backing]:
    return [b for b in challenge.backings if b.player == player and b.side and not b.countered]
