"""Close calls, on guesses written out, since a synthetic voice cannot be made to mumble."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from companion.events import NotUnderstood
from companion.hearing import grammar
from companion.hearing.audio_buffer import FRAME_SAMPLES, AudioBuffer
from companion.hearing.calls import Call, likeliest_call
from companion.hearing.decision import Judge
from companion.hearing.free_words import span_of
from companion.hearing.pauses import Pauses, texts
from companion.phrases.focus import Focus
from companion.phrases.phrase_file import Phrase
from companion.phrases.phrasebook import Phrasebook
from drivers.recogniser import Guess, Word
from drivers.word_pairs import WordPairs
from tests.support.hearing import focus, meaning, obeyed, recogniser, seconds

TABLE = focus()
START, END = 2.0, 3.0


def timed(text, start=START, end=END):
    edges = np.linspace(start, end, len(text.split()) + 1)
    return tuple(Word(word, *edges[n : n + 2]) for n, word in enumerate(text.split()))


def guesses(scores):
    return [Guess(timed(text), score) for text, score in scores.items()]


def judge(sensitivity=3, room=30):
    return Judge(recogniser(), a_voice(room), sensitivity)


def a_voice(room=30):
    """A sound where the words are, in a room that is otherwise steady."""
    sound = np.random.default_rng(0).normal(0, room, seconds(4.5))
    sound[seconds(START) : seconds(END)] *= 3000 / room
    buffer = AudioBuffer()
    for frame in sound.astype(np.int16).reshape(-1, FRAME_SAMPLES):
        buffer.add(frame)
    return buffer


@cache
def spotting():
    return WordPairs(grammar.spotting(TABLE, recogniser()))


def overheard(scores, **how):
    explained = [replace(g, expected=spotting().score(texts(g.words))) for g in guesses(scores)]
    return judge(**how).overheard(TABLE, explained, 0).hearing


def held(scores, table=TABLE, **how):
    return judge(**how).addressed(table, guesses(scores), Call(0, 0)).hearing


@pytest.mark.parametrize(("rival", "sure"), [(-0.5, False), (-3, False), (-4, True)])
def test_a_spend_is_asked_about_if_it_might_be_another_players(rival, sure):
    heard = overheard({"nora counters": 0, "oscar counters": rival})
    assert (heard.command, heard.sure) == (meaning(TABLE, "nora counters"), sure)


@pytest.mark.parametrize(
    ("likeliest", "phrase", "counts"),
    [
        ("second side dice dice", "second side three dice", True),
        ("nora spends counters fact", "nora spends on a fact", True),
        ("next week", "next scene", False),
        ("how many more", "how many story dice", False),
    ],
)
def test_a_phrase_may_trail_nonsense_but_not_plain_english(likeliest, phrase, counts):
    heard = overheard({likeliest: 0, phrase: -2.5})
    assert obeyed(filter(None, [heard])) == [meaning(TABLE, phrase)] * counts


def test_a_held_phrase_that_just_trails_talk_is_asked_about():
    heard = held({"the moon was green": 0, "next scene": -2.5})
    assert (heard.command, heard.sure) == (meaning(TABLE, "next scene"), False)
    assert held({"the moon was green": 0, "next scene": -5}).is_talk


@pytest.mark.parametrize(("room", "sure"), [(30, True), (900, False)])
def test_in_noise_a_natural_wording_must_be_surer(room, sure):
    heard = held({"a bit louder please": 0, "a bit slower please": -2}, room=room)
    assert (heard.command, heard.sure) == (meaning(TABLE, "louder"), sure)


@pytest.mark.parametrize(
    ("scores", "sure"),
    [
        ({"nora takes three damage no way": 0}, False),
        ({"nora takes three damage": 0, "nora takes three damage never": -2}, False),
        ({"knock two off nora": 0, "knock two off nora forget it": -2.5}, False),
        ({"start combat": 0, "start combat no": -2}, False),
        ({"start combat": 0, "start combat no": -5}, True),
        ({"nora takes three no four damage": 0}, True),
        ({"how is nora": 0, "how is nora no": -1}, True),
        ({"oh never mind": 0}, True),
        ({"oops scratch that": 0}, True),
        ({"well actually start combat": 0}, True),
    ],
)
def test_a_command_that_may_have_been_taken_back_is_not_obeyed(scores, sure):
    assert getattr(held(scores, focus("storynite")), "sure", False) == sure


def test_a_phrase_may_be_taken_back_where_there_are_no_natural_wordings():
    table = Focus(Phrasebook([Phrase("Orders", "order", addressed=["black coffee"])], {}))
    assert not held({"black coffee": 0, "black coffee no": -1}, table).sure


def test_a_question_that_changes_nothing_is_answered_even_if_unsure():
    close = {"how many story dice does nora have": 0, "how many story dice does oscar have": -0.5}
    assert overheard(close).sure


def test_a_higher_sensitivity_accepts_a_command_that_sounded_more_like_talk():
    close = {"next week": 0, "next scene": -1}
    assert [n for n in range(1, 6) if overheard(close, sensitivity=n)] == [4, 5]


@pytest.mark.parametrize(
    ("margin", "recording", "sure"), [(4, False, True), (4, True, False), (7, True, True)]
)
def test_a_held_command_must_be_clearer_when_a_clip_is_wanted(margin, recording, sure):
    heard = held({"never mind": 0, "never mine": -margin}, focus(recording=recording))
    assert (heard.text, heard.sure) == ("never mind", sure)


def test_a_call_that_the_addressed_listen_does_not_hear_comes_to_nothing():
    def called(text):
        return judge().addressed(TABLE, guesses({text: 0}), Call(START, START + 0.3)).hearing

    assert obeyed([called("companion next scene")]) == [meaning(TABLE, "next scene")]
    assert isinstance(called("companion bananas"), NotUnderstood)
    assert called("company next scene") is None


@pytest.mark.parametrize(
    ("said", "free", "span"),
    [
        ("note the mill burned", "the mill burned", (1, 4.21)),
        ("add the old mill as a place", "the old mill", (1, 4)),
        ("note the um mill burned please", "the mill burned", (1, 5)),
        ("the ferry is a place", "the ferry", (-0.21, 2)),
    ],
)
def test_free_words_are_found_wherever_they_stand(said, free, span):
    others = timed("something else")
    assert span_of(free, [others, timed(said, 0, len(said.split()))]) == pytest.approx(span)


@pytest.mark.parametrize("likeliest", ["i'm pander next scene", "company next scene"])
@pytest.mark.parametrize(("call", "counts"), [(-1, True), (-3, False)])
def test_a_call_need_only_be_in_a_likely_guess(likeliest, call, counts):
    heard = guesses({likeliest: 0, "companion next scene": call})
    found = judge().addressed(TABLE, heard, Call(START, START + 0.3)).hearing
    assert obeyed(filter(None, [found])) == [meaning(TABLE, "next scene")] * counts


@pytest.mark.parametrize(("call", "counts"), [(1, True), (-1, False)])
def test_a_call_in_running_talk_must_be_in_the_best_guess(call, counts):
    heard = guesses({"it's okay sometimes": 0, "it's okay companion": call})
    heard.sort(key=lambda guess: -guess.score)
    assert bool(likeliest_call(TABLE, heard, Pauses(a_voice()), 0)[0]) == counts


def test_a_story_is_no_call_though_a_likely_guess_lacks_its_first_words():
    story = timed("when his companion")
    heard = [Guess(story, 0), Guess(timed("companion"), -1)]
    assert likeliest_call(TABLE, heard, Pauses(a_voice()), 0) == (None, ())


@pytest.mark.parametrize("call", ["companion", "companion the attack"])
def test_a_doubtful_call_with_no_command_is_not_answered(call):
    heard = guesses({"impair the attack": 0, call: -1})
    assert judge().addressed(TABLE, heard, Call(START, START + 0.3)).hearing is None
