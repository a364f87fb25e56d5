"""The real `mount-stick` and the companion's side of it, with stand-ins for what needs root."""

import getpass
import os
import subprocess
import time

import pytest

from companion.stick.exchange import Outcome
from companion.stick.mounting import Arrivals, while_mounted
from tests.support.checkout import ROOT

STAND_INS = {
    "udevadm": "",
    "findmnt": "exit 1",
    "lsblk": 'case "$*" in *NAME,FSTYPE*) echo "test1 vfat " ;; *FSTYPE*) echo vfat ;; esac',
    "mount": 'for place; do :; done; touch "$place/mounted"',
    "umount": 'rm "$1/mounted"',
}


@pytest.fixture
def arrivals(tmp_path, monkeypatch):
    for name, body in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(os.path, "ismount", lambda place: (place / "mounted").exists())
    script = (ROOT / "systemd/mount-stick").read_text()
    script = script.replace("@ROOT@", str(tmp_path)).replace("@ACCOUNT@", getpass.getuser())
    with subprocess.Popen(["sh", "-c", script, "mount-stick", "offer", "test1"]) as mounter:
        sticks = tmp_path / "run/table-companion-sticks"
        while mounter.poll() is None and not (sticks / "test1.pipe").exists():
            time.sleep(0.01)
        yield Arrivals(sticks)
        mounter.kill()


def test_a_stick_is_unmounted_after_each_visit_and_can_be_mounted_again(arrivals):
    (pipe,) = arrivals.new()
    for _ in range(3):
        outcome = while_mounted(pipe, lambda stick: Outcome(next(stick.iterdir()).name))
        assert (outcome.said, list(pipe.parent.iterdir()), arrivals.new()) == (
            "mounted",
            [pipe],
            [],
        )
