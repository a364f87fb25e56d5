"""An earlier action is put right, as an entry of its own."""

import pytest

from companion.command import command
from companion.export.evening import Evening
from companion.export.formats import as_json


@pytest.fixture
def table(sit):
    table = sit("storynite")
    table("Beth takes three damage", "Abel takes one damage")
    return table


def story(table):
    return "".join(as_json(Evening.of(table.daemon.store, table.journal.id)))


@pytest.mark.parametrize(
    ("said", "health"),
    [
        ("that was Carl, not Beth", [9, 10, 7]),
        ("that was Carl", [10, 7, 9]),
        ("no, it was four", [6, 7, 10]),
        ("it should be two, not three", [9, 8, 10]),
        ("undo the damage to Beth", [9, 10, 10]),
    ],
)
def test_a_correction_survives_a_restart_and_can_be_undone_and_redone(table, said, health):
    table(said)
    table.restart()
    assert table.each("health") == health
    table("undo")
    assert table.each("health") == [9, 7, 10]
    table("redo")
    assert table.each("health") == health


def test_it_can_be_made_after_a_restart_and_be_corrected_itself(table):
    table.restart()
    table("that was Carl, not Beth", "it was five, not three")
    assert table.each("health") == [9, 10, 5]


def test_the_export_tells_it_as_if_it_had_been_right(sit, tmp_path):
    wrong, right = (sit("storynite", folder=tmp_path / name) for name in ("wrong", "right"))
    wrong("Beth takes ten damage", "Abel takes one damage", "that was Carl, not Beth")
    right("Carl takes ten damage", "Abel takes one damage")
    assert list(wrong.journal.moments()) == list(right.journal.moments()) != []
    assert story(wrong).count("Beth") == story(right).count("Beth")


def test_the_dice_stand(sit):
    table = sit("storynite")
    table(*(f"{name} is untrained in the rest" for name in ("Beth", "Carl")), "Beth rolls nature")
    dice = table.status["last_roll"]["dice"]
    table("that was Carl, not Beth")
    assert (table.status["last_roll"]["by"], table.status["last_roll"]["dice"]) == ("Carl", dice)


def test_it_says_why_when_a_later_action_could_not_stand(sit):
    table = sit()
    table("skip introductions", "next scene", "set Beth to five story dice", "Beth spends four")
    before = table.game
    assert table("it was two, not five").startswith("It stands, because of what came after")
    assert table.game == before


def test_what_is_not_there_is_not_found(table):
    before = table.game
    assert table("undo what Carl did").startswith("I can't find that")
    assert table.game == before


def test_a_correction_while_it_asks_is_of_the_command_that_it_asks_about(sit):
    table = sit("storynite")
    table("Abel takes two damage", "Abel rolls history")
    assert table("that was Beth, not Abel") == "What is Beth's level in history?"
    assert table.each("health") == [8, 10, 10]


def test_a_player_is_put_right_in_every_action_of_a_sentence(sit):
    table = sit("storynite")
    table("Abel takes one damage", "Abel takes three damage and Abel finds a rope")
    table("no, that was Beth")
    assert table.each("health") == [9, 7, 10]
    assert "rope" in table("what is Beth carrying")
    table("undo")
    assert table.each("health") == [6, 10, 10]


def test_it_asks_which_player_of_a_sentence_was_wrong(sit):
    table = sit("storynite")
    table("Abel takes three damage and Carl takes two damage")
    assert table("no, that was Beth") == "In place of Abel or Carl?"
    table("Abel")
    assert table.each("health") == [10, 7, 8]


def test_a_correction_that_would_be_refused_fails_its_rehearsal(sit):
    table = sit()
    table("skip introductions", "next scene")
    assert not table.daemon.box.handlers.rehearse(command("meant_side", player="p1", side=1), None)
