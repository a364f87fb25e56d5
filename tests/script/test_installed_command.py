"""The installed `companion`, over stand-ins for sudo, systemctl and the accounts."""

import os
import signal
import subprocess

import pytest

from tests.support.checkout import ROOT, stand_in
from tests.support.sound_card import wait_until

STAND_INS = {
    "id": """case $1 in
        -u) if [ $WHO = root ]; then echo 0; else echo 1000; fi ;;
        *) echo "${2:-$WHO}" ;;
    esac""",
    # Its ticket has lapsed by the second time, and nobody gives the password.
    "sudo": 'mkdir "$HOME/ticket" && exec env WHO=root "$@"',
    "runuser": 'WHO=$2; while [ "$1" != -- ]; do shift; done; shift; exec "$@"',
    "systemctl": """for word; do
        case $word in stop | start) echo "$WHO $word" >>"$HOME/steps" ;; esac
    done""",
}


class Installed:
    def __init__(self, home, account="table-companion", then=""):
        self._home = home
        for name, script in STAND_INS.items():
            stand_in(home / "bin" / name, script)
        program = home / "opt/table-companion/current/bin/companion"
        stand_in(program, f'echo "$WHO $1" >>"$HOME/steps"; {then}')
        text = (ROOT / "systemd/companion").read_text()
        stand_in(
            home / "companion", text.replace("@ROOT@", str(home)).replace("@ACCOUNT@", account)
        )
        (home / "steps").touch()

    def start(self, *words):
        variables = {"HOME": self._home, "WHO": "abel"}
        variables["PATH"] = f"{self._home}/bin:{os.environ['PATH']}"
        command = [self._home / "companion", *words]
        return subprocess.Popen(command, env=variables, start_new_session=True)

    @property
    def steps(self):
        return (self._home / "steps").read_text().splitlines()


@pytest.mark.parametrize(
    ("job", "work"),
    [("doctor", ["table-companion doctor"]), ("stick", ["table-companion doctor", "abel stick"])],
)
def test_one_sudo_stops_the_service_does_the_job_and_starts_it_again(tmp_path, job, work):
    box = Installed(tmp_path)
    assert box.start(job).wait() == 0
    assert box.steps == ["root stop", *work, "root start"]


def test_a_desktops_own_user_needs_no_sudo(tmp_path):
    box = Installed(tmp_path, account="abel")
    assert box.start("doctor").wait() == 0
    assert box.steps == ["abel stop", "abel doctor", "abel start"]


def test_a_job_that_fails_gives_its_status_and_the_service_comes_back(tmp_path):
    box = Installed(tmp_path, then="exit 3")
    assert box.start("doctor").wait() == 3
    assert box.steps[-1] == "root start"


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_the_service_comes_back_when_the_terminal_has_gone(tmp_path, ending):
    box = Installed(tmp_path, then="exec sleep 60")
    with box.start("play") as command:
        wait_until(lambda: "table-companion play" in box.steps)
        os.killpg(command.pid, ending)
    assert box.steps[-1] == "root start"
