"""What several guesses at one sentence come to."""

import pytest

from companion.understanding.verdicts import understood
from tests.support.hearing import focus, meaning


def heard(game, *guesses):
    return understood(focus(game), [(tuple(said.split()), chance) for said, chance in guesses])


def test_guesses_that_sound_the_same_do_not_split_the_vote():
    found = heard(
        "chance-encounters", ("give oscar to more dice", 0.6), ("give oscar two more dice", 0.4)
    )
    assert (found.command.slots["dice"], found.sure) == (2, True)


def test_two_amounts_with_nothing_to_choose_between_them_are_asked_about():
    assert not heard("storynite", ("nora takes three damage knock two damage", 1.0)).sure


def test_a_no_that_was_misheard_between_two_numbers_still_mends_the_first():
    found = heard("storynite", ("nora takes three damage know two damage", 1.0))
    assert found.command == meaning(focus("storynite"), "Nora takes two damage")


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("next scene and tell me how many dice we all have", ["next_scene", "count"]),
        ("oscar backs side two now roll", ["back", "roll"]),
        ("we're ready now please roll for us", ["roll"]),
        ("one more on side one and let's roll", ["change_side", "roll"]),
    ],
)
def test_no_action_is_dropped_and_none_is_made_up(said, names):
    found = heard("chance-encounters", (said, 1.0))
    assert [command.name for command in (found.command, *found.then)] == names


def test_a_second_thought_may_repeat_its_preposition():
    found = heard("storynite", ("roll persuade for nora i mean for wendy", 1.0))
    assert found.command == meaning(focus("storynite"), "Wendy rolls persuade")


def test_a_vaguer_command_is_not_obeyed_when_another_guess_has_the_word_that_it_lacks():
    found = heard(
        "chance-encounters", ("oscar spends one on that", 0.8), ("oscar spends on a fact", 0.2)
    )
    assert not found.sure


def test_a_name_that_only_a_later_guess_has_is_kept_in_mind():
    found = heard(
        "chance-encounters", ("ask buys a character", 0.6), ("oscar buys a character", 0.4)
    )
    assert not found.sure
    assert found.rivals[0][0] == (
        meaning(focus("chance-encounters"), "Oscar buys a new character"),
    )


def test_two_names_in_one_place_are_asked_about():
    assert not heard(
        "storynite", ("nora takes two damage", 0.6), ("wendy takes two damage", 0.4)
    ).sure


@pytest.mark.parametrize(
    ("opening", "free_words"),
    [
        ("oscar wants a new character named", "nancy"),
        ("oscar wants to establish that", "two of the windows are broken"),
        ("let's have a new place called", "the second chance saloon"),
    ],
)
def test_what_follows_called_or_that_is_kept_whole(opening, free_words):
    found = heard("chance-encounters", (f"{opening} {free_words}", 1.0))
    assert (found.free_words.text, found.sure) == (free_words, True)
