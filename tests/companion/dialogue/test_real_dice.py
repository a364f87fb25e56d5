import pytest

from companion.games.chance_encounters import replies


@pytest.fixture
def table(sit):
    table = sit()
    assert table("real dice", "roll challenge, three against two") == "First side, throw three."
    return table


@pytest.mark.parametrize(
    "lines",
    [
        ["/dice 3 5 5"],
        ["/dice 3,5,5"],
        ["/dice ROLL 3 5 5"],
        ['/dice {"faces": [3, 5, 5]}'],
        ["three five and five"],
        ["/dice 3", "five", "/hold 2 five"],
        ["/dice booting, v2", "/dice 3 5 5"],
        ["/wait 600", "/dice 3 5 5"],
    ],
)
def test_faces_come_by_reader_or_voice_in_any_pieces(table, lines):
    table(*lines, "/dice 1 2")
    assert table.status["last_roll"] == {"sides": [[3, 5, 5], [1, 2]], "winner": 1}


@pytest.mark.parametrize(
    ("reading", "fault"),
    [("1 2 3", "That makes four dice, which is too many."), ("0", "A die can't show zero.")],
)
def test_a_bad_reading_is_refused_and_the_throw_asked_for_again(table, reading, fault):
    assert table("/dice 6", f"/dice {reading}") == f"{fault} First side, throw three."
    table("/dice 1 1 1", "/dice 2 2")
    assert table.status["last_roll"]["sides"] == [[1, 1, 1], [2, 2]]


def test_readings_are_ignored_when_no_throw_is_wanted(table):
    table("cancel the throw")
    before = table.game
    assert (table("/dice 1 2 3"), table.game) == ("", before)


def test_a_restart_keeps_the_faces_so_far(table):
    table("/dice 3 5")
    assert table.restart().endswith("First side, one more die.")


def test_undo_takes_back_whatever_came_last(table):
    assert table("/dice 3 5", "undo") == "Undone: those dice. First side, throw three."
    assert table("set Beth to two story dice", "undo").startswith("Undone: setting Beth to two.")


def test_a_pattern_reads_another_makers_reader(sit):
    table = sit(reader={"pattern": r"ON_FACE value: (\d+)"})
    table("real dice", "roll challenge, one against one", "/dice Roll state: ROLLING value: 2")
    table("/dice Roll state: ON_FACE value: 4", "/dice Roll state: ON_FACE value: 1")
    assert table.status["last_roll"]["sides"] == [[4], [1]]


def test_dice_already_thrown_outlast_a_change_of_wording(sit, monkeypatch):
    table = sit()
    table("real dice", "roll challenge, two against one", "/dice 3 3")
    monkeypatch.setitem(replies.SIDE, 1, "side one")
    table.restart()
    table("/dice 5")
    assert table.status["last_roll"]["sides"] == [[3, 3], [5]]


def test_a_garbled_line_asks_for_the_whole_throw_again(table):
    again = "I couldn't read those dice. First side, throw three."
    assert table("/dice 6", "/dice 3 \x01") == again
    table("/dice 1 1 1", "/dice 2 2")
    assert table.status["last_roll"]["sides"] == [[1, 1, 1], [2, 2]]
    assert table("/dice 3 \x01") == ""


def test_a_pixels_die_that_is_only_picked_up_is_not_a_roll(sit):
    table = sit(reader={"pixels": True})
    table("real dice", "roll challenge, one against one")
    for state in ("HANDLING 6", "ON_FACE 6", "ROLLING 2", "ON_FACE 4", "ROLLING 3", "ON_FACE 1"):
        table("/dice Roll state: {} value: {}".format(*state.split()))
    assert table.status["last_roll"]["sides"] == [[4], [1]]
