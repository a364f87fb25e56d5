import pytest


@pytest.fixture
def table(sit):
    """In Beth's scene. Abel and Beth have one story die, and Carl has two."""
    table = sit()
    table("skip introductions", "next scene", "next scene")
    return table


def pools(table):
    return table.status["challenge"]["dice"]


def test_it_rolls_with_nothing_set_up(sit):
    table = sit(None, None)
    assert "side wins" in table("roll challenge, four against three")
    assert list(map(len, table.status["last_roll"]["sides"])) == [4, 3]


@pytest.mark.parametrize("phase", ["next scene", "start the epilogues"])
def test_it_rolls_in_any_phase_with_one_reminder(sit, phase):
    table = sit()
    first, second = (
        table(phase, "roll challenge, 2 against 1"),
        table("roll challenge, 2 against 1"),
    )
    assert ("have no challenge" in first, "have no challenge" in second) == (True, False)
    assert "side wins" in first and "side wins" in second


def test_a_bare_roll_asks_for_each_side_once(sit):
    table = sit()
    table("second side, two dice")
    assert table("roll challenge") == "How many dice for the first side?"
    table("five")
    assert list(map(len, table.status["last_roll"]["sides"])) == [5, 2]


def test_players_who_hold_story_dice_get_a_chance_to_back_a_side(table):
    assert "Tap to back a side" in table("roll challenge, six against five")
    assert table.status["last_roll"] is None
    table("/tap 1", "/tap 2 2", "roll challenge")
    assert list(map(len, table.status["last_roll"]["sides"])) == [7, 6]
    assert table.each("story_dice") == [0, 0, 2]


def test_an_empty_side_is_pointed_out_while_somebody_could_back_it(table):
    assert "the second side loses" in table("roll challenge, three against zero")
    assert table("roll challenge") == "First side wins, unopposed."


def test_with_no_dice_at_all_it_asks_for_some(sit):
    assert "Neither side has any dice" in sit()("roll challenge, zero against zero")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("/tap 3 3", "That costs three and Carl has two."),
        ("Abel spends on a new character", "That costs two and Abel has one."),
        ("Abel counters", "Nothing to counter: a counter comes straight after a spend."),
        ("roll challenge, 61 against 2", "A side can have sixty dice at most."),
        ("roll challenge, 99999999999 against 2", "A side can have sixty dice at most."),
    ],
)
def test_a_refusal_is_one_sentence_and_changes_nothing(table, line, refusal):
    before = table.game
    assert table(line) == refusal
    assert table.game == before


def test_the_pools_are_fixed_once_a_throw_is_asked_for(table):
    table("real dice", "new challenge, two against two", "roll challenge")
    for line in ("/tap 1", "first side, five dice", "Carl backs the second side"):
        assert "The pools are fixed" in table(line)
    assert (pools(table), table.each("story_dice")) == ([2, 2], [1, 1, 2])


def test_house_rules_come_from_the_settings(sit):
    table = sit(house_rules={"two_story_dice": True, "free_die": True})
    table("skip introductions", "next scene", "next scene")
    assert "with a free die each" in table("new challenge, two against zero")
    table("/tap 3 2", "/tap 3 2")
    assert (pools(table), table.each("story_dice")) == ([2, 2], [1, 1, 0])


def test_a_round_ends_aloud_and_leftover_dice_expire(table):
    assert "Round one is over. Round two: Abel tells." in table("next scene", "next scene")
    table("start the epilogues")
    assert table.each("story_dice") == [0, 0, 0]


def test_a_latecomer_starts_with_nothing_and_gets_a_scene_this_round(table):
    table("add a player called Diana")
    assert table.each("story_dice") == [1, 1, 2, 0]
    assert table("next scene", "next scene").startswith("Diana tells.")


def test_story_dice_follow_a_player_to_another_chair(table):
    assert table("Abel and Carl swap chairs", "/tap 1 2").startswith("Carl spends two")


def test_ideas_for_a_challenge_do_not_repeat(table):
    assert len({table("suggest a challenge") for _ in range(10)}) == 10


def test_a_roll_in_the_middle_of_a_walk_reads_the_pools_back_first(table):
    said = table("walk the traits", "zero", "first", "roll challenge")
    assert said.startswith("Skipping the rest of the traits. One against zero; with no dice")
    assert "Not rolled yet. Tap to back" in said
    assert "side wins" in table("roll challenge")


def test_the_first_sides_number_outlasts_the_next_question(table):
    table("roll challenge", "four", "/wait 30")
    assert table("roll challenge") == "How many dice for the second side?"


def test_an_ordinal_answers_which_trait_a_mask_covers(table):
    table("walk the traits", "zero", *["first"] * 5, "second", "no")
    assert pools(table) == [4, 0]


def test_skip_passes_over_one_prompt_and_never_a_scene(table):
    before = table.game
    assert table("walk the traits", "skip") == "All right."
    assert "nothing to skip" in table("skip")
    assert table.game == before
    assert table("walk the traits", "zero", "skip") == "Neither. Beth's trait two?"


def test_players_record_their_characters_side_by_side(sit):
    table = sit()
    table("/hold 1 record my character", "/hold 2 record my character", "/hold 1 Tom")
    table("/hold 2 Nadia", "/hold 1 brave", "/wait 60")
    assert table("describe Abel") == "Name: Tom. Traits: brave."
    assert table("/hold 2 record my character") == "Beth, hold and say trait one."


def test_only_the_last_backer_can_be_countered(table):
    table("new challenge, two against two", "/tap 1", "/tap 2 2")
    assert "straight after a spend" in table("Carl counters Abel")
    table("Carl counters Beth")
    assert pools(table) == [3, 2]


def test_resuming_in_the_middle_of_a_walk_says_what_a_tap_would_mean(table):
    table("walk the traits", "zero", "first")
    said = table.restart()
    assert said.endswith("So far, one against zero. Beth's trait two?")
    assert said.count("trait two") == 1


def test_the_storytellers_free_fact_can_be_recorded_on_request(table):
    table("say less", "Beth spends on a fact", "record that", "/hold 2 it is snowing")
    assert table("list the facts") == "It is snowing."
