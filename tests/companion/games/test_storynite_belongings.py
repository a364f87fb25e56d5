"""Talents, items and statuses in the table's own words, and what leaves with them."""

import pytest

from companion.command import THEM, UNSAID, command


@pytest.fixture
def table(sit):
    table = sit("storynite", "Abel,Beth")
    table("Abel is untrained in the rest", "Beth is untrained in the rest")
    return table


def card(table, seat=0):
    return table.journal.state.card(table.journal.table.seats[seat].player)


def obey(table, name, button=None, **slots):
    """A command as a natural wording would give it."""
    table.daemon.box.runner.perform(command(name, **slots), button)


@pytest.mark.parametrize(
    ("gain", "claim", "loss"),
    [
        ("Abel has the talent strong", "Abel uses strong", "Abel loses the talent strong"),
        ("give Abel a rope, plus two", "Abel uses the rope", "Abel loses the rope"),
        ("give Abel a rope, plus two", "Abel uses the rope", "Abel gives the rope to Beth"),
        ("Abel is lucky, plus two", "Abel uses lucky", "Abel is no longer lucky"),
    ],
)
def test_a_bonus_lapses_aloud_with_what_gave_it(table, gain, claim, loss):
    assert "The unused bonus lapses" in table(gain, claim, loss)
    table("Abel got a four on craft")
    assert table.status["last_roll"]["total"] == 4


def test_what_is_used_up_for_a_roll_keeps_its_bonus(table):
    table("give Abel a potion, plus two", "Abel uses the potion", "Abel uses up the potion")
    table("Abel got a four on craft")
    assert table.status["last_roll"]["total"] == 6


def test_a_bonus_comes_off_a_coming_roll_and_stays_on_the_card(table):
    table("give Abel a rope, plus two", "Abel uses the rope", "take the rope bonus off")
    table("Abel got a four on craft")
    assert (table.status["last_roll"]["total"], card(table).boons[0].bonus) == (4, 2)


@pytest.mark.parametrize(
    "again",
    [
        ["give Abel a permanent status called sea legs"],
        ["Abel has a status called Sea Legs"],
        ["give Abel a temporary status", "/hold 1 sea legs"],
    ],
)
def test_a_status_is_held_once_however_it_is_named(table, again):
    table("give Abel a permanent status called Sea Legs", *again)
    assert len(card(table).boons) == 1


@pytest.mark.parametrize(
    "again",
    [["Abel has a talent called Bird Calls"], ["Abel has a new talent", "/hold 1 bird calls"]],
)
def test_a_talent_is_held_once_and_keeps_its_rank(table, again):
    table("Abel has a rank two talent called bird calls", *again)
    assert [talent.rank for talent in card(table).talents] == [2]


def test_a_part_of_a_name_is_asked_about_only_if_it_could_be_either(table):
    table("give Abel a healing potion", "give Abel an item called fire potion")
    assert table("Abel uses up the potion").startswith("Which one?")
    assert "fire potion" in table("two")
    assert table("Abel gives the potion to Beth") == "Abel gives Beth a healing potion."


def test_a_part_that_two_cards_share_is_each_owners_own(table):
    table("give Abel an item called sun locket", "give Beth an item called moon locket")
    assert "moon locket" in table("Beth uses up the locket")


def test_a_silver_dagger_is_not_money(table):
    table("give Abel a silver dagger")
    assert table("Abel buys a rope for one silver") == "That costs one silver, and Abel has none."
    assert [boon.name for boon in card(table).boons] == ["silver dagger"]


def test_a_price_may_be_for_each(table):
    table("Abel finds ten gold", "Abel buys three torches for two gold each")
    assert {boon.name: boon.count for boon in card(table).boons} == {"gold": 4, "torch": 3}


@pytest.mark.parametrize("target", [THEM, UNSAID])
def test_a_players_attack_on_him_is_on_the_only_enemy(table, target):
    table("add a troll", "start combat", "Abel goes next", "Beth takes one damage")
    obey(table, "attack", button=1, targets=(target,))
    assert table.journal.state.exchange.defender == "enemy-1"


def test_an_enemys_attack_on_her_is_on_whoever_was_spoken_of(table):
    table("add a troll", "start combat", "Beth takes one damage")
    obey(table, "attack", attacker="enemy-1", targets=(THEM,))
    assert table.journal.state.exchange.defender == table.journal.table.seats[1].player


def test_a_quick_start_character_says_which_strength_a_third_replaces(sit):
    table = sit("quick-start")
    table("Abel is good at flying", "Abel has a strength called telling jokes")
    assert table("describe Abel") == "Good at: flying and telling jokes."
    said = table("record a strength for Abel", "/hold 1 knots")
    assert said == "Recorded, in place of flying."
