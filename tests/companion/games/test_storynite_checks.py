import pytest


@pytest.fixture
def table(sit):
    table = sit("storynite")
    table("real dice", *(f"{name} is proficient in craft and history" for name in ("Abel", "Beth")))
    return table


def last(table):
    return table.status["last_roll"]


def test_a_level_is_asked_for_once(table):
    assert "What is Carl's level in nature?" in table("Carl rolls nature")
    table("expert", "/dice 1 2 3")
    assert table("Carl rolls nature") == "Carl, throw three."


def test_roll_challenge_asks_for_what_it_lacks(table):
    assert table("roll challenge") == "Who rolls?"
    assert table("/tap 2") == "Beth, which skill?"
    assert table("craft") == "Beth, throw two."


def test_a_bonus_before_the_roll_is_the_same_as_one_after(table):
    table("Abel tries craft", "clever", "talent rank one", "roll challenge", "/dice 3 4")
    before = last(table)
    table("Abel rolls craft", "/dice 3 4", "clever", "talent rank one")
    assert last(table) == before
    assert before["total"] == 11


def test_a_second_justification_replaces_the_first(table):
    table("Abel rolls craft", "/dice 3 4", "clever", "foolish")
    assert last(table)["total"] == 5


def test_a_twelve_short_of_the_impossible_gets_one_free_roll_that_adds_nothing(table):
    assert "one more chance" in table("difficulty impossible", "Abel rolls craft", "/dice 6 6")
    table("/dice 6 5")
    assert (last(table)["total"], last(table)["passed"]) == (12, False)
    assert "only one try" in table("second twelve")


def test_courage_is_one_at_most_and_rerolls_even_snake_eyes_keeping_the_bonuses(table):
    assert "this one is lost" in table("give Abel courage", "give Abel courage")
    table("Abel rolls craft", "/dice 1 1", "clever", "Abel spends courage", "/dice 2 1")
    assert (last(table)["total"], table.each("courage")[0]) == (5, 0)
    assert table("Abel spends courage") == "Abel has no Courage."


def test_help_gives_two_each_before_or_after_the_roll_and_uses_the_turn(table):
    table("new dilemma", "Carl helps Abel", "Abel rolls craft", "/dice 3 4")
    assert "Carl has had a turn" in table("Carl rolls history")
    table("Beth rolls craft")
    assert last(table)["total"] == 7 + 2 + 2


def test_a_support_bonus_lasts_through_retries_and_no_longer(table):
    table("new dilemma", "plus two to craft", "try again", "Abel rolls craft", "/dice 3 4")
    assert last(table)["total"] == 9
    table("new dilemma", "Abel rolls craft", "/dice 3 4")
    assert last(table)["total"] == 7


def test_an_amendment_can_unsolve_a_dilemma(table):
    table("new dilemma, medium", "Abel rolls craft", "/dice 3 4")
    assert table.status["dilemma"] is None
    table("foolish")
    assert table.status["dilemma"] == {"attempt": 1}


def test_a_role_passes_only_an_easy_dilemma_that_its_skill_solves(table):
    table("Abel is an engineer with craft", "new dilemma, medium")
    assert "can't pass" in table("Abel uses his role")
    table("difficulty easy", "the solving skills are history")
    assert "craft doesn't here" in table("Abel uses his role")
    assert "solves the dilemma" in table("allow craft to solve", "Abel uses his role")


def test_temporary_statuses_end_with_the_scenario_and_permanent_ones_do_not(table):
    table("give Abel a temporary status, plus two to craft")
    table("give Abel a permanent status, plus one to craft")
    table("end scenario", "Abel rolls craft", "/dice 3 4")
    assert last(table)["total"] == 8


def test_training_is_saved_up_spent_only_at_a_harbor_and_capped(table):
    table("Abel is a master in nature", "Abel has the talent wise, rank three")
    table("safe harbor", "safe harbor", "safe harbor")
    assert "no higher" in table("Abel trains nature")
    assert "no higher" in table("Abel trains the talent wise")
    table("Beth trains the talent tough", "Carl trains health")
    assert (table.each("training_points"), table.each("health")) == ([3, 0, 1], [10, 10, 11])
    assert "Safe Harbor" in table("end scenario", "Abel trains craft")


def test_a_guides_difficulty_is_never_spoken(table):
    table("play the sample scenario", "Abel is proficient in athletics")
    lines = ("next dilemma", "Abel tries athletics", "what are the odds", "roll challenge")
    said = " ".join(map(table, (*lines, "/dice 4 4", "why", "where are we", "read the result")))
    assert said.endswith("Abel's athletics fails.")
    assert "nine" not in said


def test_no_encounter_comes_twice_until_all_have_come(table):
    table("virtual dice", "play the sample scenario", "safe harbor")
    assert len({table("random encounter") for _ in range(4)}) == 4


def test_it_can_be_played_by_buttons_alone(sit):
    table = sit("storynite", "Abel,Beth")
    assert "One, roll." in table("/unplug mic", "/hold 1")
    table("/tap 1", "/tap 1 3")
    assert (last(table)["by"], len(last(table)["dice"])) == ("Abel", 3)


@pytest.mark.parametrize("moving_on", ["new dilemma", "safe harbor"])
def test_courage_is_not_wasted_on_a_roll_that_play_has_left_behind(table, moving_on):
    table("give Abel courage", "Abel rolls craft", "/dice 1 2", moving_on)
    assert "Play has moved on" in table("/tap 1 2")
    assert table.each("courage")[0] == 1


def test_rolling_on_after_everyone_has_failed_brings_the_penalty(table):
    table("Carl steps out", "new dilemma, hard", "Abel rolls craft", "1 2", "Beth rolls history")
    assert table("1 2", "Abel rolls craft").startswith("The game master names a penalty.")


def test_a_guides_reward_comes_with_the_total_and_goes_with_it(table):
    table("play the sample scenario", "instant results on", "next dilemma")
    assert "Plus two to navigate." in table("Abel rolls history", "/dice 4 3")
    assert "is gone" in table("foolish")
    assert "Plus two to navigate." in table("clever")
    assert "iron posts" not in table("plus one")
    table("Beth rolls navigate", "untrained", "/dice 5")
    assert (last(table)["total"], table.status["dilemma"]) == (7, None)


def test_bonuses_can_be_said_in_one_breath_with_the_roll(table):
    table("Abel rolls craft, clever, with talent rank two", "/dice 3 4")
    assert last(table)["total"] == 13
