"""Close calls, on guesses written out, since a synthetic voice cannot be made to mumble."""

import pytest

from companion.hearing.candidates import Candidate, texts
from companion.hearing.judge import Judge
from drivers.recogniser import Guess, Word
from tests.support.hearing import focus, meaning

TABLE = focus()


def read(words):
    match = TABLE.overheard(texts(words))
    return match and Candidate(texts(words), 0, len(words), match, addressed=False)


def guesses(scores):
    return [
        Guess(tuple(Word(word, n, n + 1) for n, word in enumerate(text.split())), score)
        for text, score in scores.items()
    ]


@pytest.mark.parametrize(("rival", "sure"), [(-0.5, False), (-4, True)])
def test_a_spend_is_asked_about_if_it_might_be_another_players(rival, sure):
    verdict = Judge(3).weigh(read, guesses({"nora counters": 0, "oscar counters": rival}))
    assert (verdict.accepted, verdict.sure) == (True, sure)
    assert verdict.reading.match.command == meaning(TABLE, "nora counters")


def test_a_question_that_changes_nothing_is_answered_even_if_unsure():
    close = {"how many story dice does nora have": 0, "how many story dice does oscar have": -0.5}
    assert Judge(3).weigh(read, guesses(close)).sure


def test_a_higher_sensitivity_accepts_a_command_that_sounded_more_like_talk():
    close = guesses({"next week": 0, "next scene": -1})
    accepted = [n for n in range(1, 6) if Judge(n).weigh(read, close).accepted]
    assert accepted == [4, 5]


def test_a_second_listen_settles_a_close_call():
    first = guesses({"next scene": 0, "next week": -1})
    assert Judge(3).weigh(read, first).doubtful
    assert not Judge(3).weigh(read, first, guesses({"next week": 0, "next scene": -4})).accepted
