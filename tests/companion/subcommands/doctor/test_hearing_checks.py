import pytest

from companion.hearing.listener import TOO_SLOW
from companion.problem import Problem
from companion.settings import Settings
from companion.subcommands.doctor.hearing import check_echo, check_speed
from tests.support.sitting import model


@pytest.mark.parametrize(
    ("delay", "verdict"), [(0.1, "fine. It cancels its echo"), (3.5, "not working here")]
)
def test_it_tries_the_echo_in_the_room(card, delay, verdict):
    card.loop_back(delay)
    assert check_echo(Settings()).startswith(verdict)


def test_it_says_when_the_setting_turns_cancelling_off():
    assert check_echo(Settings(echo_cancelling=False)).startswith("off")


def test_it_knows_that_the_daemon_fell_behind(sit, tmp_path):
    table = sit()
    table.daemon.post(TOO_SLOW)
    assert "too slow" in table.said()
    with pytest.raises(Problem, match="too slow to keep up with the talk when it last ran"):
        check_speed(Settings(), tmp_path / "games")


@pytest.mark.parametrize("seconds", [0.5, 60])
def test_it_times_a_sentence(tmp_path, mocker, seconds):
    mocker.patch("companion.subcommands.doctor.hearing.time").monotonic.side_effect = [0, seconds]
    try:
        verdict = check_speed(Settings(model=model()), tmp_path)
    except Problem as problem:
        verdict = str(problem)
    assert verdict.startswith("fine. Hearing" if seconds < 1 else "It is too slow")
