"""What the game master notes is for the game master alone."""

import json

import pytest
from click.testing import CliRunner

from companion.cli import main

NOTE = "/hold 3 make a note, the ferryman is the traitor"


@pytest.fixture
def table(sit):
    return sit("storynite", "Abel,Beth")


def export(table, *flags):
    done = CliRunner().invoke(main, ["export", "--data-dir", str(table.settings.data_dir), *flags])
    assert done.exit_code == 0, done.output
    return done.output


def test_nobody_else_hears_a_secret_note(table):
    assert "as a secret" in table(NOTE)
    for line in ("read the notes", "the story so far", "where are we", "undo", "redo"):
        assert "traitor" not in table(line) + table(f"/hold 1 {line}")
    assert "traitor" not in table.restart() + str(table.status)
    assert table("erase that clip").startswith("Erase what the game master typed")


def test_a_note_that_was_prompted_for_is_secret_too(table):
    table("make a note", "/hold 3 the ferryman is the traitor")
    assert "no notes" in table("/hold 1 read the notes")
    assert table("/hold 3 read the notes") == "Secret: the ferryman is the traitor."


def test_a_secret_is_repeated_only_to_the_game_master(table):
    table(NOTE, "/hold 3 read the notes")
    assert "traitor" in table("/hold 3 repeat that")
    assert table("/hold 1 repeat that") == table("repeat that") == "That was for the game master."
    assert "traitor" not in table("/unplug speaker") + table("/plug speaker")


@pytest.mark.parametrize("form", ["markdown", "json", "html"])
def test_an_export_has_secret_notes_only_on_request(table, form):
    table(NOTE)
    assert "traitor" not in export(table, "--format", form)
    assert "traitor" in export(table, "--format", form, "--secrets")


def test_an_export_has_the_enemies_numbers_only_on_request(table):
    table("add a wolf")
    assert json.loads(export(table, "--format", "json"))["enemies"] == []
    assert json.loads(export(table, "--format", "json", "--secrets"))["enemies"][0]["health"]


def test_an_export_does_not_judge_a_roll_before_the_table_has_heard(sit, tmp_path):
    guide = tmp_path / "guide.toml"
    guide.write_text(
        'game = "storynite"\n[[dilemma]]\ntitle = "Belfry"\nnarration = "A door."\n'
        'solving = ["persuade"]\ndifficulty = 5\nsuccess = "It opens."\n'
    )
    table = sit("storynite", "Abel,Beth", table_file=guide)
    table("Abel is untrained in the rest", "next dilemma", "Abel rolls persuade plus ten")
    told, whole = (export(table, "--format", "json", *flag) for flag in ([], ["--secrets"]))
    assert json.loads(whole)["last_roll"]["passed"] is True
    assert json.loads(told)["last_roll"]["passed"] is None
    assert "Belfry" not in told and "It opens" not in told


def test_only_the_game_master_shares_a_note_and_undo_hides_it_again(table):
    table(NOTE)
    assert "Only the game master" in table("/hold 1 share that note")
    assert table("/hold 3 share that note") == "The note is shared."
    assert table("read the notes") == "The ferryman is the traitor."
    assert export(table).count("traitor") == 1
    assert "no notes" in table("undo", "read the notes")


def test_sharing_twice_asks_before_it_gives_away_an_older_note(table):
    table(NOTE, "/hold 3 make a note, the bell is cracked", "/hold 3 share that note")
    assert table("/hold 3 share that note").endswith("before it?")
    assert table("/tap 3 2", "read the notes") == "The bell is cracked."
    assert "traitor" in table("/hold 3 share that note", "/tap 3", "read the notes")


def test_a_correction_leaves_each_note_as_public_as_it_was(table):
    table("Abel takes one damage", NOTE, "/hold 3 make a note, the bell is cracked")
    assert "Corrected" in table("/hold 3 share that note", "that was Beth, not Abel")
    assert table("read the notes") == "The bell is cracked."


def test_a_game_with_no_game_master_has_no_secret_notes(sit):
    assert "traitor" in sit("chance-encounters", "Abel,Beth")(NOTE, "read the notes")


def test_a_new_enemys_numbers_go_to_the_earpiece_alone(table):
    table("/plug earpiece", "use an earpiece", "/tap 3")
    aloud, _, privately = table("/hold 3 add a wolf").partition("[earpiece]")
    assert (aloud.startswith("The wolf appears."), "Defense" in aloud) == (True, False)
    assert "Defense one" in privately
