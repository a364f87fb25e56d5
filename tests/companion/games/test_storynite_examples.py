"""The rulebook's worked examples, with its own numbers."""

import pytest


@pytest.fixture
def table(sit):
    table = sit("storynite")
    table("real dice")
    return table


def total(table):
    return table.status["last_roll"]["total"]


def test_sherlock_is_bad_at_charming_the_baroness(sit):
    table = sit("quick-start")
    table("real dice", "roll bad", "/dice 6 3")
    assert table.status["last_roll"] == {"dice": [6, 3], "total": 5, "result": "failure"}


def test_a_rank_two_hacker_adds_four_or_half_of_it(table):
    table("Abel has the talent hacker, rank two", "Abel rolls electronics", "proficient", "3 4")
    table("talent hacker")
    assert total(table) == 7 + 4
    table("half talent")
    assert total(table) == 7 + 2


def test_a_new_character_is_a_rogue_and_the_builds_are_the_books(table):
    table("Abel is a warrior", "Carl is a wizard")
    cards = [table.each(key) for key in ("health", "defense", "damage")]
    assert list(zip(*cards, strict=True)) == [(12, 2, 3), (10, 1, 4), (8, 0, 6)]


def test_robin_hood_spends_courage_before_he_shoots(table):
    table("give Abel courage", "Abel is a master in combat", "Abel tries combat")
    assert "go beyond" in table("Abel spends courage")
    table("roll challenge", "/dice 6 5 1 1")
    assert (table.each("courage")[0], total(table)) == (0, 11)


def test_sherlock_falls_one_short_of_persuading_moriarty(table):
    table("Abel is a master in persuasion", "Abel has the talent city planning, rank two")
    totals = []
    for line in ("Abel rolls persuasion", "/dice 2 5 1 4", "excellent", "talent city planning"):
        table(line)
        totals.append(table.status["last_roll"] and total(table))
    assert totals == [None, 9, 11, 15]
    assert table("that was impossible") == "Abel's persuade: fifteen, a failure."


def test_watson_supports_before_holmes_solves(table):
    table("new dilemma", "the support skills are history, intuition, navigate and science")
    table("the solving skills are combat, persuade and subterfuge", "difficulty medium")
    assert "doesn't apply" in table("Beth rolls athletics")  # which the book's lists leave out
    assert "solved" not in table("Beth rolls history", "proficient", "6 6")
    assert "The dilemma is solved." in table("Abel rolls persuade", "proficient", "4 3")


def test_three_explorers_cross_the_bridge(table):
    table("Abel is an expert in nature", "Beth is proficient in intuition")
    table("Beth has the talent tracking", "Carl is a master in craft", "give Carl a rope")
    table("new dilemma", "the support skills are craft, history, intuition, nature and science")
    table("the solving skills are athletics and craft", "the turn order is Abel, Beth and Carl")

    table("Abel rolls nature", "/dice 1 4 5", "average")
    assert total(table) == 9
    table("plus two to craft for this dilemma")

    table("Beth rolls intuition", "/dice 4 3")
    assert total(table) == 7
    table("talent tracking")
    assert total(table) == 9

    assert table("Carl rolls craft") == "To support, or to solve?"
    table("solve", "/dice 1 2 5 6")
    assert total(table) == 13
    assert "no bonus of its own" in table("Carl uses the rope")
    table("excellent")
    assert total(table) == 15
    assert table("pass").endswith("The dilemma is solved. Hold to say what happened.")


def test_a_master_of_combat_rolls_ten_and_brawling_adds_four(table):
    table("Abel is a master in combat", "Abel has the talent brawling, rank two")
    table("Beth steps out", "Carl steps out", "new enemy", "start combat", "attack")
    table("/dice 4 3 1 6", "/dice 6 5")
    assert (total(table), table.each("health")[0]) == (10, 10 - (4 - 1))
    table("talent brawling")
    assert (total(table), table.each("health")[0]) == (14, 10)
    assert table.status["enemies"] == [{"name": "enemy one", "health": 10 - (4 - 1)}]
