"""Whose roll a bonus goes to, and what is said when it goes to none."""

import pytest


@pytest.fixture
def table(sit):
    table = sit("storynite")
    for name in ("Abel", "Beth", "Carl"):
        table(f"{name} is proficient in craft and combat", f"{name} is untrained in the rest")
    table("real dice", "Beth has the talent strong", "give Beth a rope, plus two")
    return table


def total_of(table, name):
    table(f"{name} rolls craft", "/dice 3 4")
    return table.status["last_roll"]["total"]


def fight(table):
    table("new enemy, master", "start combat", "/dice 6 6", "/dice 4 4", "/dice 2 2")


@pytest.mark.parametrize("earlier", [[], ["Carl rolls craft", "/dice 1 2"]])
@pytest.mark.parametrize(
    "claim",
    [
        "Beth uses the talent strong",
        "/hold 2 talent strong",
        "Beth uses the rope",
        "Carl helps Beth",
        "plus two for Beth",
    ],
)
def test_a_bonus_waits_for_its_owner_and_is_used_once(table, earlier, claim):
    table(*earlier, claim)
    assert [total_of(table, name) for name in ("Abel", "Beth", "Beth")] == [7, 9, 7]


def test_a_bonus_waits_for_its_owner_in_a_fight_too(table):
    fight(table)
    table("Beth uses the rope", "attack Abel and Beth")
    assert "A tie at seven" in table("/dice 4 3 1 1", "/dice 4 3")
    assert "nine to seven" in table("/dice 4 3 1 1", "/dice 4 3")


@pytest.mark.parametrize(
    "lines",
    [
        ["Beth uses the rope", "end scenario"],
        ["enemy plus two", "safe harbor"],
        ["Beth tries craft", "plus two", "Abel tries craft"],
        ["Beth tries craft", "plus two", "new dilemma"],
        ["Beth tries craft", "plus two", "everybody roll craft"],
        ["new dilemma", "Beth tries craft", "plus two", "try again"],
        ["new dilemma", "Beth tries craft", "plus two", "the dilemma is solved"],
    ],
)
def test_a_bonus_that_lapses_is_named(table, lines):
    assert "The unused bonus lapses: plus two" in table(*lines)


def test_a_difficulty_said_with_the_roll_outranks_the_dilemmas(table):
    table("new dilemma, hard", "Beth rolled a three and a four on craft, difficulty seven")
    assert table.status["last_roll"]["passed"]


def test_a_group_check_shares_the_next_rolls_bonus_and_takes_no_turn(table):
    table("new dilemma", "next roll plus one", "Beth uses the rope", "everybody roll craft")
    assert (
        table(*["/dice 3 4"] * 3)
        == "Craft: Abel eight, Beth ten with plus two for rope, Carl eight."
    )
    assert table("who is next") == "Abel, Beth or Carl."


def test_amending_an_earlier_exchange_works_out_the_later_ones_again(table):
    fight(table)
    table("set enemy one to four health", "attack Abel and Beth")
    assert table(*["/dice 1 1 1 1", "/dice 6 6"] * 2).endswith(
        "The fight is won. Hold to say what happened."
    )
    table("plus ten against Abel")
    assert (table.status["enemies"][0]["health"], table.each("health")) == (1, [10, 10, 10])
    assert table.status["fight"]["turn"] == "Abel"


def test_courage_finds_its_owners_exchange_among_several(table):
    fight(table)
    table("give Abel courage", "attack Abel and Beth", *["/dice 4 4 1 1", "/dice 1 2"] * 2)
    table("Abel spends courage", "/dice 4 4")
    assert table.each("health") == [10, 7, 10]


@pytest.mark.parametrize("answer", ["/tap 4", "/tap 4 2"])
def test_an_attack_goes_on_past_a_fallen_target_whatever_becomes_of_them(table, answer):
    fight(table)
    table("Abel takes ten damage", "attack Abel and Beth", answer, "/dice 4 4 1 1", "/dice 1 2")
    assert table.each("health")[1] == 7


def test_a_rescue_takes_the_rescuers_turn_and_a_new_order_takes_nobodys(table):
    fight(table)
    table("Abel takes ten damage", "Beth goes next", "the turn order is Abel, Beth and enemy one")
    assert table.status["fight"]["turn"] == "Beth"
    table("Beth saves Abel")
    assert table.status["fight"]["turn"] == "enemy one"


def test_a_fighter_whose_magic_is_known_is_still_asked_for_combat(sit):
    table = sit("storynite", "Abel")
    assert "level in combat?" in table("Abel is an expert in magic", "new enemy", "start combat")
