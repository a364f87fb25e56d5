import pytest

from rules.storynite.characters import Level
from rules.storynite.checks import (
    Band,
    Bonus,
    Difficulty,
    HouseRules,
    Roll,
    Source,
    Use,
    band_of,
    passes,
    stack,
    talent,
)


def check(dice, difficulty=None, bonus=0, rules=None, **details):
    bonuses = (Bonus(Source.GAME_MASTER, bonus),)
    difficulty = difficulty and Difficulty.of(difficulty)
    level = list(Level)[len(dice) - 1]
    roll = Roll("", level, dice, bonuses=bonuses, difficulty=difficulty, **details)
    return passes(roll, rules or HouseRules())


def test_the_bands_begin_where_the_chart_says():
    bands = [band_of(total) for total in (2, 3, 6, 7, 10, 11, 15, 16)]
    assert bands == [None, "easy", "easy", "medium", "medium", "hard", "hard", "impossible"]


def test_meeting_a_bands_floor_or_an_exact_number_passes():
    assert [check((4, 3), wanted) for wanted in (Band.MEDIUM, 7, 8)] == [True, True, False]


def test_with_judged_bands_a_total_inside_the_band_is_the_game_masters_call():
    judged = HouseRules(judged_bands=True)
    verdicts = [check((4, 3), Band.MEDIUM, bonus, judged) for bonus in (-1, 0, 3, 4)]
    assert verdicts == [False, None, None, True]


def test_snake_eyes_go_by_the_kept_dice_and_outrank_any_bonus():
    assert check((1, 1, 1), Band.EASY, bonus=20) is False
    assert check((1, 1, 2), Band.EASY) is True


def test_one_die_is_only_ever_a_number():
    assert (check((1,), Band.EASY, bonus=2), check((6,), Band.MEDIUM)) == (True, False)


def test_a_twelve_passes_up_to_hard_and_a_second_passes_the_impossible():
    assert check((6, 6), 15, bonus=-4) is True
    assert check((6, 6), Band.IMPOSSIBLE) is False
    assert check((6, 6), Band.IMPOSSIBLE, second_dice=(6, 5)) is False
    assert check((6, 6), Band.IMPOSSIBLE, second_dice=(6, 6)) is True


@pytest.mark.parametrize("use", [Use.SUPPORT, Use.COMBAT])
def test_support_and_combat_have_only_totals(use):
    assert check((1, 1), Band.EASY, use=use) is check((6, 6), Band.EASY, use=use) is None


def test_talents_give_two_four_and_six_or_half_of_that():
    assert [talent(rank).amount for rank in (1, 2, 3)] == [2, 4, 6]
    assert [talent(rank, half=True).amount for rank in (1, 2, 3)] == [1, 2, 3]


def test_different_sources_stack_and_the_same_one_does_not():
    rope, map_ = Bonus(Source.BOON, 2, "rope"), Bonus(Source.BOON, 2, "map")
    bonuses = ()
    for bonus in (talent(3, "wise"), rope, map_, rope, talent(2, "strong", half=True)):
        bonuses = stack(bonuses, bonus)
    assert sorted(bonus.name for bonus in bonuses) == ["map", "rope", "strong"]
