"""The trained models, and the wordings that they are made from."""

import shutil

import pytest

from companion.command import command
from companion.dialogue.lexicon import focus_for
from companion.events import NotUnderstood
from companion.games.catalogue import GAMES
from companion.phrases import vocabulary
from companion.phrases.focus import Focus
from companion.phrases.words import words_of
from companion.understanding import wordings
from companion.understanding.lessons import PLAYERS
from companion.understanding.model import model_for
from companion.understanding.training import Lessons, train
from companion.understanding.verdicts import understood
from companion.understanding.wordings import NO_COMMAND, Blank, Intent, wordings_of

PHRASES = """
[[Sailing]]
command = "hoist"
addressed = ["{player} hoists {number:sails} sails"]
example = "Beth hoists two sails"
effect = "More speed."

[[Sailing]]
command = "anchor"
addressed = ["drop anchor"]
example = "drop anchor"
effect = "None."
"""
WORDINGS = """
# hoist
{player} puts up {sails} sails
{player} raises {sails} more sails
{sails} sails up for {player}
run up {sails} sails for {player}

# anchor
stop the ship here
heave to and moor the ship
moor us in the bay
let the anchor go

# talk
the sea is rough tonight
{player} is seasick again
who ate the biscuits
"""


@pytest.mark.parametrize("game", GAMES)
def test_the_model_is_not_stale(game):
    book = focus_for(game, PLAYERS).phrasebook
    made_from = str(model_for(book.source).made_from)
    assert made_from == Lessons(book).digest(), f"run: python script/train_wordings.py {game}"


@pytest.mark.parametrize("game", GAMES)
def test_every_blank_is_a_slot_of_its_command(game):
    book = focus_for(game, PLAYERS).phrasebook
    strays = {
        (heading, part.slot)
        for heading, wording in wordings_of(book.source)
        if (name := Intent.headed(heading).command) not in NO_COMMAND and book.patterns_for(name)
        for part in wording
        if isinstance(part, Blank) and part.slot[0] != "_" and part.slot not in book.slots_of(name)
    }
    assert strays == set()


def test_a_new_game_needs_only_examples(tmp_path, monkeypatch):
    for name in ("any_game.toml", "help.toml"):  # without the box's own wordings, for speed
        shutil.copy(vocabulary.ANY_GAME.with_name(name), tmp_path)
    monkeypatch.setattr(wordings, "ANY_GAME", tmp_path / "any_game.toml")
    (game := tmp_path / "sailing").mkdir()
    (game / "phrases.toml").write_text(PHRASES)
    (game / "wordings.txt").write_text(WORDINGS)
    lists = {"player": {"nora": "p1", "oscar": "p2"}, "game": {}, "house_rule": {}}
    book = vocabulary.phrasebook(game / "phrases.toml", lists)

    def meaning(text):
        return understood(Focus(book), [(words_of(text), 1.0)])

    assert isinstance(meaning("Oscar wants to put up three sails"), NotUnderstood)
    train(book)
    model_for.cache_clear()
    assert meaning("Nora wants to put up three sails").command == command(
        "hoist", player="p1", sails=3
    )
    assert meaning("could you moor the ship").command == command("anchor")
    assert isinstance(meaning("Nora doesn't put up three sails"), NotUnderstood)
