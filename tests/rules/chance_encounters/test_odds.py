from fractions import Fraction

import icepool
import pytest

from rules.chance_encounters.odds import first_side_wins


def best_sets_first(dice):
    """Worked out by icepool, with no help from our rules."""
    throws = icepool.d6.pool(dice).expand()
    return throws.map(
        lambda faces: tuple(sorted(((faces.count(f), f) for f in set(faces)), reverse=True)),
        star=False,
    )


@pytest.mark.parametrize(("first", "second"), [(1, 1), (2, 1), (3, 5), (4, 4), (7, 6), (2, 9)])
def test_odds_agree_with_icepool(first, second):
    ours, theirs = best_sets_first(first), best_sets_first(second)
    wins, loses = (ours > theirs).quantity(True), (ours < theirs).quantity(True)
    assert first_side_wins(first, second) == Fraction(wins, wins + loses)


@pytest.mark.parametrize(
    ("first", "second", "percent"),
    [(2, 1, 81.5), (3, 1, 93.1), (3, 2, 74.9), (4, 3, 70.4), (5, 4, 67.3), (7, 6, 63.7)],
)
def test_the_larger_pool_wins_this_often(first, second, percent):
    assert round(float(first_side_wins(first, second)) * 100, 1) == percent


def test_the_largest_pools_are_exact():
    chance = first_side_wins(60, 59)
    assert chance + first_side_wins(59, 60) == 1
    assert Fraction(1, 2) < chance < first_side_wins(60, 58)


def test_an_empty_side_has_no_chance():
    assert (first_side_wins(0, 1), first_side_wins(1, 0)) == (0, 1)
