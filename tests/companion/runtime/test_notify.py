import os
import socket
import sys

import pytest

from companion.problem import Problem
from companion.runtime.notify import Notifier, power_off


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """Stands where systemd would. Calling it gives the messages so far."""
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    address = "notify" if request.param == "path" else f"@table-companion-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    monkeypatch.delenv("WATCHDOG_PID", raising=False)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)

        def received():
            try:
                return [listener.recv(99).decode(), *received()]
            except BlockingIOError:
                return []

        yield received


def test_systemd_hears_of_the_start_and_the_stop(systemd):
    notifier = Notifier()
    notifier.ready()
    notifier.stopping()
    assert systemd() == ["READY=1", "STOPPING=1"]


def test_a_busy_loop_feeds_the_watchdog_four_times_a_period(systemd):
    notifier = Notifier()
    for turn in range(2000):
        notifier.alive(turn / 100)
    assert systemd() == ["WATCHDOG=1"] * 4


@pytest.mark.parametrize(
    "setting", [("WATCHDOG_USEC", ""), ("WATCHDOG_USEC", "soon"), ("WATCHDOG_PID", "0")]
)
def test_a_watchdog_that_is_not_ours_is_not_fed(systemd, monkeypatch, setting):
    monkeypatch.setenv(*setting)
    Notifier().alive(0)
    assert systemd() == []


def test_outside_systemd_nothing_is_sent(systemd, caplog):
    Notifier({}).ready()
    assert (systemd(), caplog.text) == ([], "")


def test_a_socket_that_has_gone_is_only_logged(tmp_path, caplog):
    Notifier({"NOTIFY_SOCKET": str(tmp_path / "gone")}).ready()
    assert "READY=1" in caplog.text


def test_the_power_off_command_is_run_without_a_shell(tmp_path):
    power_off(())
    power_off(["touch", str(tmp_path / "off; $HOME")])
    assert [path.name for path in tmp_path.iterdir()] == ["off; $HOME"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["false"], "false refused"),
        (["no-such-program"], "could not be run"),
        (["nul\0"], "could not be run"),
    ],
)
def test_a_failure_to_power_off_names_the_cause(command, cause):
    with pytest.raises(Problem, match=cause):
        power_off(command)


def test_a_power_off_command_that_hangs_is_given_up_on(monkeypatch):
    monkeypatch.setattr("companion.runtime.notify.POWER_OFF_SECONDS", 0.05)
    with pytest.raises(Problem, match="did not answer"):
        power_off([sys.executable, "-c", "import time; time.sleep(60)"])
