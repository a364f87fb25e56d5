from random import SystemRandom

import pytest

from companion.store import Store
from drivers.buttons import MockButtons
from drivers.device import DeviceError
from drivers.microphone import MockMicrophone
from tests.support.sitting import model


def test_a_new_game_keeps_the_old_one_which_can_be_resumed_by_voice(sit):
    table = sit()
    table("set Beth to four story dice")
    before = table.game
    table("new game, story night")
    assert (table.status["game"], table.each("name")) == ("storynite", ["Abel", "Beth", "Carl"])
    table("resume chance encounters")
    table.restart()
    assert table.game == before


def test_resuming_says_the_last_action(sit):
    table = sit()
    said = table("roll challenge, four against three")
    assert f"The last thing was: {said}" in table.restart()


def test_undo_and_redo_go_any_number_of_steps_across_a_restart(sit):
    table = sit()
    games = [table.game]
    for line in ["skip introductions", *["next scene", "/tap 2", "first side, two dice"] * 90]:
        table(line)
        games += [table.game] if table.game != games[-1] else []
    table.restart()
    for game in reversed(games[:-1]):
        assert table("undo").startswith("Undone: ")
        assert table.game == game
    assert table("undo") == "There is nothing to undo in this game."
    table.restart()
    table(*["redo"] * (len(games) - 1))
    assert table.game == games[-1]


def test_redo_restores_the_same_dice_and_a_new_action_ends_it(sit):
    table = sit(seed=None)
    said, roll = table("roll challenge, thirty against thirty"), table.status["last_roll"]
    assert isinstance(table.daemon.box.situation.random, SystemRandom)
    assert table("undo", "redo") == f"Redone: the roll. {said}"
    assert table.status["last_roll"] == roll
    assert table("undo", "next scene", "redo") == "There is nothing to redo."


def test_an_action_is_on_the_disk_before_it_is_spoken(sit, mocker):
    table = sit()

    def look(text, *_, **__):
        with Store.read(table.settings.data_dir) as store:
            saved.append((text, store.entries(1)[-1].said))

    saved = []
    mocker.patch.object(table.daemon.printer, "said", look)
    table("set Beth to four story dice")
    assert saved == [("Beth has four story dice.",) * 2]


def test_the_voices_pace_volume_and_brevity_are_remembered(sit):
    table = sit()
    table("faster", "quieter", "say less")
    table.restart()
    preferences = table.daemon.box.preferences
    assert (preferences.words_a_minute, preferences.volume) == (210, 0.5)
    assert table("skip introductions") == "Introductions skipped."


def test_a_tip_is_given_twice_even_across_a_restart(sit):
    table = sit()
    said = [table("real dice"), table.restart() and table("real dice"), table("real dice")]
    assert ["I'll name each throw" in reply for reply in said] == [True, True, False]


def test_a_name_that_cannot_be_heard_is_reported_at_once_and_its_colour_works(sit):
    table = sit(players="Abel,Иван", model=model())
    assert "I can't hear the name Иван. Say blue for Иван" in table.greeting
    assert table("how many story dice does blue have") == "Иван has no story dice."


def test_a_wake_word_that_cannot_be_heard_gives_way_to_the_usual_one(sit):
    table = sit(wake_word="zzyzxq", model=model())
    assert "so say companion instead" in table.greeting


def test_a_break_outlasts_a_restart_without_the_microphone_being_opened(sit, mocker):
    table = sit("storynite")
    question = table("take two damage")
    table("take a break")
    opened = mocker.spy(MockMicrophone, "open")
    assert table.restart().startswith("We're still on a break.")
    assert not opened.called
    assert table("/hold 1").endswith(question)
    assert opened.called
    assert "break" not in table.restart()


def test_a_restart_ends_a_break_that_no_button_could(sit, mocker):
    table = sit()
    table("take a break")
    mocker.patch.object(MockButtons, "open", side_effect=DeviceError("The buttons are gone."))
    opened = mocker.spy(MockMicrophone, "open")
    assert "break" not in table.restart()
    assert opened.called


@pytest.mark.parametrize(
    ("game", "line"), [(None, "we're ready"), ("storynite", "we're all ready")]
)
def test_being_ready_ends_the_seating(sit, game, line):
    reply = sit(game, players="")("/tap 1", "/tap 2", line)
    assert reply.startswith("StoryNite" if game else "Which game?")
