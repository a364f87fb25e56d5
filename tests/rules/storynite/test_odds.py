from collections import Counter
from itertools import product

import icepool
import pytest

from rules.storynite import harbors, odds, quick_start
from rules.storynite.characters import Level
from rules.storynite.checks import Difficulty


def best_two(level):
    return icepool.d6.highest(level.dice, min(2, level.dice))


@pytest.mark.parametrize("level", Level)
def test_the_odds_of_a_check_agree_with_icepool(level):
    dice, has_extremes = best_two(level), level is not Level.UNTRAINED

    def outcome(kept, bonus, target):
        if has_extremes and kept == 2:
            return False
        if has_extremes and kept == 12 and kept + bonus < target:
            return True if target < 16 else dice == 12
        return kept + bonus >= target

    for bonus, target in product(range(-4, 9, 2), (3, 7, 9, 11, 15, 16, 20)):
        expected = icepool.map(outcome, dice, bonus, target).probability(True)
        assert odds.of_passing(level, bonus, Difficulty.of(target)) == expected


@pytest.mark.parametrize(("ours", "theirs"), list(product(Level, repeat=2)))
def test_the_odds_of_an_exchange_agree_with_icepool(ours, theirs):
    for lead in (-2, 0, 4):
        expected = (best_two(ours) + lead > best_two(theirs)).probability(True)
        assert odds.of_winning(ours, theirs, lead) == expected


@pytest.mark.parametrize(
    ("aptitude", "ways"),
    [("good", [1, 29, 5, 0, 1]), ("plain", [1, 9, 16, 9, 1]), ("bad", [1, 0, 5, 29, 1])],
)
def test_the_quick_starts_results_from_triumph_to_disaster(aptitude, ways):
    chances = quick_start.odds(quick_start.Aptitude(aptitude))
    assert [chance * 36 for chance in chances.values()] == ways


@pytest.mark.parametrize("entries", [2, 5, 7, 36])
def test_every_encounter_is_equally_likely(entries):
    def drawn(faces):
        throws = iter([faces])
        try:
            return harbors.draw(entries, lambda dice: next(throws)[:dice])
        except StopIteration:
            return None  # it would be thrown again

    ways = Counter(map(drawn, product(range(1, 7), repeat=2)))
    assert len({ways[index] for index in range(entries)}) == 1
    assert ways[0] > 0
