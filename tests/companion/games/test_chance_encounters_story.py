"""Names, free words, and the story that is made of them."""

import pytest

from companion.game_api.free_text import clips_in, written_out
from companion.game_api.names import name_in, sound_alike
from companion.game_api.turn import as_they_ended


@pytest.fixture
def table(sit):
    """In Abel's scene. Beth plays Nadia Brandt, and she and Carl have nine story dice."""
    table = sit()
    table("Beth is playing Nadia Brandt", "skip introductions", "next scene")
    table("set Beth to nine", "set Carl to nine")
    return table


def story(table):
    moments = as_they_ended(table.journal.moments())
    return [written_out(moment.text, table.journal.words_for) for moment in moments]


def kept_files(table):
    return set((table.settings.data_dir / "clips").glob("*"))


@pytest.mark.parametrize("name", ["Beth", "Nadia", "Brandt", "Nadia Brandt"])
def test_a_character_answers_whole_or_in_part(table, name):
    assert table(f"{name} spends one").startswith("Nadia Brandt spends one, eight left.")


def test_a_name_takes_no_word_from_a_command_or_a_player(table):
    table("Carl is playing the first mate", "Abel is playing Beth")
    assert table("first side, two dice").startswith("New challenge. First side, two dice.")
    table("the first mate spends one", "Beth spends two")
    assert table.each("story_dice") == [0, 7, 8]


def test_an_erased_name_no_longer_answers(table):
    (clip,) = clips_in(table.journal.state.character_of("p2").name)
    table.daemon.store.clips.erase(clip.id)
    table.restart()
    table("Nadia spends one", "never mind")
    assert table("Beth spends one").startswith("Beth spends one, eight left.")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Carl", "Karl", True),
        ("Jon", "John", True),
        ("Sofia", "Sophie", True),
        ("the mayor", "Meyer", True),
        ("Abel", "Bill", False),
        ("Nadia", "Ned", False),
        ("", "", False),
    ],
)
def test_which_names_sound_alike(one, other, alike):
    assert sound_alike(one, other) is alike


def test_names_that_sound_alike_are_pointed_out(table):
    assert "Karl sounds like Carl" in table("Beth buys a new character called Karl")
    assert "sounds like" not in table("Beth buys a new character called Ida")


@pytest.mark.parametrize("described", ["Ida, a nurse", "a nurse called Ida", "Ida who nurses"])
def test_a_name_is_found_in_a_description(described):
    assert name_in(described) == "Ida"


@pytest.mark.parametrize(("faces", "won"), [("6 6 against 1", "She lies"), ("1 against 2 2", "He")])
def test_the_result_says_which_side_came_to_pass(table, faces, won):
    table("the first side is she lies", "the second side is he finds out")
    assert table(f"we rolled {faces}").startswith(won)
    assert "she lies, or he finds out" in story(table)[-1]
    assert won.lower() in table("the story so far")
    assert table("we rolled 6 6 against 1").startswith("First side wins")


def test_naming_the_sides_leaves_taps_as_spends(table):
    assert "spends two" in table("the first side is she lies", "/tap 3 2")


def test_a_roll_that_is_made_again_is_told_once(table):
    table("the first side is she lies", "three against two", "Carl backs the second side", "roll")
    table("roll that again", "yes")
    assert list(map(len, table.status["last_roll"]["sides"])) == [3, 3]
    assert table.each("story_dice") == [0, 9, 8]
    assert sum("she lies" in line for line in story(table)) == 1


def test_faces_that_do_not_fit_the_pools_are_refused(table):
    assert "two dice against one" in table("three against two", "we rolled 6 6 against 1")
    assert table.status["last_roll"] is None


@pytest.mark.parametrize(
    ("taps", "kind", "listed", "left"),
    [
        (3, "place", "locations", 6),
        (5, "place", "locations", 4),
        (1, "character", "cast", 7),
        (2, "fact", "facts", 8),
    ],
)
def test_taps_can_be_called_something_at_its_price(table, taps, kind, listed, left):
    table(f"/tap 3 {taps}", "/hold 3 the quarry", f"that was a {kind}")
    assert table(f"list the {listed}").lower().count("the quarry") == 1
    assert table.each("story_dice")[2] == left
    assert sum("quarry" in line for line in story(table)) == 1
    assert "counters" in table("Beth counters")
    assert "quarry" not in table(f"list the {listed}") + table("the story so far")


def test_taps_cannot_be_called_what_their_buyer_cannot_afford(table):
    assert table("set Carl to one", "/tap 3", "that was a place") == (
        "That costs three and Carl has one."
    )


def test_numbers_close_up_over_what_was_countered_or_forgotten(table):
    for name in ("Ida", "Sam", "the mayor"):
        table(f"Carl buys a new character called {name}")
    table("Beth counters", "forget Ida", "Carl buys a new character called Ruth")
    assert table("list the cast") == "One, Sam. Two, Ruth."
    assert "Ruth" in table("Carl brings back character two")


@pytest.mark.parametrize(
    "spend", ["spends one", "spends on a fact", "counters", "backs the first side"]
)
def test_a_player_who_has_stepped_out_spends_nothing(table, spend):
    table("two against two", "Beth spends one", "Carl steps out")
    assert "stepped out" in table(f"Carl {spend}")
    assert table.each("story_dice")[2] == 9


def test_nobody_backs_a_side_between_scenes(table):
    assert "story scenes" in table("end the scene", "two against two", "Carl backs the first side")
    assert table.each("story_dice")[2] == 9


def test_a_second_command_is_not_taken_for_the_words_of_the_first(table):
    table("Carl spends on a fact and Beth counters", "Carl spends on a fact, never mind")
    assert table.each("story_dice") == [0, 8, 8]


def test_a_question_and_a_refusal_keep_no_words(table):
    before = kept_files(table)
    table("what do we know about the weather", "Carl buys a fact that Nadia is a thief")
    assert kept_files(table) == before


def test_the_recap_is_short_and_newest_last_with_more_on_request(table):
    for day in range(1, 16):
        table(f"Abel buys a fact that it rained hard on day {day}")
    recap, more = table("the story so far"), table("tell me more")
    assert len(recap.split()) <= 60 and recap.endswith("day 14. It rained hard on day 15.")
    assert len(more.split()) <= 60 and more.endswith("day 6.") and "day 7." in recap


def test_an_epilogue_tells_what_became_of_the_character(table):
    table("next scene", "Nadia's issue is she trusts nobody", "the first side is she stays")
    table("we rolled 6 6 against 1", "start the epilogues", "next scene", "Nadia ends up mayor")
    assert all(part in story(table)[-1] for part in ("trusts nobody", "she stays", "mayor"))


def test_a_counter_is_split_only_with_the_house_rule(table):
    table("set Abel to one", "Carl spends three")
    assert "escalating" in table("Abel and Beth split the counter")
    table("escalating counters on", "Abel and Beth split the counter")
    assert table.each("story_dice") == [0, 7, 6]


@pytest.fixture
def scene(sit):
    table = sit()
    table("add a location called the pier", "add a location called the mill")
    table("Abel is playing Tom", "skip introductions", "next scene", "set Beth to five story dice")
    return table


ROLLED = ("we're at the pier", "we rolled six six against one")


@pytest.mark.parametrize("over", ["Beth tells the next scene", "end the scene"])
def test_what_is_said_of_the_next_scene_waits_for_it(scene, over):
    scene(*ROLLED, over, "we're at the pier", "we're at the mill", "this scene is about a debt")
    assert "mill" not in scene("where are we")
    assert scene("next scene", "where are we") == "Round one, Beth's scene, at the mill."
    assert story(scene)[-3:] == [
        "Round one: Beth's scene",
        "The scene was set at the mill.",
        "The scene: a debt.",
    ]


def test_a_forgotten_place_leaves_the_story_with_its_traits(scene):
    scene("Beth spends on a location called the quarry", "Beth spends on a location trait, bleak")
    assert "bleak" in " ".join(story(scene))
    scene("forget the quarry")
    assert not [line for line in story(scene) if "quarry" in line or "bleak" in line]


def test_an_earlier_challenge_is_not_the_last_turning_point(scene):
    scene("the first side is he runs and the second side is he stays", *ROLLED, *ROLLED)
    scene("start the epilogues")
    assert "turning point" not in story(scene)[-1]


@pytest.mark.parametrize("spend", ["Beth spends on a fact", "/tap 2"])
def test_a_facts_words_may_come_later_at_no_charge(scene, spend):
    scene(spend, "Carl spends on a fact", "Beth's fact was that the tide is out")
    assert scene.each("story_dice") == [0, 4, 0]
    assert "Beth made it a fact: the tide is out." in story(scene)


def test_words_for_what_was_never_bought_cost_nothing(scene):
    assert "Spend on it first" in scene("Beth's fact was that the tide is out")
    assert scene.each("story_dice") == [0, 5, 1]


def test_nobody_pays_more_than_they_said_unasked(scene):
    assert scene("Beth spends one on a new character") == "That costs two, not one. Go ahead?"
    scene("no")
    assert scene.each("story_dice") == [0, 5, 1]


@pytest.mark.parametrize(
    ("pair", "left"), [("Ida and Otto", 4), ("Ida and Tom", 3), ("Tom and Carl", 2)]
)
def test_a_relationship_is_priced_by_who_is_in_it(scene, pair, left):
    scene("Abel introduces someone called Ida", "Abel introduces someone called Otto")
    scene(f"Beth buys a relationship between {pair}, that they are cousins")
    assert scene.each("story_dice")[1] == left
    assert story(scene)[-1] == f"Beth revealed a relationship: {pair}: they are cousins."


def test_a_trait_for_somebody_unknown_does_not_land_on_a_place(sit):
    table = sit()
    before = table("add a location called the pier") and table.game
    assert table("add the trait idle to Quillon").endswith("?")
    table("no")
    assert table.game == before


@pytest.mark.parametrize("ending", [["next scene"], ["end the scene", "next scene"]])
def test_sides_that_are_named_for_the_next_teller_wait_for_that_scene(sit, ending):
    table = sit()
    table("skip introductions", "next scene", "roll challenge, three against two", "roll challenge")
    table("Carl tells the next scene", "the first side is he stays", "the second side is he runs")
    assert table.journal.state.stakes == ("", "")
    table(*ending)
    assert [table.daemon.box.view.words_in(side) for side in table.journal.state.stakes] == [
        "he stays",
        "he runs",
    ]
