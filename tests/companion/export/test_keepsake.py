"""The export as what a player would send to the group, and the same memory aloud."""

import json
import time

import pytest

from companion.events import HoldEnded
from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.journal.lookup import read_game
from companion.store import Store
from drivers.sound import Sound
from tests.support.speech import say

EPISODE = """
game = "storynite"
title = "The Salt Road"
introduction = "The caravan leaves at dawn."
player = [{ name = "Abel", character = "Wren" }, { name = "Beth", proficient = ["craft"] }]
enemy = [{ name = "Skarn the Traitor", health = 30 }]

[[dilemma]]
title = "The ambush"
narration = "A cart has lost its wheel, and Skarn says that he knows a smith."
solving = ["craft"]
difficulty = 11
enemies = ["Skarn the Traitor"]
"""


def export(table, form="md", **options):
    return "".join(FORMATS[form](Evening.of(table.daemon.store, None, **options)))


def part(text, heading):
    return text.split(f"# {heading}\n\n")[1].split("\n#")[0].split("\n---")[0].strip()


@pytest.fixture
def guided(sit, tmp_path):
    (file := tmp_path / "episode.toml").write_text(EPISODE)
    return sit("storynite", "Abel,Beth", table_file=file)


@pytest.fixture
def scene(sit):
    table = sit()
    table("Abel is playing Rosa", "skip introductions", "next scene")
    return table


def test_housekeeping_is_only_in_the_record(scene):
    scene("Beth spends on a fact", "never mind", "Carl steps out", "Carl is back")
    for line in ("added a fact", "stepped out", "came back"):
        assert [line in export(scene, form) for form in ("md", "html", "json")] == [0, 0, 1]


def test_a_chapter_is_named_for_what_happened(scene):
    scene("the first side is she stays for the harvest", "we rolled 6 6 against 1")
    assert part(export(scene), "Contents").startswith("- She stays for the harvest\n")
    assert part(export(scene), "She stays for the harvest").startswith("_Round one: Rosa's scene")


def test_a_person_has_a_page_with_all_that_was_said_of_them(scene):
    scene("set Beth to nine story dice", "Beth spends on a new character", "/hold 2 Ida Reeve")
    scene("make a note, Ida hid the letter", "make a note, the bridge is out")
    scene("make a note, we still owe Fenwick a boat", "make a note, Rosa distrusts Reeve")
    text = export(scene)
    assert [word in part(text, "Ida Reeve") for word in ("hid", "distrusts", "bridge")] == [1, 1, 0]
    assert part(text, "Fenwick") == "> We still owe Fenwick a boat."


def test_days_and_titles_are_not_people(sit):
    table = sit("storynite", "Abel")
    table(
        "make a note, we meet Odalys, a Danish pilot, on Friday",
        "Abel gets the status Friend of the Guild",
    )
    pages = json.loads(export(table, "json"))["people_and_places"]
    assert [page["title"] for page in pages] == ["Abel", "Odalys"]


def test_a_longer_name_is_somebody_elses(sit):
    table = sit("storynite", "Abel")
    table("add a bandit", "add an enemy called Bandit Queen", "make a note, the Bandit Queen lied")
    pages = json.loads(export(table, "json"))["people_and_places"]
    assert ["lied" in str(page) for page in pages] == [False, False, True]


def test_somebody_is_remembered_by_a_part_of_their_name(scene):
    scene("Abel introduces someone called Senhor Baptista", "make a note, Baptista is drunk")
    assert "is drunk" in scene("who is Baptista")


def test_a_place_has_the_chapters_that_were_set_there(sit):
    table = sit()
    table("new location the mill", "the mill has the trait dusty", "skip introductions")
    table("next scene", "make a note, it rained", "next scene", "we are at the mill")
    table("make a note, the wheel has stopped")
    assert part(export(table), "The mill") == "- Dusty\n\n_In: The wheel has stopped_"


def test_a_story_with_no_title_is_named_for_its_setting(sit):
    table = sit()
    table("the setting is a ferry port in winter")
    assert export(table).startswith("# A ferry port in winter\n")


def test_a_recap_keeps_the_tables_words_through_much_bookkeeping(sit):
    table = sit("storynite")
    table("make a note, the keeper is missing", *["everyone finds a rope", "Abel is dazed"] * 6)
    assert "keeper is missing" in table("the story so far")


def test_a_fight_is_its_turning_points(sit):
    table = sit("storynite", "Abel")
    table("Abel is a master in combat", "attacker only on", "new enemy, health ninety")
    table("start combat", *["Abel attacks enemy one"] * 4)
    record = json.loads(export(table, "json"))["scenes"][-1]["moments"]
    fight = part(export(table), "The fight with enemy one")
    assert [moment["part"] for moment in record].count("blow") == 4
    assert (fight.count("wounded"), fight.count(" against ")) == (1, 1)
    assert "Three other exchanges of blows" in fight


@pytest.mark.parametrize("form", ["md", "html", "json"])
def test_difficulties_and_titles_are_only_among_the_secrets(guided, form):
    guided("next dilemma", "real dice", "Beth rolls craft", "/dice 1 2")
    for secret in ("The ambush", "Difficulty: eleven"):
        assert [secret in export(guided, form, secrets=s) for s in (False, True)] == [False, True]
    assert "Traitor" not in export(guided, form)


def test_no_answer_gives_a_secret_away(guided):
    guided("next dilemma", "/hold 3 make a note, Skarn poisoned the well")
    for question in ("who was Skarn", "/hold 3 who was Skarn", "read us the story"):
        said = guided(question)
        assert ("smith" in said, "poisoned" in said, "Traitor" in said) == (True, False, False)


def test_each_episode_has_its_own_title(guided):
    guided("make a note, we sold the last camel", "play the sample scenario")
    assert part(export(guided), "Contents").splitlines()[:3] == [
        "- The Salt Road",
        "  - The opening",
        "- The Dark Lighthouse",
    ]
    assert "## Episode two: The Dark Lighthouse" in export(guided)
    assert guided("what happened last episode") == (
        "Last episode was The Salt Road. The caravan leaves at dawn. We sold the last camel."
    )


def test_erased_words_are_not_remembered(scene):
    scene("make a note, Fenwick sold us the map", "erase all clips", "/tap 1")
    assert scene("who was Fenwick") == "Nothing is recorded about that yet."


def test_a_game_that_is_only_read_has_the_same_story(sit):
    table = sit("storynite", "Abel,Beth")
    table("Abel is untrained in the rest", "Abel rolls craft", "clever", "Abel takes three damage")
    table("that was Beth, not Abel", "give Abel courage", "undo", "undo", "redo", "safe harbor")
    table("Beth takes one damage", "undo")
    with Store.read(table.settings.data_dir) as store:
        read = read_game(store, table.journal.id)
        assert list(read.moments()) == list(table.journal.moments()) != []
        assert ((read.table, read.state), read.entries) == (table.game, [])


def test_a_clip_is_compressed_ahead_of_an_export_and_erased_with_it(scene, mocker):
    scene("make a note")
    scene.daemon.dispatcher.hold_ended(HoldEnded(1, speech=say("the bridge is out")))
    folder, packer = scene.settings.data_dir / "clips", scene.daemon.packer
    for minutes in range(1, 3000):
        packer.tend(scene.console.now + 60 * minutes)
        if any(folder.glob("*.opus")):
            break
        time.sleep(0.01)
    encoding = mocker.spy(Sound, "as_opus")
    assert ("audio/ogg;base64,T2dn" in export(scene, "html"), encoding.call_count) == (True, 0)
    scene("erase all clips", "/tap 1")
    assert list(folder.iterdir()) == []


def test_a_die_with_more_sides_shows_its_number(sit):
    table = sit("open", "Abel")
    table("real dice", "Abel rolls a d twenty", "/dice 17")
    assert "<kbd>17</kbd>" in export(table, "html")


def test_a_name_that_is_only_in_the_premise_has_no_page(sit):
    table = sit()
    table("the setting is a port in Portugal that Fenwick runs", "make a note, we paid Fenwick")
    assert [f"### {name}" in export(table) for name in ("Portugal", "Fenwick")] == [False, True]


def test_a_story_with_no_setting_is_named_for_its_characters(sit):
    table = sit("storynite", "Abel,Beth,Carl")
    table("Abel is playing Wren", "Beth is playing Borin")
    assert export(table).startswith("# The tale of Wren and Borin\n\nA game of StoryNite, played")


def test_one_characters_run_of_bookkeeping_is_one_sentence(sit):
    table = sit("storynite", "Abel,Beth")
    table("Abel finds a rope", "Abel finds twenty gold", "Beth finds a lantern")
    table("Beth takes two damage", "Beth heals one")
    assert part(export(table), "The opening") == (
        "Abel got a rope and twenty gold. Beth got a lantern. "
        "_Beth took two damage and was healed._"
    )


def test_a_transcript_is_fitted_to_its_sentence_or_heading(scene):
    scene("set Beth to nine story dice", "Beth spends on a new character")
    heard = HoldEnded(2, speech=say("the old priest"), transcript="The old priest.")
    scene.daemon.dispatcher.hold_ended(heard)
    assert "We met the old priest\u2020." in export(scene)
    assert "### The old priest\u2020\n" in export(scene)
    assert "priest.<sup>" not in export(scene, "html")
