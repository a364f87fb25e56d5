"""`--output`, and what the system may refuse a command."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from drivers.sound import Sound
from tests.support.checkout import ROOT
from tests.support.program import PROGRAM
from tests.support.saved_games import contents, full_disk


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.toml").touch()
    (tmp_path / "settings.toml").write_text("data_dir = 'games'\ntable_file = 'table.toml'")
    monkeypatch.setenv("COMPANION_CONFIG", "settings.toml")
    shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "games")
    return tmp_path / "games"


@pytest.mark.parametrize("command", ["export", "card"])
def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(games, tmp_path, command):
    (tmp_path / "old.html").write_text("last week")
    before = contents(tmp_path)
    with full_disk(room=100):
        done = run(command, "-o", "old.html")
    assert (done.exit_code, "I can't write old.html" in done.output) == (1, True)
    assert contents(tmp_path) == before


def test_a_file_keeps_its_mode_and_the_link_to_it(games, tmp_path):
    (story := games / "story.md").touch(0o600)
    (tmp_path / "link.md").symlink_to(story)
    assert run("export", "-o", "link.md").exit_code == 0
    assert (story.read_text(), story.stat().st_mode & 0o777) == (run("export").output, 0o600)


@pytest.mark.parametrize(
    "name",
    [
        *("games/games.db", "games/games.db-wal", "games/../games/GAMES.DB", "link"),
        *("games/backups/games.00000001.db", "games/clips/0.wav", "games/faults.log"),
        *("settings.toml", "table.toml"),
    ],
)
def test_its_own_files_are_refused(games, tmp_path, name):
    (tmp_path / "link").symlink_to(games / "games.db")
    before = contents(tmp_path)
    for command in (["export"], ["card", "--data-dir", "elsewhere"]):
        assert "one of my own files" in run(*command, "-o", name).output
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["export", "status", "--help"])
def test_output_with_no_room_gets_one_sentence(games, command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "Error: I couldn't finish: No space left on device.\n"


def test_too_little_address_space_is_said_and_typed_play_goes_on(tmp_path):
    (wav := tmp_path / "quiet.wav").write_bytes(Sound(np.zeros(1600, np.int16)).as_wav())
    limited = ["sh", "-c", 'ulimit -v 550000; exec "$@"', "sh", *PROGRAM]
    done = subprocess.run(
        [*limited, "play", "--mock"],
        input=f"/audio {wav}\nroll challenge, two against one",
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "too little memory" in done.stdout and "side wins" in done.stdout
