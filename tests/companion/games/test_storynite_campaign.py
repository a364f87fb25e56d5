"""A guide's secrets and effects, and a party that goes from one table file to the next."""

import shutil
from dataclasses import replace

import pytest

from companion.dialogue.preparation import read_table_file
from companion.export.evening import Evening
from companion.game_api.turn import as_they_ended
from companion.problem import Problem
from tests.support.checkout import ROOT

SOLVE = ("next dilemma", "Wren rolls persuade", "/dice 6 5 1 1")
PLAY = (
    *SOLVE,
    "safe harbor",
    "safe harbor",
    "Wren trains nature",
    "Wren has the talent wise, rank two",
    "Wren spends three gold",
    "Wren is permanently cursed, minus one to nature",
    "Wren takes four damage",
    "Borin dies",
    "/tap 3",
)


@pytest.fixture
def file(tmp_path):
    return shutil.copy(ROOT / "examples/storynite-episode.toml", tmp_path / "episode.toml")


@pytest.fixture
def table(sit, file):
    table = sit(None, None, table_file=file)
    table("real dice")
    return table


def test_no_secret_is_spoken_before_the_game_master_asks(table):
    asked = ("where are we", "why", "who is next", "what can I say", "the story so far")
    said = [*map(table, (*SOLVE, *asked, "undo", "redo")), table.restart()]
    for secret in ("bluff", "Martha", "nine", "succe", "solved", "swings"):
        assert secret not in " ".join(said)
    assert table.each("courage") == [0, 0]


@pytest.mark.parametrize(
    "cue", ["what happens", "/tap 3", "pass", "next dilemma", "Borin rolls athletics", "try again"]
)
def test_the_guide_answers_once_on_a_cue_or_as_play_moves_on(table, cue):
    assert "The gate swings open." in table(*SOLVE, cue)
    table("never mind", "what happens")
    assert table("how much gold does Wren have") == "Brother Wren has seventeen gold."


def test_a_success_that_is_argued_away_before_it_is_read_gives_nothing(table):
    table(*SOLVE, "minus five", "what happens")
    assert (table.each("courage"), table.status["dilemma"]) == ([0, 0], {"attempt": 1})


def test_a_guides_enemy_keeps_its_numbers_from_the_players(table):
    assert "Defense" not in table("next dilemma", "bring in the enemies")
    assert (
        table("Martha takes nine damage", "/hold 1 how is Martha")
        == "Martha the Red is badly hurt."
    )


def test_a_penalty_grows_and_never_kills(table):
    table("next dilemma", "Wren takes ten damage", "try again", "try again")
    assert (table.each("health"), table.each("condition")[0]) == ([0, 9], "fallen")


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (SOLVE, "dry boots"),
        (("dilemma two", "the dilemma is solved"), "nobody asks for a toll"),
        (("dilemma two", "end the dilemma"), "ten miles"),
        (("dilemma two", "safe harbor"), "ten miles"),
    ],
)
def test_the_ending_follows_from_how_things_were_left(table, lines, ending):
    assert ending in table(*lines, "next dilemma")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('on_failure = "The ford"', 'on_failure = "The fjord"', "no dilemma or ending is called"),
        ('build = "warrior"', "wounds = 10", "leave no Health"),
        ("attempts = 2", 'penalty = "Ouch."', "either penalty or penalties"),
    ],
)
def test_a_mistake_in_an_episode_is_named(file, right, wrong, cause):
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(Problem, match=rf"line \d+.*{cause}"):
        read_table_file(file)


def test_the_next_episode_keeps_every_card_and_loading_says_what_it_overwrote(table, file):
    table(*PLAY)
    cards = table.journal.state.cards
    file.write_text(file.read_text().replace("The Toll Bridge", "The Long Way Home"))
    assert "Sir Borin is still dead." in table("next episode")
    assert (table.journal.state.cards, table.journal.state.guide.title) == (
        cards,
        "The Long Way Home",
    )
    said = table("load the table file")
    assert all(part in said for part in ("Abel's skills", "items", "Courage", "death", "Undo"))
    table("undo")
    assert table.journal.state.cards == cards


def test_loading_the_same_file_keeps_the_place_in_its_guide(table):
    assert "crossbow" in table("next dilemma", "load the table file", "read the narration")


@pytest.mark.parametrize(
    ("game", "lines", "cards"),
    [
        (None, (*PLAY, "add a player called Carl", "Carl is untrained in heal"), "cards"),
        (
            "quick-start",
            ("Abel is good at lying", "record a weakness for Abel", '/hold 1 a "b" \\ é'),
            "sketches",
        ),
    ],
)
def test_the_party_is_written_as_a_table_file_that_loads_again(
    sit, file, tmp_path, game, lines, cards
):
    def held(table):
        def unspoken(things):
            return tuple(replace(thing, spoken="") for thing in things)

        everyone, words_in = (
            getattr(table.journal.state, cards).values(),
            table.daemon.box.view.words_in,
        )
        return [
            replace(c, weakness=words_in(c.weakness))
            if game
            else replace(c, talents=unspoken(c.talents), boons=unspoken(c.boons))
            for c in everyone
        ]

    table = sit(game, game and "Abel", table_file=file)
    table("real dice", *lines)
    file.write_text(Evening.of(table.daemon.store, None).table_file(), "utf-8")
    again = sit(None, None, table_file=file, folder=tmp_path / "again")
    assert held(again) == held(table) != []


def test_the_story_is_in_the_characters_names_with_an_amended_roll_once(table):
    table(*SOLVE, "clever", "what happens", "Borin dies", "/tap 3", "new character for Beth")
    rolls = [m for m in as_they_ended(table.journal.moments()) if "persuade" in m.text]
    assert [(m.text, m.dice) for m in rolls] == [
        ("Brother Wren tried persuade and succeeded, with thirteen.", ((6, 5, 1, 1),))
    ]
    evening = Evening.of(table.daemon.store, None)
    assert next(evening.memory.chapters()).episode.title == "The Toll Bridge"
    assert "Sir Borin" in [page.title for page in evening.memory.pages]


def test_the_story_so_far_is_short_and_ends_with_the_newest(table):
    said = table(*PLAY, "the story so far")
    assert (len(said.split()) <= 60, said.endswith("Sir Borin died.")) == (True, True)
    assert "crossbow" in said + table("tell me more")


def test_resuming_in_a_fight_says_nothing_twice(table):
    table("virtual dice", "next dilemma", "start combat", "attack")
    sentences = table.restart().replace(": ", ". ").split(". ")
    assert len(set(sentences)) == len(sentences)
    assert sum("turn" in sentence for sentence in sentences) == 1
