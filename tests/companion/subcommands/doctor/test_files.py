"""What the doctor finds missing from the data folder."""

import shutil

import pytest

from companion.subcommands.doctor import doctor_at_play
from tests.support.checkout import ROOT
from tests.support.stick import shelve, story

LOSSES = {
    "missing": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "only its first line": lambda path: path.write_bytes(path.read_bytes().splitlines()[0]),
}


@pytest.fixture
def report(capsys):
    def report(table):
        doctor_at_play(table.settings, {})
        return capsys.readouterr().out

    return report


@pytest.mark.parametrize("how", ["missing", "emptied", "cut"])
@pytest.mark.parametrize("name", ["a16d6768d839.wav", "bf90ff0fa3c3.txt"])
def test_lost_words_are_reported_even_if_an_earlier_version_kept_them(
    sit, tmp_path, report, how, name
):
    shutil.copytree(ROOT / "tests/fixtures/format-2", tmp_path / "games")
    table = sit(None, None)
    assert report(table).endswith("All is well.\n")
    LOSSES[how](tmp_path / "games/clips" / name)
    table.restart()
    said = report(table)
    assert (f"cut short: {name}." in said, said.endswith("To put right: clips.\n")) == (True, True)


def test_an_erased_note_is_no_fault(sit, report):
    table = sit()
    assert table("make a note, we owe Ida", "erase that clip", "/tap 1") == "Erased."
    assert report(table).endswith("All is well.\n")


@pytest.mark.parametrize("how", ["emptied", "cut", "only its first line"])
def test_a_damaged_story_on_the_shelf_is_reported(sit, tmp_path, report, how):
    shelve(table := sit(), tmp_path / "stick", "Salt", "Winter")
    assert "Shelf: fine. It has two stories." in report(table)
    LOSSES[how](path := tmp_path / "games/shelf/2.toml")
    assert f"Shelf: fault. These stories are empty or damaged: {path}." in report(table)


def test_the_report_quotes_nothing_from_a_table_file(sit, tmp_path, report):
    (guide := tmp_path / "guide.toml").write_text(story("Salt") + "lurking_troll = 3\n")
    said = report(sit(table_file=guide))
    assert ("has one mistake; run companion check" in said, "troll" in said) == (True, False)
