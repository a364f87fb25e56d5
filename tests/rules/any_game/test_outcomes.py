"""The odds of the games that come as files, beside icepool's and their rules written out again."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6, d10

from companion.games.open_table.game import FILES
from companion.games.open_table.game_file import GameFile
from companion.phrases.dice import expression_of
from companion.userfile import load
from rules.any_game.outcomes import chances
from rules.dice.expressions import Dice
from rules.refusal import Refusal


def rule_of(game):
    return load(FILES / f"{game}.toml", GameFile).roll[0].roll()


def as_chances(die):
    return {said: Fraction(ways, die.denominator()) for said, ways in die.items() if ways}


@pytest.mark.parametrize(("skill", "opposition"), [(0, 0), (2, 3), (4, 1), (1, 8)])
def test_fate(skill, opposition):
    def outcome(total):
        shifts = total + skill - opposition
        names = {0: "A tie", 1: "Success", 2: "Success"}
        return names.get(shifts, "Failure" if shifts < 0 else "Success with style")

    found = chances(rule_of("fate"), expression_of(f"4dF+{skill}>={opposition}"), None)
    assert found == as_chances((4 @ icepool.Die([-1, 0, 1])).map(outcome))


@pytest.mark.parametrize("dice", range(6))
def test_blades(dice):
    def outcome(faces):
        face = max(faces) if dice else min(faces)
        if dice and faces.count(6) > 1:
            return "A critical"
        return (
            "A full success" if face == 6 else "A partial success" if face > 3 else "A bad outcome"
        )

    pool = {0: "2d6kl1", 1: "1d6"}.get(dice, f"{dice}d6kh1")
    found = chances(rule_of("blades"), expression_of(pool), None)
    assert found == as_chances(d6.pool(dice or 2).expand().map(outcome, star=False))


@pytest.mark.parametrize("stat", [0, 2, 7])
def test_ironsworn(stat):
    def outcome(action, first, second):
        score = min(action + stat, 10)
        return ("A miss", "A weak hit", "A strong hit")[(score > first) + (score > second)]

    found = chances(rule_of("ironsworn"), expression_of(f"d6+{stat}"), Dice(2, 10))
    assert found == as_chances(icepool.map(outcome, d6, d10, d10))


def test_an_outcome_by_margin_waits_for_a_target():
    assert chances(rule_of("fate"), expression_of("4dF"), None) == {}


def test_too_many_throws_to_go_through_are_refused():
    with pytest.raises(Refusal):
        chances(rule_of("blades"), expression_of("30d6kh1"), None)


@pytest.mark.parametrize(("dice", "against"), [("d400*400+d400", None), ("d1000", Dice(9, 10))])
def test_too_many_scores_to_judge_are_refused(dice, against):
    with pytest.raises(Refusal):
        chances(rule_of("ironsworn"), expression_of(dice), against)
