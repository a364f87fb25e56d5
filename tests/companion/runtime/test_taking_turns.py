"""Interrupting it, and keeping its speech from piling up. The mock speaker is made to wait."""

import threading
from contextlib import contextmanager

import pytest

from companion.events import DeviceChanged, Heard, NotUnderstood, Reading, Trouble
from companion.phrases.words import words_of
from companion.runtime.device_news import SETTLED
from tests.support.sound_card import PATIENCE

THROW = "First side, throw three."


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene")
    return table


@contextmanager
def speaking(table, *lines):
    """Inside, it is in the first sentence of its reply. Gives the sentences that then follow."""
    daemon, begun, released, rest = table.daemon, threading.Event(), threading.Event(), []
    voice, speaker, sentences = daemon.rig.voice, daemon.rig.speaker, {}
    render = voice.render

    def numbered(text, pace):
        """A sentence is known again by its rate, which outlasts a change of volume."""
        sound = render(text, pace)
        sentences[rate := 8_000 + len(sentences)] = text.strip()
        return type(sound)(sound.samples, rate)

    def play(sound, cancelled):
        if begun.is_set():
            return rest.append(sentences.get(sound.rate, "(rattle)"))
        begun.set()
        return released.wait(PATIENCE)

    voice.render, speaker.play = numbered, play
    for line in lines:
        daemon.handle(heard(table, line))
    (thread := threading.Thread(target=daemon.announcer.speak_all)).start()
    assert begun.wait(PATIENCE)
    try:
        yield rest
    finally:
        released.set()
        thread.join()
    table.said()


def heard(table, words, addressed=True):
    match = table.daemon.dispatcher.attention.focus(addressed=True).addressed(words_of(words))
    return Heard(words, match.command, addressed=addressed)


def post(table, *events):
    for event in events:
        table.daemon.post(event)
        table.wait(0)


def test_stop_ends_the_reply_and_what_is_behind_it(table):
    with speaking(table, "teach me", "where are we") as rest:
        post(table, heard(table, "stop"))
    assert rest == []


def test_time_out_needs_no_wake_word_and_is_said_at_once(table):
    with speaking(table, "teach me") as rest:
        post(table, heard(table, "next scene", False), heard(table, "time out", False))
    assert (rest[0], len(rest), table.status["storyteller"]) == ("Time out.", 2, "Abel")


def test_words_that_it_is_saying_are_not_obeyed(table):
    table("make a note, next scene, she cried")
    with speaking(table, "read the notes"):
        post(table, heard(table, "next scene", False))
    assert table("next scene").startswith("Beth tells")


def test_an_addressed_command_replaces_the_reply(table):
    with speaking(table, "teach me") as rest:
        post(table, heard(table, "how many story dice"))
    assert rest == ["Abel none, Beth one, Carl one."]


def test_so_do_addressed_words_that_it_cannot_place(table):
    with speaking(table, "teach me") as rest:
        post(table, NotUnderstood())
    assert " ".join(rest) == "I didn't get that. Ask: what can I say."


def test_a_hands_free_command_waits_for_the_end_and_is_obeyed_once(table):
    whole = table("teach me")
    with speaking(table, "teach me") as rest:
        post(table, *[heard(table, "next scene", False)] * 2)
        assert table.status["storyteller"] == "Abel"
    assert whole.endswith(rest[0]) or f"{rest[0]} {rest[1]}" in whole
    assert table.status["storyteller"] == "Beth"


def test_a_bare_answer_before_the_question_is_put_is_talk(table):
    with speaking(table, "teach me", "new challenge"):
        asking = table.daemon.box.conversation.asking
        post(table, heard(table, "four", False))
    assert asking and table.daemon.box.conversation.asking is asking


def test_stop_does_not_lose_a_read_back_that_has_not_begun(table):
    with speaking(table, "teach me", "Beth spends on a fact") as rest:
        post(table, heard(table, "stop"))
    assert rest[0].startswith("Beth spends one")


def test_a_flood_of_bad_readings_is_answered_once(table):
    table("real dice", "roll challenge, three against two", "roll challenge")
    with speaking(table, "how many story dice") as rest:
        post(table, *(Reading((face,)) for face in [7, 8, 9] * 5))
    assert rest == ["A die can't show nine.", THROW]


def test_prompts_for_dice_that_have_come_are_dropped_and_the_result_is_kept(table):
    table("real dice", "roll challenge, three against two")
    with speaking(table, "how many story dice", "roll challenge") as rest:
        post(table, *(Reading((face,)) for face in (9, 6, 6, 6, 1, 2)))
    assert rest[0].startswith("First side wins")
    assert not any("throw" in sentence or "more di" in sentence for sentence in rest)


def test_a_repeat_is_said_once_but_each_change_is_read_back(table):
    table("set Beth to three story dice")
    twice = ["how many story dice"] * 2 + ["set Beth to one story die", "undo"] * 2
    with speaking(table, "are you there", *twice) as rest:
        post(table, *[Trouble("The disk is nearly full.")] * 3)
    assert rest.count("Abel none, Beth three, Carl one.") == 1
    assert rest.count("The disk is nearly full.") == 1
    assert sum(sentence.startswith("Undone") for sentence in rest) == 2


@pytest.mark.parametrize("device", ["reader", "microphone", "speaker"])
def test_a_loose_cable_leaves_one_piece_of_news_waiting(table, device):
    table("how many story dice")  # which a speaker that comes back says again
    with speaking(table, "are you there") as rest:
        post(table, *[DeviceChanged(device, "It has stopped."), DeviceChanged(device, None)] * 15)
    assert 1 <= len(rest) <= 2


def test_a_loose_cable_is_named_once_and_then_left_until_it_settles(table):
    said = [table(f"/{verb} reader") for verb in ("unplug", "plug") * 8]
    assert said[4:] == ["The dice reader keeps dropping out; check its cable.", *[""] * 11]
    assert table(f"/wait {SETTLED}") == "The dice reader is back."
