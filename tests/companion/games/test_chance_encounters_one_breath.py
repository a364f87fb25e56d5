"""Names, traits and sides that come several to a breath, or in the table's own words."""

import pytest

from companion.game_api.free_text import clips_in, written_out


@pytest.fixture
def table(sit):
    """In Abel's scene, as Rosa. Beth and Carl have a story die each."""
    table = sit()
    table("Abel is playing Rosa", "skip introductions", "next scene")
    return table


def in_words(table, notes):
    return [written_out(f"({note})", table.journal.words_for)[1:-1] for note in notes if note]


def backers(table):
    return {backing.player: backing.side for backing in table.journal.state.challenge.backings}


@pytest.mark.parametrize(
    ("said", "traits"),
    [
        ("proud, nosy and afraid of the dark", ["proud", "nosy", "afraid of the dark"]),
        (
            "proud, torn between love and duty, and shy",
            ["proud", "torn between love and duty", "shy"],
        ),
        ("proud and nosy", ["proud", "nosy"]),
        ("torn between love and duty", ["torn between love and duty"]),
        ("proud, nosy, shy, vain, kind", []),
    ],
)
def test_a_list_of_traits_is_cut_where_it_plainly_can_be(table, said, traits):
    table(f"Rosa's traits are {said}")
    assert in_words(table, table.journal.state.character_of("p1").traits) == traits


def test_parts_of_one_breath_outlast_a_restart_and_are_erased_together(table):
    table("Rosa's traits are proud, nosy and shy")
    table.restart()
    assert "Traits: proud; nosy; shy" in table("what do we know about Rosa")
    (clip,) = {c.id for t in table.journal.state.character_of("p1").traits for c in clips_in(t)}
    table.daemon.store.clips.erase(clip)
    table.restart()
    assert "Traits: a trait; a trait; a trait" in table("what do we know about Rosa")


@pytest.mark.parametrize("joint", [" with the trait", ", which is", " and it's"])
def test_a_trait_is_no_part_of_a_places_name(sit, joint):
    table = sit()
    table(f"add a location called the pier{joint} lonely")
    assert table("list the locations") == "One, the pier: lonely."


def test_a_place_that_is_bought_pays_for_no_trait_unasked(table):
    said = table(
        "set Beth to four", "Beth buys a new location called the pier with the trait lonely"
    )
    assert "left its trait out" in said and table.each("story_dice")[1] == 1


def test_a_renamed_place_keeps_its_traits_and_answers_to_the_new_name(sit):
    table = sit()
    table("add a location called the pier with the trait lonely", "rename the pier to the quay")
    assert table("skip introductions", "next scene", "we are at the quay").endswith("quay: lonely.")


@pytest.mark.parametrize("described", ["Walter, a retired captain", "a captain named Walter"])
def test_a_character_is_called_by_name_and_not_by_description(table, described):
    assert table(f"Beth is playing {described}", "Walter spends one").startswith("Walter spends")


def test_a_time_of_day_can_be_a_name(table):
    assert table("Beth is playing Dawn", "Dawn spends one").startswith("Dawn spends")


@pytest.mark.parametrize(
    "second",
    [" and the second side is", ", side two is", ", and the second is", " and the other is"],
)
def test_both_sides_are_named_in_one_breath(table, second):
    table(f"the first side is she stays and waits{second} she leaves")
    assert in_words(table, table.journal.state.stakes) == ["she stays and waits", "she leaves"]


def test_both_sides_are_named_in_the_middle_of_a_walk(table):
    table("walk the traits", "zero", "the first side is she stays and the second side is she goes")
    assert in_words(table, table.journal.state.stakes) == ["she stays", "she goes"]
    assert table("second").startswith("Second.")


@pytest.mark.parametrize(
    ("said", "side"),
    [("giving it back", 1), ("Rosa gives", 1), ("keeping it", 2), ("she keeps it", 2)],
)
def test_a_side_answers_to_what_is_done_in_it(table, said, side):
    table(
        "the first side is Rosa gives the letter back", "the second side is she keeps it and lies"
    )
    table(f"Beth backs {said}")
    assert backers(table) == {"p2": side}


def test_what_both_sides_do_chooses_neither(table):
    table("the first side is she tells Ida", "the second side is she tells Sam", "two against two")
    table("Beth backs telling")
    assert backers(table) == {}


def test_both_sides_can_have_the_same_dice(table):
    assert table("four dice each side").startswith("Four against four.")


def test_the_side_that_somebody_meant_moves_no_other_die(table):
    table("two against two", "Beth backs the first side", "Carl backs the first side")
    assert table("Abel meant the second side") == "Rosa hasn't backed a side."
    table("Beth meant the second side", "Beth meant the second side")
    assert backers(table) == {"p2": 2, "p3": 1}


def test_the_side_that_somebody_meant_corrects_its_dice_if_nobody_has_backed(table):
    table("first side, three dice", "Beth meant the second side")
    assert table.journal.state.challenge.trait_dice == (None, 3)


def test_a_side_that_is_set_after_the_roll_says_that_it_is_a_new_challenge(table):
    assert "last roll stands" in table("we rolled 6 6 against 1", "first side, four dice")


@pytest.mark.parametrize("asked", ["can I counter a fact", "what happens on a tie"])
def test_a_question_of_the_rules_changes_nothing(table, asked):
    before = table.game
    assert "cancel" in table(f"/hold 2 {asked}")
    assert table.game == before


def test_the_story_ends_early_only_when_that_is_confirmed(table):
    table("the end", "no")
    assert table.status["phase"] == "story"
    table("the end", "yes")
    assert table.status["phase"] == "over"
