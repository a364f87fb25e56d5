"""A game of Chance Encounters, as it reads."""

import pytest

from companion.export.evening import Evening
from companion.export.formats import FORMATS


@pytest.fixture
def table(sit):
    table = sit()
    table("call this story Low Tide", "Abel is playing Rosa", "skip introductions", "next scene")
    return table


def export(table, form="markdown"):
    return "".join(FORMATS[form](Evening.of(table.daemon.store, None)))


def test_it_has_the_title_that_the_table_gave(table):
    assert export(table).startswith("# Low Tide\n")
    assert "<title>Low Tide" in export(table, "html")


def test_sides_that_were_never_rolled_for_stay_in_it(table):
    table("the first side is she stays", "the second side is she leaves", "next scene")
    assert "she stays, or she leaves. The dice never settled it." in export(table)


def test_sides_that_were_rolled_for_are_told_once(table):
    table("the first side is she stays", "the second side is she leaves", "we rolled 6 6 against 1")
    chapters = export(table).split("## People and places")[0]
    assert chapters.count("she leaves") == 1 and "never settled" not in chapters


def test_a_lone_side_that_lost_is_not_told_as_what_happened(table):
    table("the second side is she leaves", "we rolled 6 6 against 1")
    assert "she leaves, or not. In the end, it went the other way." in export(table)
    assert "What did not happen: she leaves." in table("the story so far")


def test_the_end_is_a_last_line_and_no_empty_chapter(table):
    table("the end", "yes")
    assert "\nThe end.\n" in export(table) and "# The end" not in export(table)


def test_a_scenes_subject_may_be_a_whole_sentence(table):
    table("this scene is about Rosa meets the buyer")
    assert "The scene: Rosa meets the buyer." in export(table)


def test_a_choice_does_not_name_its_maker_twice(table):
    table("the challenge is whether Rosa confesses or she steals", "we rolled 6 6 against 1")
    assert "It came to a choice: Rosa confesses, or she steals." in export(table)


def test_sides_that_were_asked_as_a_question_are_told_as_statements(table):
    table("the challenge is does she tell Ida about it, or lie and say she's on holiday?")
    table("we rolled 6 6 against 1")
    assert "## She will tell Ida about it\n" in export(table)
