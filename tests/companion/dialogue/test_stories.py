"""Choosing a story from the shelf."""

import pytest

from companion.export.evening import Evening
from companion.export.keepsake import Keepsake
from drivers.sound import HEARING_RATE, Sound
from tests.support.checkout import ROOT
from tests.support.hearing import scene
from tests.support.sitting import model
from tests.support.stick import shelve, stick_with, story

TITLES = ("The Salt Road", "The High Road Home", "Old Enemies", "Zzyzx, Part 2")
FERRY = (ROOT / "examples/chance-encounters.toml").read_text("utf-8")


@pytest.fixture
def table(sit, tmp_path):
    table = sit("storynite")
    shelve(table, tmp_path / "stick", *TITLES)
    return table


def loaded(table):
    return table.journal.state.guide.title


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (["load the salt road"], "The Salt Road"),
        (["Load Salt Road!"], "The Salt Road"),
        (["load salt"], "The Salt Road"),
        (["load the high road"], "The High Road Home"),
        (["load the story called old enemies"], "Old Enemies"),
        (["load zzyzx part two"], "Zzyzx, Part 2"),
        (["load story 3"], "Old Enemies"),
        (["load the road", "home"], "The High Road Home"),
        (["load the road", "/tap 1 2"], "The High Road Home"),
        (["load a story", "the third one"], "Old Enemies"),
        (["load a story", "road", "one"], "The Salt Road"),
        (["next episode", "salt road"], "The Salt Road"),
        (["load the table file", "/tap 2 4"], "Zzyzx, Part 2"),
        (["load story five"], ""),
        (["load the enemies"], ""),
        (["load the road", "never mind"], ""),
    ],
)
def test_a_story_answers_to_its_title_to_part_of_it_and_to_its_number(table, lines, title):
    table(*lines)
    assert loaded(table) == title


def test_the_shelf_outlasts_a_restart_and_a_new_copy_keeps_its_number(table, tmp_path):
    table.restart()
    newer = story("the high road home").replace("dawn", "dusk")
    table(f"/stick {stick_with(tmp_path / 'other', {'a.toml': newer})}")
    listed = "One, The Salt Road. Two, the high road home. Three, Old Enemies. Four, Zzyzx, Part 2."
    assert table("list the stories").startswith(listed)
    assert "It begins at dusk." in table("load story two")


def test_loading_keeps_the_party_and_starts_a_chapter_and_can_be_undone(table):
    table("load salt", "Abel takes three damage", "give Beth courage")
    before = table.game
    assert "The High Road Home. It begins at dawn." in table("load home")
    assert (table.each("health"), table.each("courage")) == ([7, 10, 10], [0, 1, 0])
    chapters = [item.title for item in Keepsake(Evening.of(table.daemon.store, None)).contents]
    assert [title for title in chapters if title in TITLES] == list(TITLES[:2])
    table("undo")
    assert table.game == before


def test_after_another_game_a_story_goes_back_to_the_same_party(table, tmp_path):
    table("load salt", "Abel takes three damage")
    table(f"/stick {stick_with(tmp_path / 'other', {'ferry_town.toml': FERRY})}")
    said = table("load ferry town")
    assert said.startswith("Ferry town. A ferry town, in the last week")
    assert (table.status["game"], "kept, as game one" in said) == ("chance-encounters", True)
    assert table("load home").startswith("Back to game one.")
    assert (loaded(table), table.each("health")[0]) == ("The High Road Home", 7)


def test_other_players_do_not_take_over_a_campaign(table, tmp_path):
    table("load salt", "Abel takes three damage", "new table", "quick start")
    theirs = story("Winter", "player = ['Nora', 'Oscar']")
    table("/tap 1", "everyone is here", "quick start")
    table(f"/stick {stick_with(tmp_path / 'other', {'a.toml': theirs})}", "load winter")
    assert (table.each("name"), table.each("health")) == (["Nora", "Oscar"], [10, 10])


def test_a_new_box_loads_a_story_and_then_seats_the_players(sit, tmp_path):
    table = sit(None, "")
    shelve(table, tmp_path / "stick", "The Salt Road")
    assert table("load salt") == "The Salt Road is loaded. Press your button to take a seat."
    assert "The Salt Road. It begins at dawn." in table("/tap 1", "/tap 2", "/tap 1 2")
    assert "Game one" not in table("list the games")


def test_buttons_alone_load_a_story(table):
    first = table("/unplug mic", "/hold 1")
    assert "Ten, load a story." in table(f"/tap 1 {first.count(',')}")
    assert "Which story?" in table("/tap 1 10")
    table("/tap 1 3")
    assert loaded(table) == "Old Enemies"


def test_a_damaged_copy_is_refused_until_its_stick_comes_again(table, tmp_path):
    copy = table.settings.data_dir / "shelf/1.toml"
    copy.write_text(copy.read_text()[:-5])
    assert table("load salt") == "I can't read The Salt Road. Plug its stick in again."
    table(f"/stick {tmp_path / 'stick'}", "load salt")
    assert loaded(table) == "The Salt Road"


def test_vosk_hears_the_titles_as_soon_as_they_are_shelved(sit, tmp_path):
    table = sit("storynite", model=model())
    shelve(table, tmp_path / "stick", *TITLES)

    def say(words):
        (clip := tmp_path / "said.wav").write_bytes(
            Sound(scene(1, words, 2), HEARING_RATE).as_wav()
        )
        return table(f"/audio {clip}")

    assert say("companion, list the stories").startswith("One, The Salt Road.")
    say("companion, load the salt road")
    assert loaded(table) == "The Salt Road"
    say("companion, load story three")
    assert loaded(table) == "Old Enemies"
