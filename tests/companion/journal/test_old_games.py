"""Games that each released format saved. They are never made again, only added to."""

import json
import shutil

import pytest

from companion.export.evening import Evening
from companion.export.formats import as_json
from companion.games.chance_encounters import replies
from companion.store.database import FORMAT
from tests.support.checkout import ROOT


@pytest.fixture(params=range(1, FORMAT + 1))
def table(request, sit, tmp_path):
    shutil.copytree(ROOT / f"tests/fixtures/format-{request.param}", tmp_path / "games")
    return sit(None, None)


def trimmed_to(old, new):
    """Without any keys that have been added since."""
    if isinstance(old, dict):
        return {key: trimmed_to(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [trimmed_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_each_game_reads_as_it_did(table):
    expected = json.loads((table.settings.data_dir / "exports.json").read_text("utf-8"))
    store = table.daemon.store
    exports = [
        json.loads("".join(as_json(Evening.of(store, game.id, secrets=True))))
        for game in store.games()
    ]
    assert trimmed_to(expected, exports) == expected


def test_a_throw_that_was_half_made_can_be_finished(table):
    assert table.greeting.endswith("Abel, two more dice.")
    assert table("/dice 1 1").startswith("The smuggler hits Brother Wren for four")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_game_can_be_undone_to_its_start_and_redone(table, number):
    table(f"resume game {number}", "never mind")
    latest, steps = table.game, 0
    while table("undo").startswith("Undone"):
        steps += 1
    assert (steps > 5, list(table.journal.moments())) == (True, [])
    table(*["redo"] * steps)
    assert table.game == latest


@pytest.fixture
def mid_throw(sit, tmp_path):
    """Saved by format 1, with part of a challenge thrown in one game and of a check in another."""
    shutil.copytree(ROOT / "tests/fixtures/format-1-mid-throw", tmp_path / "games")
    return sit(None, None)


def test_an_answer_given_before_a_throw_is_not_asked_for_again(mid_throw):
    assert mid_throw("/dice 5 1") == "Beth's persuade: nine, reaching Medium."


def test_a_side_that_was_thrown_stands_even_if_the_sides_are_reworded(mid_throw, monkeypatch):
    monkeypatch.setitem(replies.SIDE, 1, "side one")
    mid_throw("resume game one", "/dice 2")
    assert mid_throw.status["last_roll"]["sides"] == [[6, 6, 1], [4, 2]]


@pytest.mark.parametrize("table", [2], indirect=True)
def test_a_correction_and_a_typed_note_are_as_they_were_saved(table):
    assert table("resume game one", "how many story dice") == "Abel one, Zoë four, Carl four."
    assert table("read the notes") == "The ferry is late."
    assert table("undo", "how many story dice") == "Abel four, Zoë four, Carl ten."
