"""The real daemon and the command line, each in a process of its own."""

import os
import subprocess

import pytest

from companion.stick import wording
from tests.support.program import THREE_PLAYERS, Playing, companion
from tests.support.stick import stick_with, story, written


@pytest.fixture
def flags(tmp_path, monkeypatch):
    """For a machine with no devices and no model."""
    (alsa := tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(alsa))
    monkeypatch.setenv("COMPANION_MODEL", str(tmp_path / "no-model"))
    (settings := tmp_path / "settings.toml").write_text("data_dir = 'games'\nbuttons.pins = []")
    return "--config", settings


def test_play_goes_on_while_a_stick_hangs_and_the_next_one_waits_its_turn(flags, tmp_path):
    stick = stick_with(tmp_path / "stick", {"salt.toml": story("The Salt Road")})
    (port := tmp_path / "port").mkdir()
    options = {"stdin": subprocess.PIPE, "COMPANION_STICKS": str(port)}
    with Playing(*flags, *THREE_PLAYERS, **options) as daemon:
        os.mkfifo(port / "sda1.pipe")
        daemon.says(wording.ARRIVED)
        daemon.type(f"/stick {stick}")
        daemon.type("roll challenge, two against one")
        daemon.says("side wins")
        (port / "sda1.lost").touch()
        (port / "sda1.pipe").unlink()
        daemon.says(wording.PULLED_OUT)
        daemon.says("Shelved: The Salt Road.")
        daemon.type("load the salt road")
        daemon.says("It begins at dawn.")
    assert "side" in written(stick, "Game 1*.md")
    assert "stick: it was pulled out" in written(stick, "Fault log.txt")
    assert "Model: fault." in written(stick, "Doctor*")


def test_the_command_shelves_and_writes_and_prints_each_mistake(flags, tmp_path):
    stick = stick_with(tmp_path / "stick", {"salt.toml": story("Salt"), "x.toml": "tone = 3"})
    done = companion("stick", stick, *flags)
    assert (done.returncode, done.stdout.startswith("Shelved: Salt.")) == (1, True)
    assert "x.toml, line 1: tone: it should be" in done.stderr
    assert "Speaker: fault." in written(stick, "Doctor*")

    (stick / "x.toml").unlink()
    done = companion("stick", stick, *flags, "--report", "-", typed="All is well.\n")
    assert (done.returncode, written(stick, "Doctor*")) == (0, "All is well.\n")
