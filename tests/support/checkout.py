"""A copy of the project to install from, with no index and no download in reach."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]
PARTS = ("companion", "drivers", "rules", "script", "systemd")


def copy_checkout(to):
    for part in PARTS:
        shutil.copytree(ROOT / part, to / part, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, to)
    return to


def run(*command, home, typed="", **variables):
    """Run it in `home`. Dependencies come from the tests' own environment, but the project cannot:
    it is there by way of a .pth file, and PYTHONPATH does not follow those."""
    environment = {
        "PATH": os.environ["PATH"] + ":/usr/sbin",
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "COMPANION_MODEL": os.environ["COMPANION_MODEL"],
        "PYTHON": sys.executable,
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as build_isolation = 0
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_ROOT_USER_ACTION": "ignore",
        **variables,
    }
    return subprocess.run(
        command, cwd=home, env=environment, input=typed, capture_output=True, text=True, timeout=300
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stderr
    return done


def stand_in(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
