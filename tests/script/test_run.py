import json
import os
import shutil

import pytest

from tests.support.checkout import copy_checkout, run, stand_in, succeed


def test_a_fresh_checkout_sets_itself_up_once_and_keeps_its_input_and_output_clean(tmp_path):
    script = copy_checkout(tmp_path / "a folder") / "script" / "run"
    arguments = ("--mock", "--json", "--seed", "1")
    typed = "roll challenge, four against three\n/status\n"

    first, second = (succeed(script, *arguments, home=tmp_path, typed=typed) for _ in range(2))

    lines = [json.loads(line) for line in first.stdout.splitlines()]
    assert [len(line["status"]["last_roll"]["sides"]) for line in lines if "status" in line] == [2]
    assert "Installing" in first.stderr
    assert (second.stdout, "Installing" in second.stderr) == (first.stdout, False)


class OfflineMachine:
    """A checkout that is set up, on a machine where apt, pip and every download fail."""

    def __init__(self, home):
        self.home, self.checkout = home, copy_checkout(home / "checkout")
        venv = self.checkout / ".venv"
        fail = f'cat >/dev/null; echo "${{0##*/}} $*" >>{home}/tried; echo chatter; exit 1'
        stand_in(home / "bin" / "apt-get", fail)
        stand_in(home / "bin" / "dpkg-query", "exit 1")
        stand_in(home / "bin" / "sudo", '"$@"')
        stand_in(venv / "bin" / "python", "exit 1")
        stand_in(
            venv / "bin" / "companion", f'if [ "$1" = fetch ]; then {fail}; fi; echo "$@"; cat'
        )
        (venv / "made-at").write_text(str(venv))
        shutil.copy(self.checkout / "pyproject.toml", venv / "installed-plain")

    def run(self, *arguments):
        (self.home / "tried").write_text("")
        path = f"{self.home / 'bin'}:{os.environ['PATH']}"
        script = self.checkout / "script" / "run"
        return succeed(script, *arguments, home=self.home, typed="typed", PATH=path, PYTHON="")

    @property
    def tried(self):
        return (self.home / "tried").read_text()


@pytest.fixture
def machine(tmp_path):
    return OfflineMachine(tmp_path)


def test_play_goes_on_without_packages_or_a_model_and_apt_is_not_tried_twice(machine):
    for first_time in (True, False):
        done = machine.run()
        assert done.stdout == "play\ntyped"
        assert "sudo apt-get install espeak-ng" in done.stderr
        assert "companion fetch" in machine.tried
        assert ("apt-get" in machine.tried) == first_time


@pytest.mark.parametrize("option", [["--config", "my box.toml"], ["--config=my box.toml"]])
def test_the_download_follows_the_settings_that_play_will_use(machine, option):
    assert machine.run(*option).stdout.startswith("play --config")
    assert "companion fetch --config my box.toml" in machine.tried


@pytest.mark.parametrize("line", ["play --mock", "status --json", "games", "--help", "play --help"])
def test_what_needs_no_hardware_fetches_nothing(machine, line):
    assert (machine.run(*line.split()).stdout, machine.tried) == (f"{line}\ntyped", "")


def test_an_update_that_fails_falls_back_on_what_is_installed(machine):
    (machine.checkout / "pyproject.toml").write_text("# changed")
    done = machine.run("status")
    assert (done.stdout, "couldn't update" in done.stderr) == ("status\ntyped", True)


def test_a_python_that_will_not_do_is_named(machine):
    done = run(machine.checkout / "script" / "run", home=machine.home, PYTHON="false")
    assert (done.returncode, "3.11 or later, which false is not" in done.stderr) == (1, True)
