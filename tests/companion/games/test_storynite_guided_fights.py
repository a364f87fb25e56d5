"""A guide's fights: who lies in wait, what else settles one, and whose turn is used."""

import pytest

from tests.support.sitting import model

GUIDE = """
game = "storynite"
title = "The Mill"
player = ["Abel", "Beth", "Carl"]

[[enemy]]
name = "Sluice Rat"
health = 1

[[enemy]]
name = "Зарнот"
level = "master"

[[dilemma]]
title = "Race"
solving = ["combat"]
enemies = ["Sluice Rat"]

[[dilemma]]
title = "Loft"
solving = ["combat", "persuade"]
difficulty = 7
enemies = ["Зарнот"]
success = "He yields."
reward = { who = "everyone", damage = 1, items = [{ name = "gold", count = 5 }] }
"""
CARDS = [f"{name} is untrained in the rest" for name in ("Abel", "Beth", "Carl")]
ORDER = "the turn order is Abel, Beth, Carl and Зарнот"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mill.toml").write_text(GUIDE)
    return path


@pytest.fixture
def table(sit, file):
    table = sit(None, None, table_file=file)
    table(*CARDS)
    return table


@pytest.fixture
def fight(table):
    table("dilemma two", "start combat", ORDER, "real dice")
    return table


def turn(table):
    return table.status["fight"]["turn"]


def test_a_hidden_enemy_is_not_named_on_loading_or_to_any_question(sit, file):
    table = sit(None, None, table_file=file, model=model())
    assert "I can't hear one of the guide's names" in table.greeting
    lines = ("load the table file", "next episode", "dilemma two", "the story so far")
    asked = ("who is in the fight", "where are we", "what can I say", "who is next")
    said = [table.greeting, *map(table, lines), *(table(f"/hold 1 {line}") for line in asked)]
    assert "Зарнот" not in " ".join([*said, table.restart()])


def test_a_mistake_in_the_file_names_no_enemy(sit, file):
    file.write_text(GUIDE.replace('["Зарнот"]', '["Зарнот the Red"]'))
    greeting = sit("storynite", table_file=file).greeting
    assert "no [[enemy]] has" in greeting
    assert "Зарнот" not in greeting


@pytest.mark.parametrize("ending", ["the sluice rat is dead", "end combat", "the sluice rat flees"])
def test_each_fight_brings_its_own_enemies(table, ending):
    table("next dilemma", "start combat", ending, "next dilemma", "start combat")
    assert [enemy["name"] for enemy in table.status["enemies"]] == ["Зарнот"]


def test_the_beaten_do_not_come_again(table):
    assert "no enemy" in table("next dilemma", "start combat", "enemy one is dead", "start combat")


def test_a_solving_skill_can_end_the_fight(fight):
    fight("Abel rolls persuade plus two", "/dice 6")
    said = fight("what happens")
    assert "succeeds" in said
    assert "He yields" in said
    assert fight.status["fight"] is None


def test_one_that_fails_uses_the_turn_and_is_judged_before_the_next_blow(fight):
    fight("Abel rolls persuade", "/dice 1")
    assert turn(fight) == "Beth"
    assert fight("attack").startswith("Abel's persuade fails.")


def test_a_skill_that_the_dilemma_lacks_takes_the_turn_but_solves_nothing(fight):
    fight("Abel rolls craft", "/dice 6")
    assert turn(fight) == "Beth"
    assert fight.journal.state.last_roll.dilemma is None


def test_a_reward_reaches_the_unconscious_unhurt_and_not_the_dead(fight):
    fight("Beth takes ten damage", "Beth survives", "Carl dies", "/tap 4", "Зарнот is dead")
    assert fight("who has gold") == "Abel has five gold and Beth has five gold."
    assert fight.each("health") == [9, 1, 0]


@pytest.mark.parametrize(
    ("healing", "turns"),
    [
        ("Beth heals one", ["Abel", "Beth", "Carl", "Зарнот", "Abel", "Beth", "Carl"]),
        ("Abel heals one", ["Beth", "Carl", "Зарнот", "Abel"]),
        ("/hold 1 I heal Beth one", ["Beth", "Carl", "Зарнот", "Abel"]),
        ("Carl heals Beth one", ["Abel", "Beth", "Зарнот", "Abel", "Beth", "Carl"]),
    ],
)
def test_healing_costs_the_healer_a_turn_and_nobody_else(fight, healing, turns):
    fight(healing)
    for due in turns:
        assert turn(fight) == due
        fight("next turn")


@pytest.mark.parametrize(
    ("attack", "throws"),
    [
        ("Abel attacks Зарнот and the wolf", ["1", "6 6 1 1", "6", "1 1"]),
        ("Abel attacks the wolf and Зарнот", ["6", "1 1", "1", "2 2 1 1"]),
        ("Abel attacks Зарнот and the wolf", ["1", "6 6 1 1", "2", "1 1"]),
    ],
)
def test_courage_is_for_the_exchange_that_was_lost(fight, attack, throws):
    fight("add a wolf", "give Abel courage", attack, *(f"/dice {faces}" for faces in throws))
    assert "Зарнот" in fight("Abel spends courage", "/dice 5").split(". ")[1]


def test_an_amendment_reads_the_turn_only_if_it_changes(fight):
    assert fight("attack", "/dice 1", "/dice 6 6 1 1").endswith("Beth's turn.")
    assert "turn" not in fight("plus one")
