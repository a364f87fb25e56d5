"""The export as a story to be read."""

import json

import pytest

from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.problem import Problem

EPISODE = """
game = "storynite"
title = "The <Salt> Road"
introduction = "The caravan leaves at dawn."
player = [{ name = "Abel", character = "Wren" }, { name = "Beth", proficient = ["craft"] }]
enemy = [{ name = "Skarn", health = 30 }]

[[dilemma]]
title = "The traitor's ambush"
narration = "A cart has lost its wheel."
solving = ["craft"]
difficulty = 7
enemies = ["Skarn"]
success = "The wheel holds."

[[dilemma]]
title = "The poisoned well"
narration = "You reach an oasis."
solving = ["nature"]
"""


@pytest.fixture
def table(sit, tmp_path):
    (file := tmp_path / "episode.toml").write_text(EPISODE)
    table = sit("storynite", "Abel,Beth", table_file=file)
    table("real dice")
    return table


@pytest.fixture(params=["markdown", "html", "json"])
def story(request, table):
    return lambda: export(table, request.param)


def export(table, form, **options):
    return "".join(FORMATS[form](Evening.of(table.daemon.store, None, **options)))


def test_it_opens_with_the_title_and_the_cast(table):
    table("Beth's character is called Borin Ironfist", "next dilemma")
    title, _, heading, cast, _, _, *chapters = export(table, "markdown").split("\n\n")
    assert (title, heading) == (r"# The \<Salt\> Road", "## Starring")
    assert cast == "- Wren, played by Abel\n- Borin Ironfist, played by Beth"
    assert chapters[:3] == [
        "## The opening",
        "The caravan leaves at dawn.",
        "## A cart has lost its wheel",
    ]
    assert "<h1>The &lt;Salt&gt; Road</h1>" in export(table, "html")


def test_a_guides_secrets_appear_only_once_they_are_revealed(table, story):
    table("next dilemma", "Beth rolls craft", "/dice 4 4")
    secrets = ("ambush", "Skarn", "wheel holds", "succeeded", "poisoned", "oasis")
    assert [secret for secret in secrets if secret in story()] == []
    table("what happens")
    assert [secret for secret in secrets if secret not in story()] == ["Skarn", "poisoned", "oasis"]


def test_an_amended_roll_appears_once_as_it_ended(table, story):
    table("Beth rolls craft", "/dice 4 4", "the difficulty was nine", "clever")
    assert story().count("tried craft") == story().count("tried craft and succeeded, with ten") == 1


def test_corrections_read_as_if_it_had_gone_that_way(table, story):
    table("Abel takes three damage", "that was Beth, not Abel", "Abel takes two damage")
    table("make a note, the bridge is out", "undo the damage to Abel")
    text = story()
    assert ("Beth took three" in text, "Wren took" in text) == (True, False)
    assert "he bridge is out" in text


def test_the_dead_stay_in_it(table, story):
    table("Abel dies", "/tap 1", "new character for Abel", "Abel is playing Alice")
    assert "Wren (died)" in story()


def test_the_status_has_typed_names_written_out(table):
    table("add an enemy called Old <b>Grim")
    assert table.status["enemies"][0]["name"] == "Old <b>Grim"
    assert json.loads(export(table, "json", secrets=True))["enemies"] == table.status["enemies"]


def test_the_party_is_written_as_a_table_file_that_loads_again(table, sit, tmp_path):
    table('Beth\'s character is called Borin "Iron" Fist', "give Beth an item called moon stone")
    table("Beth takes three damage", "give Abel courage")
    (file := tmp_path / "party.toml").write_text(export(table, "table"), "utf-8")
    again = sit("storynite", "Abel,Beth", folder=tmp_path / "again", table_file=file)
    assert again.status["players"] == table.status["players"]
    assert again("who has the moon stone") == 'Borin "Iron" Fist has a moon stone.'


def test_a_game_with_no_party_says_that_it_has_no_table_file(sit):
    with pytest.raises(Problem, match="Chance Encounters has no party"):
        export(sit(), "table")
