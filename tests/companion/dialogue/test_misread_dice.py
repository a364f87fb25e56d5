import pytest


def test_a_bonus_that_came_after_the_misread_die_stands(sit):
    table = sit("storynite")
    table("real dice", "Abel rolls nature as an expert", "one two three", "clever")
    assert "eleven" in table("the one was a six")
    assert table.status["last_roll"]["dice"] == [6, 2, 3]
    assert table.status["last_roll"]["total"] == 11


def test_an_exchange_is_worked_out_again_after_a_restart(sit):
    table = sit("storynite", "Abel")
    table("Abel is a master in combat", "add a wolf", "start combat", "real dice")
    table("Abel attacks the wolf", "one one two two", "two three")
    assert table.each("health") == [7]
    table.restart()
    table("Abel's two was a six")
    assert table.each("health") == [10]
    assert table.status["enemies"][0]["health"] == 7


@pytest.mark.parametrize(
    ("game", "lines", "total"),
    [
        ("storynite", ["Abel is proficient in nature", "Abel rolled two and three on nature"], 7),
        ("quick-start", ["real dice", "roll plain", "two three"], 7),
        ("open", ["real dice", "roll a d twenty plus one", "three"], 6),
    ],
)
def test_a_die_is_put_right_in_every_game(sit, game, lines, total):
    table = sit(game)
    table(*lines, "the three was a five")
    assert table.status["last_roll"]["total"] == total


@pytest.mark.parametrize(
    "correction", ["the two was a nine", "the four was a five", "the dice were one two three"]
)
def test_a_correction_that_does_not_fit_changes_nothing(sit, correction):
    table = sit("quick-start")
    table("real dice", "roll plain", "two three")
    before = table.game
    table(correction)
    assert table.game == before


def test_the_companions_own_dice_cannot_be_changed(sit):
    table = sit("quick-start")
    table("roll plain")
    assert "no real dice" in table("the dice were six six")
