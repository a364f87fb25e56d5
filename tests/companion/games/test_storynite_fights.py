import pytest

WIN, LOSE = ("/dice 6 5 1 1", "/dice 2 1"), ("/dice 2 1 1 1", "/dice 6 5")


@pytest.fixture
def table(sit):
    """Abel, a master, is about to attack a proficient rogue. Beth goes after them."""
    table = sit("storynite", "Abel,Beth")
    table("real dice", "Abel is a master in combat", "Beth is untrained in the rest")
    table("new enemy", "start combat")
    return table


def healths(table):
    return [*table.each("health"), *(enemy["health"] for enemy in table.status["enemies"])]


def turn(table):
    return table.status["fight"] and table.status["fight"]["turn"]


def test_initiative_goes_by_the_better_of_combat_and_magic_and_ties_are_thrown_until_broken(sit):
    table = sit("storynite")
    table("real dice", "Abel is proficient in combat", "Beth is proficient in combat")
    table("Carl is untrained in combat", "Carl is a master in magic", "new enemy")
    assert table("start combat").endswith("What is Abel's level in magic?")
    table("untrained", "untrained")
    table("/dice 3 4", "/dice 5 2", "/dice 1 1")
    assert table("/dice 1 2") == "Beth, for initiative again, throw two."
    table("/dice 2 2")
    assert table.status["fight"]["order"] == ["Carl", "Beth", "Abel", "enemy one"]


def test_the_higher_total_deals_damage_less_defense_whoever_attacked(table):
    table("attack", *LOSE)
    assert (healths(table), turn(table)) == ([7, 10, 10], "enemy one")


def test_with_attacker_only_a_lost_attack_costs_nothing(table):
    assert "fends off Abel" in table("attacker only on", "attack", *LOSE)
    assert healths(table) == [10, 10, 10]


def test_a_tie_does_no_damage_and_ends_the_turn(table):
    table("attack", "/dice 6 6 1 1", "/dice 6 6")
    assert (healths(table), turn(table)) == ([10, 10, 10], "enemy one")


def test_damage_under_defense_is_nothing_and_a_stalemate_is_pointed_out(table):
    assert "nothing gets through" in table("set enemy one to nine defense", "attack", *WIN)
    assert healths(table) == [10, 10, 10]
    table("set enemy one to zero damage")
    assert "nobody can hurt anybody" in table("new enemy, defense nine, damage one")


def test_an_amendment_works_the_exchange_out_again_even_after_the_last_blow(table):
    assert table("set enemy one to two health", "attack", *WIN).endswith(
        "The fight is won. Hold to say what happened."
    )
    table("enemy plus ten")
    assert (healths(table), turn(table)) == ([7, 10, 2], "enemy one")


def test_courage_throws_a_lost_exchange_again(table):
    table("give Abel courage", "attack", *LOSE, "/tap 1 2", "/dice 6 6 1 1")
    assert (healths(table), table.each("courage")) == ([10, 10, 7], [0, 0])


def test_an_enemy_has_one_exchange_with_each_target_in_one_turn(table):
    table("next turn", "attack Abel and Beth", "/dice 6 6", "/dice 1 1 1 1", "/dice 6 6", "/dice 1")
    assert (healths(table), turn(table)) == ([7, 7, 10], "Beth")


def test_a_latecomer_goes_below_their_equals(table):
    table("new enemy, master")
    assert table.status["fight"]["order"] == ["Abel", "enemy two", "enemy one", "Beth"]


def test_an_enemys_health_is_spoken_only_when_asked_for(table):
    said = [table("set enemy one to ninety health"), table("attack", *WIN), table("why")]
    said += [table("where are we"), table("enemy one takes one damage"), table("undo")]
    assert not any("eighty" in reply or "ninety" in reply for reply in said)
    assert "eighty-seven" in table("how is enemy one")


def test_the_fallen_stop_at_no_health_and_lose_their_turns(table):
    table("Beth takes twelve damage", "next turn", "next turn")
    assert (healths(table), turn(table)) == ([10, 0, 10], "Abel")


def test_a_whole_party_down_is_a_lost_fight_and_no_death(table):
    assert "The fight is lost." in table("Beth takes ten damage", "Abel takes ten damage")
    assert table.each("condition") == ["fallen", "fallen"]


@pytest.mark.parametrize(
    ("answer", "condition"),
    [("/tap 3", "dead"), ("/tap 3 2", "fallen"), ("/wait 60", "fallen"), ("why", "fallen")],
)
def test_a_blow_to_the_fallen_kills_only_if_it_is_confirmed(table, answer, condition):
    assert "does Beth die?" in table("Beth takes ten damage", "next turn", "attack Beth")
    table(answer)
    assert table.each("condition")[1] == condition


def test_a_passed_near_death_scene_gives_one_health_and_only_the_game_master_wakes(table):
    table("Beth takes ten damage", "end combat", "Beth rolls history", "/dice 5", "pass")
    assert (table.each("health")[1], table.each("condition")[1]) == (1, "unconscious")
    table("Beth heals five")
    assert "unconscious" in table("Beth rolls history")
    table("Beth wakes up")
    assert (table.each("health")[1], table.each("condition")[1]) == (6, "awake")


def test_a_harbor_wakes_the_living_and_raises_no_dead(table):
    table("Abel takes ten damage", "Beth dies", "/tap 3", "safe harbor")
    assert (table.each("health"), table.each("training_points")) == ([10, 0], [1, 0])


def test_a_bystanders_tap_neither_kills_nor_picks_a_target(table):
    assert table("Beth dies", "/tap 1").startswith("Abel has ten of ten Health.")
    assert table("new enemy", "attack", "/tap 2").startswith("Beth has ten of ten Health.")
    table("/tap 1 2", *WIN)
    assert healths(table) == [10, 10, 10, 7]


def test_an_amendment_that_spares_a_player_says_so(table):
    assert "Abel has ten of ten Health." in table("attack", *LOSE, "plus ten")


def test_no_amendment_reaches_back_past_a_death(table):
    table("set Abel to one health", "attack", *LOSE, "Abel dies", "/tap 3", "plus ten")
    assert healths(table) == [0, 10, 10]


def test_the_game_masters_button_decides_a_near_death_scene(table):
    said = table("Beth takes ten damage", "end combat", "Beth rolls history", "/dice 5")
    assert said.endswith("Game master, pass or fail?")
    assert "Beth is dying" in table("/tap 3 2")


def test_enemies_of_one_name_are_told_apart_by_number(sit):
    table = sit("storynite")
    table("play the sample scenario", "dilemma two", "bring in the enemies")
    assert "here already" in table("bring in the enemies")
    table("bring in the lookout", "lookout two takes one damage")
    assert table.status["enemies"][1:] == [
        {"name": "lookout one", "health": 4},
        {"name": "lookout two", "health": 3},
    ]
