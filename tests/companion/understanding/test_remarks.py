"""Requests with a reason, a lead-in or a change of heart around them."""

import pytest

SCENE = ("skip introductions", "next scene", "set Beth to six story dice")


@pytest.mark.parametrize(
    ("said", "healths"),
    [
        ("knock two off Carl, because the kettle boiled over on him", [10, 10, 8]),
        ("knock two off Carl, since Beth pushed him", [10, 10, 8]),
        ("Beth has slipped on the ice, so give her three damage", [10, 7, 10]),
        ("Beth takes four, I beg your pardon, it's only one", [10, 9, 10]),
        ("Beth takes six, no wait, five, because she had a helmet on", [10, 5, 10]),
        ("Beth takes two damage, sorry, takes three", [10, 7, 10]),
        ("the roof falls in so Abel takes one damage and Carl takes two damage", [9, 10, 8]),
    ],
)
def test_the_request_is_found_among_its_remarks(sit, said, healths):
    table = sit("storynite")
    table(said)
    assert table.each("health") == healths


@pytest.mark.parametrize(
    "said",
    [
        "Beth takes three damage, oh, never mind, she had ducked",
        "knock two off Carl, actually no, leave it",
        "give Abel two damage, wait, hold off",
    ],
)
def test_a_request_may_be_taken_back_in_any_words(sit, said):
    table = sit("storynite")
    before = table.game
    assert table(said) == "All right, nothing has changed."
    assert table.game == before


@pytest.mark.parametrize(
    "said",
    [
        "it would be so funny if Beth takes three damage",
        "don't give Carl two damage, because he had ducked",
        "the ice is thin, so Beth might take three damage",
    ],
)
def test_a_doubt_is_not_cut_off_like_a_remark(sit, said):
    table = sit("storynite")
    before = table.game
    table(said)
    assert table.game == before


def test_a_reason_is_not_kept_as_a_name(sit):
    table = sit()
    assert "lonely" not in table(*SCENE, "Beth wants a new character, because the inn is lonely")
    assert table.each("story_dice")[1] == 4


def test_a_reason_within_a_note_is_part_of_it(sit):
    table = sit()
    table("make a note that the mayor left because the bank called")
    assert "left because the bank called" in table("read the notes")


def test_a_second_thought_is_not_kept_as_a_fact(sit):
    table = sit()
    said = table(*SCENE, "Beth's buying a fact, no sorry, a new character")
    assert said.startswith("Beth spends two on a new character")


def test_a_name_may_follow_call_it(sit):
    assert "the boathouse" in sit()("we want another location, let's call it the boathouse")
