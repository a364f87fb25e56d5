import pytest

from companion.phrases.words import words_of
from companion.understanding.throws import examples, faces_in, is_a_throw, is_bare


@pytest.mark.parametrize(
    ("said", "faces"),
    [
        ("three five and five", (3, 5, 5)),
        ("um I rolled a two and another two", (2, 2)),
        ("two ones", (1, 1)),
        ("three fours and a six I think", (4, 4, 4, 6)),
        ("a pair of threes", (3, 3)),
        ("triple six", (6, 6, 6)),
        ("snake eyes and a five", (1, 1, 5)),
    ],
)
def test_a_throw_gives_its_faces_in_order(said, faces):
    assert is_a_throw(words_of(said))
    assert faces_in(words_of(said)) == faces


@pytest.mark.parametrize("said", ["", "I got", "two and a", "just ones", "three oh three", "seven"])
def test_words_that_only_have_the_parts_of_a_throw_are_none(said):
    assert not is_a_throw(words_of(said))


@pytest.mark.parametrize(
    ("said", "bare"), [("two and six", True), ("that's two", False), ("two sixes", False)]
)
def test_a_bare_throw_is_nothing_but_numbers(said, bare):
    assert is_bare(words_of(said)) == bare


def test_all_that_the_recogniser_is_told_to_expect_is_a_throw():
    assert [said for said in examples() if not is_a_throw(words_of(said))] == []
