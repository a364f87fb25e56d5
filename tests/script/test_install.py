"""script/install, rehearsed in a scratch root. systemctl, apt and chown are never really run."""

import json
import os

import pytest

from tests.support.checkout import ROOT, copy_checkout, run, stand_in, succeed

NEW_GAME = ("play", "--mock", "--game", "chance-encounters", "--players", "Abel,Beth,Carl")


class Box:
    def __init__(self, home):
        self.home, self.root, self.checkout = home, home / "root", copy_checkout(home / "checkout")
        self.root.mkdir()
        self.settings = self.root / "etc/table-companion/settings.toml"
        self.games = self.root / "var/lib/table-companion"

    def install(self, *options, expect=0, **variables):
        script = self.checkout / "script" / "install"
        done = run(script, "--root", self.root, *options, home=self.home, **variables)
        assert done.returncode == expect, done.stderr
        return done.stderr

    def companion(self, *arguments, **variables):
        command = self.root / "usr/local/bin/companion"
        return succeed(command, *arguments, home=self.home, **variables).stdout

    def game(self):
        return json.loads(self.companion("status", "--json"))["game"]

    def versions(self):
        return list(self.root.glob("opt/table-companion/version-*"))

    def read(self, path):
        return (self.root / path).read_text()

    def files(self):
        return {str(path.relative_to(self.root)) for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def box(tmp_path):
    return Box(tmp_path)


def test_install_upgrade_and_uninstall_keep_the_games_and_the_settings(box):
    said = box.install()
    assert "Rehearsing: companion fetch" in said
    assert "Rehearsing: systemctl restart table-companion.service" in said
    assert "pipewire-alsa" not in said
    assert "nologin" in box.read("etc/passwd")
    assert box.read("etc/group").count(":table-companion\n") == 3
    assert '== "table-companion"' in box.read("etc/polkit-1/rules.d/50-table-companion.rules")
    box.companion(*NEW_GAME, "--data-dir", box.games)
    box.settings.write_text("sensitivity = 2\n")
    first = box.versions()

    box.install()
    assert len(box.versions()) == 1
    assert box.versions() != first
    assert box.game() == "chance-encounters"

    assert "disable --now" in box.install("--uninstall")
    assert box.settings.read_text() == "sensitivity = 2\n"
    assert (box.games / "games.db").exists()
    left = {path for path in box.files() if "companion" in path}
    assert all(path.startswith(("var/lib/", "etc/table-companion/")) for path in left)


def test_an_upgrade_that_fails_leaves_the_old_version_working(box):
    box.install()
    box.companion(*NEW_GAME, "--data-dir", box.games)
    unit = "etc/systemd/system/table-companion.service"
    before = box.versions(), box.read(unit)

    (box.checkout / "systemd/table-companion.service").write_text("unstartable")
    refuse = f'[ "$1" != restart ] || ! grep -q unstartable {box.root / unit}'
    stand_in(box.root / "stand-ins/systemctl", refuse)
    assert "the one you had is back" in box.install(expect=1)

    (box.checkout / "companion/cli.py").write_text("raise SystemExit('broken')")
    said = box.install(expect=1)
    assert ("untouched" in said, "systemctl" in said) == (True, False)

    assert (box.versions(), box.read(unit)) == before
    assert box.game() == "chance-encounters"


def test_a_desktop_gets_the_user_unit_and_the_doctor_borrows_the_hardware(box):
    stand_in(box.root / "usr/bin/pipewire", "")
    stand_in(box.root / "stand-ins/companion", "exit 1")
    stand_in(box.root / "stand-ins/install_packages", '[ "$1" != pipewire-alsa ]')
    said = box.install(SUDO_USER="abel")
    assert "apt would not add pipewire-alsa, and nothing was removed" in said
    assert "loginctl enable-linger abel" in said
    assert "systemctl --user --machine abel@ restart" in said
    assert "When you can, run: companion fetch" in said
    assert '== "abel"' in box.read("etc/polkit-1/rules.d/50-table-companion.rules")
    units = {path for path in box.files() if path.startswith("etc/") and path.endswith(".service")}
    mounts_sticks = "etc/systemd/system/table-companion-stick@.service"
    assert units == {"etc/systemd/user/table-companion.service", mounts_sticks}

    stand_in(box.home / "bin/id", "echo 0")
    stand_in(box.home / "bin/systemctl", 'echo "$@"')
    stand_in(box.home / "bin/runuser", 'echo "$@"')
    steps = box.companion("doctor", PATH=f"{box.home}/bin:{os.environ['PATH']}").splitlines()
    stop, doctor, start = steps[-3:]
    assert (" stop " in stop, " start " in start) == (True, True)
    assert doctor.startswith("-u abel -- env")
    assert f"COMPANION_CONFIG={box.settings}" in doctor

    stand_in(box.home / "bin/journalctl", "echo this boot")
    (box.games / "faults.log").write_text("last night\n")
    logs = box.companion("logs", PATH=f"{box.home}/bin:{os.environ['PATH']}")
    assert logs.splitlines()[1::2] == ["last night", "this boot"]


def test_apt_may_never_remove_a_package(tmp_path):
    stand_in(tmp_path / "bin/sudo", '"$@"')
    stand_in(tmp_path / "bin/dpkg-query", "exit 1")
    stand_in(tmp_path / "bin/apt-get", 'echo "apt-get $*"; exit 100')
    script = f". {ROOT}/script/lib.sh; install_packages pipewire-alsa"
    done = run("sh", "-c", script, home=tmp_path, PATH=f"{tmp_path}/bin:{os.environ['PATH']}")
    installs = [line for line in done.stderr.splitlines() if "apt-get" in line and "-alsa" in line]
    assert (done.returncode, ["--no-remove" in line for line in installs]) == (1, [True, True])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--frobnicate"], "don't know the option"),
        (["--desktop"], "needs a name"),
        (["--desktop", 'a"b'], "not the name of a user"),
        (["--root", ""], "needs a name"),
        (["--root", "absent"], "no folder"),
        (["--uninstall"], "not installed"),
    ],
)
def test_a_wrong_option_changes_nothing(tmp_path, options, cause):
    done = run(ROOT / "script/install", "--root", tmp_path, *options, home=tmp_path)
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert not list(tmp_path.iterdir())
