from dataclasses import replace

import pytest

from rules.chance_encounters import challenges, counters, scenes, story_dice
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import HouseRules, Phase, Story
from rules.refusal import Refusal

PLAYERS = ABEL, BETH, CARL = "abel", "beth", "carl"
BOOK = HouseRules()


@pytest.fixture
def story():
    """Abel is telling, and everyone has nine story dice."""
    story = scenes.next_scene(scenes.skip_introductions(Story()), PLAYERS)
    return replace(story, story_dice=dict.fromkeys(PLAYERS, 9))


@pytest.fixture
def challenge(story):
    return challenges.set_trait_dice(story, 2, 2)


def dice(story):
    return [story.dice_of(player) for player in PLAYERS]


def reason(action, *arguments):
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return refusal.value.reason


def test_income_is_as_in_the_books_example():
    first = scenes.next_scene(scenes.skip_introductions(Story()), PLAYERS)
    assert (dice(first), dice(scenes.next_scene(first, PLAYERS))) == ([0, 1, 1], [1, 1, 2])


def test_introductions_pay_nothing_and_are_no_story_round():
    story = Story()
    for teller in PLAYERS:
        story = scenes.next_scene(story, PLAYERS)
        assert (story.phase, story.storyteller, story.round) == (Phase.INTRODUCTIONS, teller, 0)
    assert dice(story) == [0, 0, 0]
    assert reason(story_dice.spend, story, BETH, 1) is Reason.SOLO_SCENE


def test_the_absent_earn_nothing_keep_their_dice_and_are_skipped(story):
    story = scenes.next_scene(story, (ABEL, CARL))
    assert (story.storyteller, dice(story)) == (CARL, [10, 9, 9])


def test_a_scene_needs_two_players(story):
    assert reason(scenes.next_scene, story, (ABEL,)) is Reason.TOO_FEW_PLAYERS


@pytest.mark.parametrize(
    ("purchase", "storyteller", "anyone_else"),
    [
        (Purchase.NEW_CHARACTER, 0, 2),
        (Purchase.EXISTING_CHARACTER, 0, 1),
        (Purchase.ENTRANCE, 0, 2),
        (Purchase.FACT, 0, 1),
        (Purchase.SIDE_RELATIONSHIP, 0, 1),
        (Purchase.MIXED_RELATIONSHIP, 2, 2),
        (Purchase.MAIN_RELATIONSHIP, 3, 3),
        (Purchase.LOCATION, 3, 3),
    ],
)
def test_both_columns_of_the_chart(story, purchase, storyteller, anyone_else):
    story = story_dice.buy(story_dice.buy(story, ABEL, purchase), BETH, purchase)
    assert dice(story) == [9 - storyteller, 9 - anyone_else, 9]


def test_the_books_location_costs_carl_four_and_abel_one(story):
    story = story_dice.buy(story, CARL, Purchase.LOCATION)
    for player in (CARL, ABEL):
        story = story_dice.buy(story, player, Purchase.LOCATION_TRAIT)
    assert (dice(story), len(story.traits_of(0))) == ([8, 9, 5], 2)

    countered = counters.counter(counters.aim_at_location(story), BETH, BOOK)
    assert (dice(countered), countered.standing(Purchase.LOCATION)) == ([9, 5, 5], {})
    trait_alone = counters.counter(story, BETH, BOOK)
    assert (dice(trait_alone), len(trait_alone.traits_of(0))) == ([8, 8, 5], 1)


def test_a_location_takes_three_traits_and_only_in_its_own_scene(story):
    story = story_dice.buy(story, CARL, Purchase.LOCATION)
    later = scenes.next_scene(story, PLAYERS)
    assert reason(story_dice.buy, later, ABEL, Purchase.LOCATION_TRAIT) is Reason.NO_NEW_LOCATION
    for player in PLAYERS:
        story = story_dice.buy(story, player, Purchase.LOCATION_TRAIT)
    refused = reason(story_dice.buy, story, ABEL, Purchase.LOCATION_TRAIT)
    assert refused is Reason.TOO_MANY_LOCATION_TRAITS


def test_only_a_location_is_bought_between_scenes(story):
    between = scenes.end_scene(story)
    assert dice(story_dice.buy(between, BETH, Purchase.LOCATION)) == [9, 6, 9]
    assert reason(story_dice.buy, between, BETH, Purchase.FACT) is Reason.NO_SCENE


def test_a_counter_costs_the_same_and_both_lose_their_dice(story):
    story = counters.counter(story_dice.buy(story, CARL, Purchase.NEW_CHARACTER), BETH, BOOK)
    assert (dice(story), story.standing(Purchase.NEW_CHARACTER)) == ([9, 7, 7], {})
    assert reason(counters.counter, story, CARL, BOOK) is Reason.ALREADY_COUNTERED


def test_what_cannot_be_countered(story):
    free = story_dice.buy(story, ABEL, Purchase.FACT)
    paid = story_dice.buy(story, BETH, Purchase.NEW_CHARACTER)
    assert reason(counters.counter, free, BETH, BOOK) is Reason.FREE_ACTION
    assert reason(counters.counter, paid, BETH, BOOK) is Reason.OWN_SPEND
    assert reason(counters.counter, paid, CARL, BOOK, 1) is Reason.NO_ESCALATION
    moved_on = challenges.set_trait_dice(paid, 1, 1)
    assert reason(counters.counter, moved_on, CARL, BOOK) is Reason.NOTHING_TO_COUNTER


def test_a_story_die_is_paid_once_moves_freely_and_comes_back(challenge):
    story = challenges.back(challenges.back(challenge, BETH, 1, BOOK), BETH, 2, BOOK)
    assert (dice(story), challenges.pools(story.challenge, BOOK)) == ([9, 8, 9], (2, 3))
    assert reason(challenges.back, story, BETH, 2, BOOK) is Reason.ALREADY_SWAYED
    assert dice(challenges.withdraw(story, BETH)) == dice(challenges.drop(story)) == [9, 9, 9]


def test_countering_a_story_die_uses_up_the_counterers_own(challenge):
    story = counters.counter(challenges.back(challenge, BETH, 1, BOOK), CARL, BOOK)
    assert (dice(story), challenges.pools(story.challenge, BOOK)) == ([9, 8, 8], (2, 2))
    assert reason(challenges.back, story, CARL, 2, BOOK) is Reason.ALREADY_SWAYED
    assert dice(challenges.drop(story)) == [9, 8, 8]


def test_a_complete_tie_throws_the_full_pools_again_at_no_charge(challenge):
    story, throws = challenges.back(challenge, BETH, 1, BOOK), []
    story = challenges.back(story, CARL, 2, BOOK)

    def throw(side, count, ties):
        throws.append(count)
        return (1, 2, 3) if ties < 2 else (side,) * count

    story = challenges.roll(story, BOOK, throw)
    assert (throws, story.last_roll.verdict.winner, dice(story)) == ([3] * 6, 2, [9, 8, 8])


def test_a_side_has_sixty_dice_at_most(story):
    full = challenges.set_trait_dice(story, 60, 60)
    assert reason(challenges.set_trait_dice, story, 61, 1) is Reason.TOO_MANY_DICE
    assert reason(challenges.back, full, BETH, 1, BOOK) is Reason.TOO_MANY_DICE
