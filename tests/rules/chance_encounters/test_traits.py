import pytest

from rules.chance_encounters import lore, traits
from rules.chance_encounters.story import Story


def walked(sides, location_traits=0):
    """Abel's mask covers his first trait."""
    story = traits.start_walk(lore.mask(Story(), "abel", 0), location_traits, "abel")
    for side in sides:
        story = traits.judge(story, side)
    assert story.challenge.to_judge == ()
    return story.challenge.trait_dice


def test_the_books_lake_and_listener_against_its_follower():
    assert walked([1, None, 1, 2, None, None], location_traits=1) == (2, 1)


@pytest.mark.parametrize(
    ("masked", "mask", "dice"), [(1, 1, (1, 0)), (1, 2, (1, 1)), (None, 2, (0, 1))]
)
def test_a_mask_and_its_trait_share_a_die_only_on_the_same_side(masked, mask, dice):
    assert walked([masked, None, None, None, mask]) == dice


def test_a_character_gives_five_dice_but_only_four_to_a_side():
    assert (walked([1, 1, 1, 1, 1]), walked([1, 1, 1, 1, 2])) == ((4, 0), (4, 1))
