import re
import subprocess
import sys

import pytest

from companion.games.catalogue import GAMES
from companion.settings import Settings
from companion.userfile import load
from tests.support.checkout import ROOT

SYSTEM = ROOT / "systemd/table-companion.service"
USER = ROOT / "systemd/user/table-companion.service"
SETTINGS = ROOT / "systemd/settings.toml"
PROGRAM = "/opt/table-companion/current/bin/companion"


def analyse(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def verify(text, folder, scope):
    # It insists that the program exists.
    (unit := folder / SYSTEM.name).write_text(text.replace(PROGRAM, sys.executable))
    return analyse("verify", scope, "--recursive-errors=no", "--man=no", unit)


@pytest.mark.parametrize(("unit", "scope"), [(SYSTEM, "--system"), (USER, "--user")])
def test_systemd_accepts_the_unit_and_would_not_if_it_were_misspelt(
    unit, scope, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    done = verify(unit.read_text(), tmp_path, scope)
    assert done.returncode == 0, done.stderr
    assert unit.name not in done.stderr
    assert verify(unit.read_text().replace("WatchdogSec", "Watchdog"), tmp_path, scope).returncode


def test_exposure_is_at_most_3_with_sound_buttons_and_serial_allowed():
    done = analyse("security", "--offline=true", "--threshold=30", SYSTEM)
    assert done.returncode == 0, done.stdout + done.stderr
    for device in ("alsa", "gpiochip", "ttyUSB", "ttyACM"):
        assert f"char-{device}:rw" in done.stdout
    assert "Service has no access to the host's network" in done.stdout
    assert "Service potentially has access to hardware devices" in done.stdout


@pytest.mark.parametrize("unit", [SYSTEM, USER])
def test_the_unit_watches_the_daemon_and_keeps_the_table_out_of_the_journal(unit):
    lines = set(unit.read_text().splitlines())
    assert {"Type=notify", "Restart=on-failure", "StandardOutput=null", "LimitCORE=0"} <= lines


def test_the_settings_file_shows_every_setting_with_its_true_default(tmp_path):
    (uncommented := tmp_path / "settings.toml").write_text(
        re.sub(r"^#(?=\w)", "", SETTINGS.read_text(), flags=re.MULTILINE)
    )
    shown = load(uncommented, Settings)
    examples = {"power_off": True, "table_file": True, "model": True, "data_dir": True}
    examples |= {"buttons": {"chip"}, "reader": {"pattern"}, "house_rules": True}
    examples |= {"transcriber": True}
    assert shown.model_dump(exclude=examples) == Settings().model_dump(exclude=examples)

    everything, named = Settings().model_dump(), shown.model_dump(exclude_unset=True)
    everything["house_rules"] = {r: False for game in GAMES.values() for r in game.house_rules}
    assert (everything.keys(), everything["house_rules"]) == (named.keys(), shown.house_rules)
    for name, section in everything.items():
        if isinstance(section, dict):
            assert section.keys() == named[name].keys()
