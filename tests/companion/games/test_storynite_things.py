"""Items that heal and defend, statuses that last rounds, and skills that take a turn."""

import pytest

from companion.command import command
from companion.events import Heard


@pytest.fixture
def table(sit):
    table = sit("storynite", "Abel,Beth")
    table("Abel is untrained in the rest", "Beth is untrained in the rest")
    return table


@pytest.fixture
def fight(table):
    table("add two wolves with fifty health", "start combat")
    table("the turn order is Abel, Beth and the wolves", "real dice")
    return table


def whose_turn(table):
    return table.status["fight"]["turn"]


def test_one_potion_of_several_is_drunk_and_undo_puts_it_back(table):
    table("give Abel two potions that heal three", "Abel takes five damage", "Abel uses the potion")
    assert table.each("health") == [8, 10]
    assert table("what is Abel carrying") == "Abel has a potion."
    table("undo")
    assert table.each("health") == [5, 10]
    assert table("what is Abel carrying") == "Abel has two potions."


def test_an_item_that_does_not_heal_is_not_lost_by_using_it_on_somebody(table):
    table("Abel finds a rope", "Abel uses the rope on Beth")
    assert table("who has the rope") == "Abel has a rope."


def test_a_shield_defends_whoever_has_it(fight):
    fight("give Abel a shield that adds two defense", "Abel gives the shield to Beth")
    fight("wolf one attacks both of them", "six six", "one", "six six", "one")
    assert fight.each("health") == [7, 9]


def test_a_status_holds_through_its_last_turn_and_no_longer(fight):
    fight("Abel has plus three to all rolls for one round")
    assert "no longer boosted" in fight("Abel attacks wolf one", "two", "one one")
    assert fight.status["last_roll"]["total"] == 5
    fight("wolf one attacks Abel", "one one", "two")
    assert fight.status["last_roll"]["total"] == 2


def test_rounds_are_counted_by_the_owners_turns_across_a_restart(fight):
    fight("Beth is stunned for two rounds", *["next turn"] * 4)
    fight.restart()
    assert "no longer" not in fight("next turn")
    assert "Beth is no longer stunned" in fight("next turn")


@pytest.mark.parametrize(
    ("roll", "then"),
    [
        ("Abel rolls athletics", "Beth"),
        ("Abel rolls athletics as a free action", "Abel"),
        ("Beth rolls athletics", "Abel"),
    ],
)
def test_a_skill_takes_only_the_rollers_own_turn(fight, roll, then):
    fight(roll, "three")
    assert whose_turn(fight) == then


def test_a_heal_roll_and_its_healing_are_one_turn(fight):
    fight("Beth takes four damage", "Abel rolls heal", "six", "Abel heals Beth three")
    assert whose_turn(fight) == "Beth"
    fight(*["next turn"] * 3)
    assert whose_turn(fight) == "Abel"


def test_both_of_three_is_refused(fight):
    before = fight("add a bear") and fight.game
    assert fight("Abel attacks both of them").startswith("There are three.")
    assert fight.game == before


GUIDE = """
game = "storynite"
notes = "The mayor did it."
player = ["Abel", "Beth"]

[[enemy]]
name = "the wolf"
count = 3

[[enemy]]
name = "the warlock"

[[dilemma]]
title = "The wood"
notes = "They fear fire."
enemies = ["the wolf", { name = "the warlock", count = 2 }]
"""


@pytest.fixture
def guided(sit, tmp_path):
    (path := tmp_path / "guide.toml").write_text(GUIDE)
    return sit("storynite", "Abel,Beth", table_file=path)


def test_a_guide_counts_its_enemies(guided):
    said = guided("next dilemma", "bring in the enemies")
    assert said.startswith("Three wolves and two warlocks appear.")


def test_a_guides_notes_are_for_the_game_masters_button_alone(guided):
    assert guided("/hold 3 read the guide's notes") == "The mayor did it."
    assert "fire" not in guided("next dilemma")
    assert guided("/hold 3 read the guide's notes") == "They fear fire."
    for line in ("repeat that", "read the guide's notes", "/hold 1 read the guide's notes"):
        assert "fire" not in guided(line)


@pytest.mark.parametrize("chance", [None, 0.5], ids=["an exact phrase", "a natural wording"])
def test_a_doubt_does_not_name_a_hidden_enemy(guided, chance):
    guided("next dilemma")
    meant = command("guide_enemy", name="the warlock")
    unsure = Heard("bring in the warlock", meant, sure=False, addressed=True, chance=chance)
    guided.daemon.dispatcher.heard(unsure)
    asked = guided.said()
    assert asked.startswith("Did you")
    assert "warlock" not in asked.lower()
    assert guided("yes").startswith("The warlock appears.")
