"""A folder in place of a stick: what is taken from it, what is written, and what is left alone."""

import errno
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.command import command
from companion.events import Heard
from companion.shelf import MOST_STORIES
from companion.stick.files import OUR_FOLDER
from companion.subcommands.stick import fit_sticks
from tests.support.saved_games import full_disk
from tests.support.stick import shelve, stick_with, story, written

SALT = story("The Salt Road")
BROKEN = SALT.replace("introduction", "intro") + "difficulty = 'sad'\n"


@pytest.fixture
def table(sit):
    return sit("storynite")


@pytest.fixture
def plug(table, tmp_path):
    """Plugs the stick in and agrees to saving, and gives all that was said."""

    def plug(files=()):
        return " ".join(
            [table(f"/stick {stick_with(tmp_path / 'stick', dict(files))}"), table("yes")]
        )

    return plug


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


def test_this_game_is_written_and_the_others_only_when_asked_for(table, plug, stick):
    table("Abel takes three damage", "new game, quick start", "roll good", "/unplug reader")
    (table.settings.data_dir / "faults.log").write_text("The reader went.\n")
    assert plug() == (
        "It has no table files. The stick can come out when you like. Save tonight's story to it? "
        "Tap once, or say: companion, yes. I've written tonight's story, the cards and my report "
        "to its Table Companion folder. For the others too, say: save all the games. "
        "The stick can come out."
    )
    assert not list(stick.rglob("Game 1*"))
    assert table("save all the games").startswith("I've written two games, the cards")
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
    assert "x.toml, line 1: premise: it should be" in said
    assert "I couldn't write anything to the stick, because it is read-only." in said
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


@pytest.mark.parametrize(
    "lines", [[], ["no"], ["/tap 1 2"], ["never mind"], ["/wait 60", "/tap 1"], ["undo", "yes"]]
)
def test_nothing_is_written_until_somebody_agrees(table, stick, lines):
    table(f"/stick {stick_with(stick, {'salt.toml': SALT, 'x.toml': BROKEN})}", *lines)
    assert sorted(path.name for path in stick.iterdir()) == ["salt.toml", "x.toml"]
    assert titles(table) == ["The Salt Road"]
    table("save the story")
    assert "Abel" in written(stick, "Game 1*.md")


def test_a_yes_in_the_tables_talk_is_no_agreement(table, stick):
    table(f"/stick {stick}")
    table.daemon.handle(Heard("yes", command("answer", yes=True), addressed=False))
    assert list(stick.iterdir()) == []
    assert table("/tap 2").startswith("I've written tonight's story")


def test_a_stick_does_not_take_the_place_of_an_open_question(table, stick):
    table("make a note, we owe Ida", "erase all clips")
    assert table(f"/stick {stick}").endswith("say: save the story.")
    assert (table("/tap 1"), list(stick.iterdir())) == ("Erased.", [])


def test_a_stick_that_has_gone_is_not_made_again(table, stick):
    table(f"/stick {stick}")
    stick.rmdir()
    assert (table("yes").startswith("There is no stick."), stick.exists()) == (True, False)


def test_a_circuitpython_board_is_left_alone(table, stick):
    board = {"boot_out.txt": "Adafruit CircuitPython 9.2.1 on 2024-11-20", "a.toml": SALT}
    assert "not a stick" in table(f"/stick {stick_with(stick, board)}")
    assert table("save the story").startswith("There is no stick.")
    assert (titles(table), len(list(stick.iterdir()))) == ([], 2)


def test_it_says_what_a_file_replaced(table, plug):
    assert "replaces" not in plug({"a.toml": SALT})
    said = plug({"a.toml": story("Salt road")})
    assert said.startswith("Shelved: Salt road. That replaces the shelf's earlier The Salt Road.")


def test_a_like_title_for_another_game_replaces_nothing(table, plug):
    plug({"a.toml": SALT})
    said = plug({"b.toml": 'title = "The Salt Road"\npremise = "A caravan is late."'})
    assert ("replaces" in said, "mistake" in said, len(titles(table))) == (False, False, 2)
    assert "Two, The Salt Road, for Chance Encounters." in table("load the salt road")
    assert "A caravan is late." in table("two")
    assert "It begins at dawn." in table("load salt", "one")


def test_play_that_the_disk_has_refused_still_goes_on_the_stick(table, plug, stick):
    with full_disk():
        table("Abel takes three damage", "make a note, we owe Ida")
    assert not table.daemon.store.saving
    plug()
    assert all(words in written(stick, "Game 1*.md") for words in ("three", "owe Ida"))


def test_the_sticks_own_process_gets_a_game_that_is_only_in_memory(table, stick):
    sticks = fit_sticks(table.console)

    def once_done(line):
        said = table(line)
        while sticks.busy:
            time.sleep(0.01)
            sticks.tend()
        return f"{said} {table.said()}"

    with closing(sqlite3.connect(table.settings.data_dir / "games.db")) as another_program:
        another_program.execute("BEGIN EXCLUSIVE")
        table("new game, quick start", "make a note, we owe Ida")
        assert "Save tonight's story to it?" in once_done(f"/stick {stick}")
        assert "until I say. I've written two games" in once_done("save all the games")
        assert not table.daemon.store.saving
    assert "owe Ida" in written(stick, "Game 2*.html")


def test_no_file_on_a_stick_has_the_game_masters_secrets(sit, stick):
    table = sit("storynite", "Abel,Beth")
    table("/hold 3 make a note, the ferryman is the traitor", "/hold 1 make a note, we owe Ida")
    table(f"/stick {stick}", "/tap 3", "/hold 3 save all the games")
    everything = " ".join(path.read_text("utf-8") for path in (stick / OUR_FOLDER).iterdir())
    assert ("owe Ida" in everything, "traitor" in everything) == (True, False)
