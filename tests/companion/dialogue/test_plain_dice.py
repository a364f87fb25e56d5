import pytest

from companion.dialogue.time_played import LONGEST_LULL
from companion.game_api.roll_replies import REFUSALS
from companion.phrases.words import words_of
from companion.prose import spell
from drivers import cues
from rules.dice.limits import Reason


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


def test_a_plain_roll_is_the_last_roll_even_after_a_restart(sit):
    table = sit("storynite")
    table("Beth rolls expert")
    check, result = table.game, table("roll twelve d one hundred")
    faces = table("read the dice")
    table.restart()
    assert faces.count(",") == 10 and table("read the dice") == faces
    assert faces in table("why")
    table("plus three")
    assert table("minus three").partition(",")[0] == result.partition(",")[0]
    assert table("roll that again").endswith("twelve d one hundred plus three minus three.")
    assert table("read the dice") != faces
    assert table.game == check


def test_a_bonus_goes_to_plain_dice_after_actions_that_roll_nothing(sit):
    table = sit("storynite")
    table("Beth rolls expert", "roll a d twenty", "Abel takes one damage")
    assert table("plus two").endswith("on a d twenty plus two.")


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("storynite", ["Beth rolls expert"]),
        ("storynite", ["Beth is an expert in persuade", "Beth tries persuade"]),
        ("storynite", ["Beth is an expert in persuade", "Beth rolled a nine on persuade"]),
        ("chance-encounters", ["four against three"]),
        ("chance-encounters", ["roll challenge four against three"]),
        ("quick-start", ["roll good"]),
    ],
)
def test_the_last_roll_is_the_games_once_it_makes_or_sets_up_one(sit, game, lines):
    table = sit(game)
    table("roll a d twenty")
    assert "d twenty" in table("what are the odds")
    table(*lines)
    table.restart()
    assert "d twenty" not in table("what are the odds")


def test_a_bonus_that_names_a_player_is_for_her_check(sit):
    table = sit("storynite")
    table("Beth rolls expert")
    total = table.status["last_roll"]["total"]
    table("roll a d twenty", "plus two for Beth")
    assert table.status["last_roll"]["total"] == total + 2


def test_a_correction_replays_a_bonus_on_the_check_that_it_was_for(sit):
    table = sit("storynite")
    table("Beth rolls expert", "plus two")
    total = table.status["last_roll"]["total"]
    table("roll a d twenty", "three not two")
    assert table.status["last_roll"]["total"] == total + 1


@pytest.mark.parametrize(
    ("game", "lines", "reply"),
    [
        ("storynite", ["Beth rolls expert", "roll that again"], "Whose Courage?"),
        ("chance-encounters", ["four against three", "plus two", "first"], "Six against three"),
        ("quick-start", ["plus two"], "There is no roll of plain dice to add to."),
    ],
)
def test_without_plain_dice_the_same_words_are_the_games(sit, game, lines, reply):
    assert reply in sit(game)(*lines)


def test_a_roll_that_is_refused_leaves_the_last_one(sit):
    table = sit("quick-start")
    table("roll three d six")
    working = table("why")
    table("roll 101d6", "plus 5000")
    assert table("why") == working


def test_every_refusal_has_its_words():
    assert set(REFUSALS) == set(Reason)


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


@pytest.mark.parametrize("game", ["storynite", "open"])
@pytest.mark.parametrize(
    "said", ["twice 2d6", "a few d6", "d100 bonus die", "5d10 count successes"]
)
def test_a_word_that_would_change_the_dice_is_never_passed_over(sit, game, said):
    assert ", on " not in sit(game)(said)
