"""What the story and the small questions tell, and what they keep back."""

import pytest

GAME_MASTER = "/hold 3"


@pytest.fixture
def table(sit):
    """Abel goes first in a fight, and Beth last."""
    table = sit("storynite", "Abel,Beth")
    table("Abel is a master in combat", "Beth is untrained in the rest")
    return table


@pytest.fixture
def door(table):
    table("play the sample scenario", "dilemma two")
    return table


def story(table):
    return [moment.text for moment in table.journal.moments()]


def attacker(table):
    return table.journal.state.exchange.attacker


@pytest.mark.parametrize(
    ("said", "seat"),
    [("I attack", 1), ("attack the goblin", 1), ("attack", 0), ("roll challenge", 0)],
)
def test_a_held_attack_is_the_holders_unless_it_only_moves_the_fight_on(table, said, seat):
    table("add a goblin", "start combat", f"/hold 2 {said}")
    assert attacker(table) == table.journal.table.present[seat]


def test_a_player_can_make_the_enemys_attack_with_their_own_button(table):
    table("add a goblin", "start combat", "next turn", "/hold 2 attack Abel")
    assert attacker(table) == "enemy-1"


def test_an_attack_starts_the_fight_and_waits_for_its_initiative(table):
    assert "waits for its turn" in table("add a goblin", "Beth attacks the goblin")
    assert not table.status["last_roll"]
    table("undo", "Abel attacks the goblin")
    assert table.status["last_roll"]["by"] == "Abel"


def test_numbers_after_an_enemy_are_its_own(table):
    table("add a troll", "add two wolves", "they have four health and two damage")
    cards = [table.journal.state.card(enemy) for enemy in table.journal.state.enemies]
    assert [(c.full_health, c.damage) for c in cards] == [(10, 4), (4, 2), (4, 2)]


def test_typed_words_inside_a_phrase_stay_out_of_the_journal(table):
    assert "The Owl Bugbear" in table("add an Owl Bugbear with six health")
    assert "Abel plays Borin the Bold." in table("Abel plays Borin the Bold, a warrior")
    saved = repr(list(table.journal.entries)).lower()
    assert "bugbear" not in saved
    assert "borin" not in saved


def test_a_hobby_is_not_taken_for_a_name(table):
    table("Abel plays darts")
    assert not any(card.name for card in table.journal.state.cards.values())


@pytest.mark.parametrize("said", ["finds a silver dagger", "found a gold watch"])
def test_a_thing_made_of_metal_is_not_money(table, said):
    assert said.split(maxsplit=2)[-1] in table(f"Abel {said}")


def test_a_group_check_that_is_dropped_is_named(table):
    table("real dice", "everybody roll combat")
    assert "The group's combat roll is dropped." in table("Beth rolls nature")


def test_a_mistaken_enemy_leaves_no_trace(table):
    table("add a dragon", "remove the dragon", "add a troll", "add a wolf", "start combat")
    table("remove the wolf")
    assert story(table) == ["The troll appeared.", "A fight", "The party fought the troll."]
    assert "The fight is off." in table("remove the troll")
    assert story(table) == []


def test_an_enemy_who_has_fought_stays_in_the_story(table):
    table("add a troll", "Abel attacks the troll", "remove the troll")
    assert {"The troll appeared.", "The troll left the fight."} <= set(story(table))


@pytest.mark.parametrize(
    ("said", "told"), [("surrenders", "surrendered"), ("flees", "fled"), ("is dead", "fell")]
)
def test_the_story_tells_how_an_enemy_went(table, said, told):
    table("add a troll", "start combat", f"the troll {said}")
    assert story(table)[-2:] == [f"The troll {told}.", "The party won the fight."]


def test_a_check_and_a_dilemma_that_nobody_judged_still_have_outcomes(table):
    table("new dilemma called the flood", "Abel got a nine on combat", "new dilemma", "safe harbor")
    assert story(table)[1:5] == [
        "Abel tried combat, with nine, reaching Medium.",
        "The party moved on.",
        "Dilemma two",
        "The party moved on, and left the dilemma unsolved.",
    ]


def test_winning_the_guides_fight_solves_its_dilemma_until_the_blow_is_amended(door):
    door("real dice", "start combat", "/dice 1 1", "/dice 2 2", "the lookout flees")
    door("set the smuggler to one health", "Abel attacks")
    assert "keeper tied up" in door("/dice 6 5 1 1", "/dice 4 4 1")
    assert "The dilemma is open again." in door("minus five")
    assert door.status["dilemma"]


def test_another_fight_or_one_broken_off_solves_nothing(door):
    door("add a rat", "start combat", "the rat is dead")
    door("bring in the enemies", "start combat", "end combat")
    assert door.status["dilemma"]


def test_the_guides_secrets_are_kept(door):
    assert "secret" in door("what is the difficulty")
    assert "secret" in door("what is this dilemma called")
    assert "smuggler" not in door("who is in the fight")
    assert "secret" in door("bring in the enemies", "what is the lookout's damage")
    assert "three" in door(f"{GAME_MASTER} what is the lookout's damage")


def test_the_quick_start_recaps_its_rolls_as_they_ended(sit):
    table = sit("quick-start", "Abel,Beth")
    table("Beth is playing Wren", "Beth rolls climbing", "fail", "Abel rolls plain", "pass")
    assert table("the story so far") == (
        "Previously: Beth played Wren. Wren tried climbing and failed. Abel rolled and succeeded."
    )
