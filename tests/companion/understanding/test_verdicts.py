"""What several guesses at one sentence come to."""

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
