import pytest

from companion.dialogue.time_played import LONGEST_LULL
from companion.phrases.words import words_of
from companion.prose import spell
from drivers import cues


def test_every_total_can_come_up_and_no_other(sit):
    table = sit("quick-start")
    totals = {table("2d3-4").partition(",")[0].lower() for _ in range(80)}
    assert totals == set(map(spell, range(-2, 3)))


def test_they_leave_the_game_and_its_question_alone(sit):
    table = sit("storynite")
    table("Beth rolls persuade")
    before = table.game, table.journal.length
    table("roll a d twenty", "flip a coin", "pick a random player", "time played")
    assert (table.game, table.journal.length) == before
    assert table("expert").startswith("Beth's persuade")


def test_a_player_who_has_stepped_out_is_never_picked(sit):
    table = sit("quick-start")
    table("Beth steps out")
    assert {table("pick a player") for _ in range(30)} == {"I pick Abel.", "I pick Carl."}


@pytest.mark.parametrize(
    ("typed", "words"),
    [("2D6+3", "two d six plus three"), ("d20 - 1", "d twenty minus one"), ("R2D2", "r2d2")],
)
def test_dice_notation_is_read_as_it_is_said(typed, words):
    assert " ".join(words_of(typed)) == words


def test_breaks_and_a_box_left_on_are_not_time_played(sit):
    table = sit("quick-start")
    table("/wait 600", "take a break", "/wait 1800", "/hold 1")
    assert table("time played") == "Ten minutes."
    table(f"/wait {LONGEST_LULL + 60}")
    assert table("time played") == "Under a minute this sitting, and ten minutes in all."


@pytest.mark.parametrize(("player", "rattles"), [("Abel", 1), ("Beth", 0)])
def test_only_virtual_dice_rattle(sit, mocker, player, rattles):
    table, rattle = sit("storynite"), mocker.spy(cues, "rattle")
    table("Beth uses real dice", f"{player} rolls expert", "/dice 1 2 3")
    assert (table.status["last_roll"]["by"], rattle.call_count) == (player, rattles)
