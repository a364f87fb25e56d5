"""The trained tagger, and the wordings that it is made from."""

from itertools import islice

import pytest

from companion.command import command
from companion.dialogue.lexicon import focus_for
from companion.events import NotUnderstood
from companion.games.catalogue import PHRASED
from companion.phrases import vocabulary
from companion.phrases.focus import Focus
from companion.phrases.words import words_of
from companion.understanding.tagger import tagger
from companion.understanding.verdicts import understood
from companion.understanding.wordings import NO_COMMAND, Blank, Intent, wordings_of
from training import material
from training.lessons import lessons

SAILING = """
[[Sailing]]
command = "hoist"
addressed = ["{player} hoists {number:sails} sails"]
example = "Beth hoists two sails"
effect = "More speed."
"""


def test_it_is_not_stale():
    assert tagger().made_from == material.digest(), "run: python -m training"


@pytest.mark.parametrize("game", PHRASED)
def test_it_has_been_taught_every_command(game):
    taught = {Intent.headed(heading).command for heading in tagger().headings}
    phrases = focus_for(game, ["Nora"]).phrasebook.phrases
    assert {phrase.command for phrase in phrases} - taught == set(), "run: python -m training"


def test_it_knows_lessons_of_the_kind_that_the_code_makes_today():
    """Otherwise the features or the layers have changed under it."""
    single = (lesson for lesson in lessons(seed=1) if len(lesson.headings) == 1)
    right = 0
    for lesson in islice(single, 300):
        read = tagger().read(lesson.features, lesson.game)
        best = tagger().chances_of_headings(read, slice(None)).argmax()
        right += [tagger().headings[best]] == lesson.headings
    assert right > 270


@pytest.mark.parametrize("game", PHRASED)
def test_every_blank_is_a_slot_of_its_command(game):
    book = focus_for(game, ["Nora"]).phrasebook
    strays = {
        (heading, part.slot)
        for heading, wording in wordings_of(book.source)
        if (name := Intent.headed(heading).command) not in NO_COMMAND and book.patterns_for(name)
        for part in wording
        if isinstance(part, Blank) and part.slot[0] != "_" and part.slot not in book.slots_of(name)
    }
    assert strays == set()


def test_a_game_with_no_wordings_has_the_boxs_own_commands_in_any_words(tmp_path):
    (tmp_path / "phrases.toml").write_text(SAILING)
    lists = {
        "player": {"nora": "p1", "oscar": "p2"},
        "game": {},
        "house_rule": {},
        "game_master": {},
    }
    book = vocabulary.phrasebook(tmp_path / "phrases.toml", lists)

    def meaning(text):
        return understood(Focus(book), [(words_of(text), 1.0)])

    assert meaning("Nora hoists three sails").command == command("hoist", player="p1", sails=3)
    assert meaning("oops, could you take that back").command == command("undo")
    assert meaning("Oscar has to nip out for a bit").command == command("step_out", player="p2")
    assert isinstance(meaning("Oscar takes three damage"), NotUnderstood)


@pytest.mark.parametrize("name", ["quidditch", "basket weaving", "sorcery of the deep"])
def test_a_new_choice_in_a_list_needs_no_training(name):
    lists = {n: {" ".join(w): v for w, v in its.values.items()} for n, its in book().lists.items()}
    own = {n: lists[n] for n in lists if n not in ("number", "dice")}
    widened = vocabulary.phrasebook(book().source, own | {"skill": {name: "new"}})
    heard = understood(Focus(widened), [(words_of(f"Nora, make me a {name} check"), 1.0)])
    assert (heard.command, heard.sure) == (command("roll_skill", player="p1", skill="new"), True)


def book():
    return focus_for("storynite", ["Nora"]).phrasebook
