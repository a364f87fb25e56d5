"""A folder in place of a stick: what is taken from it, what is written, and what is left alone."""

import errno
import os
from pathlib import Path

import pytest

from companion.dialogue.shelf import MOST_STORIES
from companion.stick.files import OUR_FOLDER
from tests.support.stick import shelve, stick_with, story, written

SALT = story("The Salt Road")
BROKEN = SALT.replace("introduction", "intro") + "difficulty = 'sad'\n"


@pytest.fixture
def table(sit):
    return sit("storynite")


@pytest.fixture
def plug(table, tmp_path):
    return lambda files={}: table(f"/stick {stick_with(tmp_path / 'stick', files)}")


@pytest.fixture
def stick(tmp_path):
    return stick_with(tmp_path / "stick", {})


def titles(table):
    return [story.title for story in table.daemon.box.shelf.stories()]


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and OUR_FOLDER not in path.parts)
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def refuse_writes(mocker, stick, number, unless=lambda content: False):
    """As the disk would, part of the way through. Root may write whatever the permissions say."""
    fsync = os.fsync

    def failing(handle):
        path = Path(f"/proc/self/fd/{handle}").resolve()
        if path.is_relative_to(stick) and path.is_file() and not unless(path.read_bytes()):
            raise OSError(number, os.strerror(number))
        fsync(handle)

    mocker.patch("os.fsync", failing)


def test_every_game_the_cards_and_the_reports_are_written(table, plug, stick):
    table("Abel takes three damage", "new game, quick start", "roll good", "/unplug reader")
    (table.settings.data_dir / "faults.log").write_text("The reader went.\n")
    assert plug() == (
        "It has no table files. I've written two games, the cards and my report to its "
        "Table Companion folder. The stick can come out."
    )
    assert "Abel" in written(stick, "Game 1, storynite*.md")
    assert "<html" in written(stick, "Game 2, quick-start*.html")
    assert "roll challenge" in written(stick, "Card for chance-encounters.html")
    assert "To put right: reader." in written(stick, "Doctor*")
    assert written(stick, "Fault log.txt") == "The reader went.\n"


def test_table_files_are_found_among_other_things_which_are_left_alone(table, plug, stick):
    others = {f"photos/{number}.jpg": b"" for number in range(10_000)}
    others |= dict.fromkeys(("._salt.toml", ".Trashes/a.toml", "__MACOSX/b.toml"), b"\0\5")
    others |= {"code/Cargo.toml": "[package]", "a/b/c/d/deep.toml": story("Too Deep")}
    others |= {"settings.toml": "wake_word = 'robot'", "notes.txt": "mine"}
    ours = {"salt.toml": SALT.encode("utf-16"), "a/b/c/Winter_Tale.TOML.txt": "player = ['Al']"}
    before = contents(stick_with(stick, others | ours))
    said = plug()
    assert said.startswith("Shelved: The Salt Road and Winter Tale. Say: list the stories. I never")
    assert (titles(table), "mistake" in said) == (["The Salt Road", "Winter Tale"], False)
    assert contents(stick) == before
    assert plug().startswith("I had two of its stories already.")


def test_mistakes_are_named_and_written_out_until_they_are_mended(table, plug, stick):
    plug({"salt.toml": SALT})
    assert "salt.toml has two mistakes, the first on line 3." in plug({"salt.toml": BROKEN})
    first, second = (stick / "salt.toml.mistakes.txt").read_text().splitlines()[2:]
    assert first.startswith("salt.toml, line 3: intro: there is no such key;")
    assert second.startswith("salt.toml, line 8: dilemma.difficulty: it should be easy, medium")
    assert "It begins at dawn." in table("load salt")
    plug({"salt.toml": SALT})
    assert not (stick / "salt.toml.mistakes.txt").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "x.toml has nothing in it."),
        (SALT, "x.toml has the same title as salt.toml"),
        ("#" * 1_000_001, "x.toml is over the limit"),
        (bytes(range(256)) * 9, "x.toml is not text"),
        (SALT.replace('game = "storynite"', ""), 'put game = "storynite" at the top'),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_that_is_no_use_does_not_stop_the_others(table, plug, stick, content, cause):
    assert "x.toml" in plug({"salt.toml": SALT, "x.toml": content})
    assert cause in (stick / "x.toml.mistakes.txt").read_text()
    assert titles(table) == ["The Salt Road"]


def test_somebodys_own_file_is_not_taken_for_our_note(plug, stick):
    said = plug({"x.toml": "premise = 3", "x.toml.mistakes.txt": "mine"})
    assert "x.toml, line 1: premise: it should be" in said
    plug({"x.toml": SALT})
    assert (stick / "x.toml.mistakes.txt").read_text() == "mine"


def test_links_and_pipes_are_not_followed(table, plug, stick, tmp_path):
    outside = stick_with(tmp_path / "outside", {"salt.toml": SALT, "secret": "kept"})
    before = contents(outside)
    (stick / "link.toml").symlink_to(outside / "salt.toml")
    (stick / "folder").symlink_to(outside)
    (stick / "bad.toml.mistakes.txt").symlink_to(outside / "new")
    os.mkfifo(stick / "pipe.toml")
    (ours := stick / OUR_FOLDER).symlink_to(outside)
    assert "something else on it is called Table Companion" in plug({"bad.toml": "="})
    ours.unlink()
    ours.mkdir()
    for name in ("Fault log.txt", ".companion-draft"):
        (ours / name).symlink_to(outside / "secret")
    assert "I've written" in plug()
    assert (titles(table), contents(outside)) == ([], before)


def test_a_full_stick_keeps_what_it_had_and_gets_what_fits(table, plug, stick, mocker):
    plug()
    old = written(stick, "Game 1*.html")
    table("Abel takes three damage")
    refuse_writes(mocker, stick, errno.ENOSPC, unless=lambda content: b"<html" not in content)
    assert "I couldn't write everything to the stick, because it is full." in plug()
    assert (written(stick, "Game 1*.html"), "three" in written(stick, "Game 1*.md")) == (old, True)
    assert not list(stick.rglob(".*"))


def test_a_read_only_stick_is_still_read_and_its_mistakes_are_spoken(table, plug, stick, mocker):
    refuse_writes(mocker, stick, errno.EROFS)
    said = plug({"salt.toml": SALT, "x.toml": "premise = 3"})
    assert "x.toml, line 1: premise: it should be a valid string." in said
    assert said.endswith("anything to the stick, because it is read-only. The stick can come out.")
    assert titles(table) == ["The Salt Road"]


def test_a_full_shelf_takes_only_new_copies_of_what_it_has(table, tmp_path):
    said = shelve(table, tmp_path / "stick", *(f"Tale {n}" for n in range(MOST_STORIES + 1)))
    assert "and fifty-seven more. Say: list the stories. The shelf is full" in said
    assert len(titles(table)) == MOST_STORIES
    assert shelve(table, tmp_path / "other", "TALE 0").startswith("Shelved: TALE 0.")


@pytest.mark.parametrize("name", ["", "absent", "x" * 300, "a\0b", __file__])
def test_what_is_no_folder_is_refused(table, name):
    assert " folder " in table(f"/stick {name}")


def test_a_setting_turns_sticks_off(sit, stick):
    assert shelve(sit(usb_sticks=False), stick, "Salt") == "Sticks are turned off in the settings."
    assert [path.name for path in stick.iterdir()] == ["0.toml"]
