import json
import shutil
import sys
import zipfile

import pytest

from tests.support.checkout import copy_checkout, succeed

SCENE = "skip introductions\nnext scene\nnew challenge, 4 against 3\nroll challenge\n/status\n"
PLAY = ("play", "--mock", "--json", "--game", "chance-encounters", "--players", "Abel,Beth,Carl")


def wheel_of(source, home):
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", home, source, home=home)
    (wheel,) = home.glob("*.whl")
    packaged = {
        path.relative_to(source).as_posix()
        for package in ("companion", "drivers", "rules")
        for path in (source / package).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as zipped:
        assert packaged <= set(zipped.namelist())
    return wheel


def git_url_of(source, home):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-C", source)
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        succeed(*git, *step, home=home)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel_of, git_url_of])
def test_it_plays_a_scene_when_installed_away_from_the_checkout(tmp_path, package):
    source, programs = copy_checkout(tmp_path / "source"), tmp_path / "venv" / "bin"
    succeed(sys.executable, "-m", "venv", "--without-pip", programs.parent, home=tmp_path)
    succeed(programs / "python", "-m", "pip", "install", package(source, tmp_path), home=tmp_path)
    shutil.rmtree(source)

    played = succeed(programs / "companion", *PLAY, home=tmp_path, typed=SCENE)

    lines = [json.loads(line) for line in played.stdout.splitlines()]
    (status,) = [line["status"] for line in lines if "status" in line]
    assert [player["name"] for player in status["players"]] == ["Abel", "Beth", "Carl"]
    assert [len(side) for side in status["last_roll"]["sides"]] == [4, 3]
    found = succeed(programs / "python", "-c", "import rules; print(rules)", home=tmp_path)
    assert str(programs.parent) in found.stdout
