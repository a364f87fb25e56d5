"""It says so once, carries on with what is left, and recovers by itself."""

import pytest

from companion.journal.journal import Journal
from companion.runtime.daemon import WENT_WRONG
from companion.runtime.gestures import STUCK
from drivers.buttons import MockButtons
from drivers.device import DeviceError
from drivers.voice import MockVoice
from tests.support.saved_games import full_disk


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene")
    return table


@pytest.mark.parametrize(
    ("plug", "part"), [("mic", "microphone"), ("speaker", "speaker"), ("reader", "dice reader")]
)
def test_an_unplugged_part_is_missed_once_and_play_goes_on(table, plug, part):
    assert part in table(f"/unplug {plug}")
    assert table("/wait 600") == ""
    assert table("/tap 2").startswith("Beth spends one")
    assert table(f"/plug {plug}").startswith(f"The {part} is back.")


def test_what_was_said_while_the_speaker_was_out_is_said_again(table):
    missed = table("/unplug speaker", "/tap 2")
    assert table("/plug speaker").endswith(missed)


def test_a_voice_that_crashes_is_reported_once_and_the_sentence_is_not_lost(table, mocker):
    render, crashes = MockVoice.render, [DeviceError("The voice stopped.")]

    def flaky(voice, *sentence):
        if crashes:
            raise crashes.pop()
        return render(voice, *sentence)

    mocker.patch.object(MockVoice, "render", flaky)
    assert table("how many story dice").count("The voice stopped.") == 1
    assert "Abel none, Beth one, Carl one." in table.daemon.rig.voice.said
    assert "voice" not in table("how many story dice")


def test_a_voice_that_stays_dead_stops_nothing(table, mocker):
    mocker.patch.object(MockVoice, "render", side_effect=DeviceError("The voice stopped."))
    said = table("/tap 2") + table("/tap 3")
    assert (said.count("The voice stopped."), table.each("story_dice")) == (1, [0, 0, 0])


def test_a_stuck_button_is_reported_once_and_holds_nobody_up(table):
    table.console.edge(1, down=True)
    for _ in range(100):
        table.wait(1)
    assert table.said().count("The red button is stuck") == 1
    assert table("/tap 2").startswith("Beth spends one")


def test_a_button_that_is_down_at_power_on_takes_no_seat(sit, mocker):
    open_ = MockButtons.open
    mocker.patch.object(MockButtons, "open", lambda buttons: (open_(buttons), buttons.press(3)))
    table = sit(None, None)
    table.wait(STUCK + 1)
    assert table.said().startswith("The green button is stuck")
    assert table.status["players"] == []


@pytest.mark.parametrize("jump", [-1e9, 1e9])
def test_a_clock_that_jumps_changes_nothing(table, mocker, jump):
    table("new challenge")
    mocker.patch("time.time", return_value=1.7e9 + jump)
    assert table("/tap 1 4", "/tap 1 3").startswith("Four against three.")
    table("new game, quick start")
    table.restart()
    assert table.status["game"] == "quick-start"


def test_on_a_full_disk_it_warns_plays_on_and_saves_the_backlog(table):
    with full_disk():
        said = table("/tap 2") + table("/tap 3") + table("/wait 60")
    assert said.count("can't save") == 1
    assert "sav" in table("/wait 60")
    table.restart()
    assert table.each("story_dice") == [0, 0, 0]


def test_a_damaged_database_is_kept_and_the_latest_backup_is_played(sit, tmp_path):
    with sit() as table:
        table("set Beth to four story dice")
    (tmp_path / "games/games.db").write_bytes(b"not a database" * 999)
    table = sit(None, None)
    assert "damaged" in table.greeting
    assert table.each("story_dice") == [0, 4, 0]
    assert (tmp_path / "games/damaged-1/games.db").read_bytes() == b"not a database" * 999


def test_a_fault_of_its_own_ends_one_command_and_not_the_evening(table, mocker, caplog):
    before, said = table.game, mocker.patch.object(table.daemon.printer, "said")
    broken = mocker.patch.object(Journal, "commit", side_effect=KeyError("Beth's secret"))
    table("next scene")
    said.assert_called_once_with(WENT_WRONG, [], private=False)
    assert ("KeyError" in caplog.text, "secret" in caplog.text, table.game) == (True, False, before)
    mocker.stop(broken)
    table("next scene")
    assert table.status["storyteller"] == "Beth"
