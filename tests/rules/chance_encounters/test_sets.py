import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.chance_encounters.sets import Set, Verdict, compare

throws = st.lists(st.integers(1, 6), max_size=60).map(tuple)


def test_the_books_example_cancels_the_fours_and_goes_to_the_fives():
    verdict = compare((1, 2, 4, 4, 4, 5, 5), (1, 2, 2, 4, 4, 4))
    assert verdict == Verdict(1, (Set(3, 4),), winning=Set(2, 5), losing=Set(2, 2))


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        pytest.param((1, 1), (6, 5, 4), id="most of a kind, and no straights"),
        pytest.param((6, 6, 1, 2), (5, 5, 4, 4), id="one set at a time"),
        pytest.param((2, 2, 2), (6, 6, 5, 5), id="size before face"),
        pytest.param((6,), (5, 4, 3), id="sums never matter"),
        pytest.param((5, 3), (5,), id="the other side runs out"),
        pytest.param((3, 3, 2, 2, 6, 4), (3, 3, 2, 2, 6, 1), id="sets cancel again and again"),
        pytest.param((1,), (), id="an empty side"),
    ],
)
def test_who_wins(winner, loser):
    assert compare(winner, loser).winner == 1
    assert compare(loser, winner).winner == 2


@given(throws, throws)
def test_swapping_sides_swaps_the_winner(first, second):
    ours, theirs = compare(first, second), compare(second, first)
    if sorted(first) == sorted(second):
        assert ours is theirs is None
    else:
        assert {ours.winner, theirs.winner} == {1, 2}
        assert (ours.winning, ours.losing) == (theirs.winning, theirs.losing)
