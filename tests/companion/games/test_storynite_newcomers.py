"""A fight and what follows it, in the words of people who have read no manual."""

import pytest

from companion.command import WORDS, command
from companion.events import FreeWords, Heard
from companion.game_api.free_text import Clip, written_out
from companion.games.storynite.one_breath import joined

GAME_MASTER, ABEL, BETH = "/hold 8 ", "/hold 1 ", "/hold 2 "
MISS = "/dice 1 1"  # a pirate's


@pytest.fixture
def party(sit):
    table = sit("storynite")
    table("Abel is a master in combat", "Beth is an expert in combat")
    table(*(f"{name} is untrained in the rest" for name in ("Abel", "Beth", "Carl")))
    return table


@pytest.fixture
def fight(party):
    """The order is Abel, Beth, pirate one, pirate two and Carl, and the dice are real."""
    party("add two pirates", "start combat", "the turn order is Abel, Beth and the pirates")
    party("real dice")
    return party


def enemies(table):
    return [enemy["health"] for enemy in table.status["enemies"]]


def hit(table, line):
    return table(f"{line} and rolled a twelve", MISS)


@pytest.mark.parametrize("name", ["the Sea Witch.", "The Sea Witch!", "a Sea Witch"])
def test_a_typed_name_keeps_neither_its_article_nor_its_stop(party, name):
    party(f"add a {name}", "start combat")
    assert party("the witch goes next") == "The Sea Witch's turn."
    assert party("add two Sea Witches").startswith("Two Sea Witches:")


def test_a_character_is_not_called_by_a_full_stop(party):
    assert party("Beth's character is called Wren Oak.", "give Wren courage").startswith(
        "Wren Oak has Courage."
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("The {}'s turn.", "The Sea Witch's turn."),
        ("Beth hit the {} hard.", "Beth hit the Sea Witch hard."),
        ("They bathe {} in light.", "They bathe the Sea Witch in light."),
        ("Noted: {} Say more.", "Noted: the Sea Witch. Say more."),
    ],
)
def test_a_transcript_that_comes_late_is_fitted_to_its_sentence(text, written):
    assert written_out(text.format(Clip("1", "enemy")), lambda _: "the Sea Witch.") == written


def test_an_enemy_answers_to_its_noun_and_not_to_what_describes_it(party):
    party("add a Sea Witch", "add an enemy called Skarn the Flayer", "add a goblin drummer")
    said = {" ".join(words) for words in party.daemon.box.phrasebook.lists["enemy"].values}
    assert {"the witch", "the sea witch", "skarn", "the flayer", "the goblin", "drummer"} <= said
    assert said.isdisjoint({"sea", "the sea"})


def test_she_is_the_enemy_whose_turn_it_is_when_a_player_is_attacked(fight):
    fight("pirate two goes next", "Carl takes ten damage")
    assert fight(GAME_MASTER + "she attacks Beth") == "Pirate two, throw two."


def test_the_wounded_one_is_the_only_one_that_is_hurt(fight):
    hit(fight, "Abel attacks pirate two")
    hit(fight, "Beth attacks the wounded one")
    assert enemies(fight) == [10, 4]
    fight("Abel attacks")
    fight("the unhurt pirate", "/dice 6 6 6 6", MISS)
    assert enemies(fight) == [7, 4]
    assert fight("Beth attacks the wounded one").startswith("Which enemy?")


def test_the_same_one_is_whom_a_friend_has_just_attacked_or_else_ones_own(fight):
    hit(fight, ABEL + "I attack pirate two")
    hit(fight, BETH + "I attack the same one")
    fight("pirate one attacks Carl and rolled a six", "/dice 1")
    hit(fight, ABEL + "I attack the same pirate")
    assert enemies(fight) == [10, 1]
    hit(fight, BETH + "I attack the other one")
    assert enemies(fight) == [7, 1]
    assert fight(ABEL + "I attack the same one").startswith("Which enemy?")


def test_the_wounded_one_whom_a_player_heals_is_no_enemy(fight):
    fight("pirate one takes three damage", "Carl takes three damage")
    fight(ABEL + "I heal the wounded one two")
    assert (fight.each("health"), enemies(fight)) == ([10, 10, 9], [7, 10])


def test_each_of_a_group_attacks_until_the_target_falls(fight):
    fight("pirate one goes next", "the pirates attack Carl", "/dice 6 6", "/dice 1")
    assert fight("/dice 6 6", "/dice 1").endswith("four Health left. Carl's turn.")
    fight("set Carl to one health", "the pirates attack Carl", "/dice 6 6")
    assert fight("/dice 1").endswith("Near death comes after the fight. Pirate two's turn.")
    assert "say: near death scene" in fight("end combat")


def test_a_round_begins_when_its_first_turn_is_due(fight):
    fight(*["next turn"] * 4)
    assert fight.status["fight"]["round"] == 1
    assert fight("next turn", "where are we").startswith("A fight, round two. Abel's turn.")
    for change in ("Beth goes next", "Abel goes next", "the turn order is Carl", "next turn"):
        fight(change)
        assert fight.status["fight"]["round"] == 2


def test_an_attack_takes_a_total_and_adds_the_bonuses(fight):
    fight("Abel has plus one to all rolls", "Abel got an eleven against pirate one")
    assert "twelve to two" in fight(MISS)
    before = fight.game
    assert "from one to six" in fight("Carl attacks pirate one and rolled a nine")
    assert fight.game == before


def test_a_players_pass_does_not_skip_another_unasked(fight):
    assert fight(BETH + "skip my turn") == "Abel is next. Skip that turn?"
    assert fight("no", ABEL + "skip my turn") == "Abel lets the turn go. Beth's turn."
    fight("end combat", "new dilemma", BETH + "skip my turn")
    assert fight(BETH + "skip my turn") == "Abel is next. Skip that turn?"


def test_a_potion_that_is_drunk_for_an_amount_is_used_up_and_heals_once(fight):
    fight("give Abel two potions that heal five", "Abel takes eight damage")
    assert fight(ABEL + "I drink the potion and heal three").endswith("Beth's turn.")
    assert fight.each("health")[0] == 5
    assert fight("what is Abel carrying") == "Abel has a potion."


def test_what_is_on_no_card_or_is_a_tool_heals_and_is_not_used_up(party):
    party("give Beth a staff, plus two to heal", "Abel takes eight damage")
    party("Abel drinks a potion and heals two", "Beth uses up the staff to heal Abel two")
    assert party.each("health")[0] == 6
    assert party("what is Beth carrying") == "Beth has a staff."


def test_waking_with_some_health_passes_over_the_near_death_scene(party):
    party("Beth is knocked out", "Beth wakes up with forty health")
    assert (party.each("health")[1], party.each("condition")[1]) == (10, "awake")
    assert party("Beth wakes up with one health") == "Beth is awake."


def test_a_status_wears_off_for_everyone_who_has_it_or_for_the_speaker(party):
    assert party("the poison wears off") == "Nobody is poisoned."
    party("everyone is poisoned")
    assert party(BETH + "the poison wears off") == "Beth is no longer poisoned."
    assert party("the poison wears off") == "Abel and Carl are no longer poisoned."


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("everyone finds five gold", "Everyone gets five gold."),
        ("Abel and Carl are poisoned", "Abel and Carl are poisoned."),
        ("give everyone courage", "Everyone has Courage."),
        ("everyone is poisoned", "Everyone is poisoned."),
        ("give everyone an extra training point", "Training points: one each."),
        (
            "everyone takes two damage",
            "Everyone takes two. Health: Abel eight, Beth five, Carl eight.",
        ),
        ("everyone is fully healed", "Everyone heals fully. Health: ten each."),
        (
            "the whole party gets the permanent status Friend of the Lighthouse",
            "Everyone has the status Friend of the Lighthouse, permanent.",
        ),
    ],
)
def test_what_is_for_several_is_said_once_and_undone_at_once(party, line, reply):
    party("Beth takes three damage", "say less")
    before = party.game
    assert party(line) == reply
    party("undo")
    assert party.game == before


def test_what_is_for_everyone_passes_over_those_who_cannot_have_it(party):
    party("give Abel courage", "Carl dies", "yes", "give everyone courage")
    assert party.each("courage") == [1, 1, 0]


def test_an_item_with_no_bonus_does_not_stop_the_roll(party):
    party("give Beth a rope")
    said = party(BETH + "I'll try craft, and I use my rope to pull the hinge pins")
    assert said.startswith("The rope has no bonus of its own. Beth's craft:")


def test_a_bonus_that_went_to_the_wrong_roll_can_be_given_to_the_right_one(party):
    party("Abel got a five on nature", GAME_MASTER + "plus two")
    assert "on Beth's coming roll" in party(GAME_MASTER + "I meant Beth")
    assert party.status["last_roll"]["total"] == 5


def test_a_sale_pays_and_cannot_be_of_what_is_not_there(party):
    party("give Beth three arrows", "Beth sells two arrows for three gold each")
    assert party("Beth sells the map for nine gold").startswith("Beth has nothing like that.")
    assert party("what is Beth carrying") == "Beth has an arrow and six gold."


def test_a_harbor_is_told_in_twenty_five_words(party):
    party("Beth is poisoned")
    assert len(party("safe harbor called Port Amara").split()) <= 25


HEAL = command("heal", fighter="beth", amount=3)


@pytest.mark.parametrize(
    ("other", "gained"),
    [
        (command("wake", player="beth"), {"wakes": True}),
        (command("spend_item", player="beth", boon="potion"), {"boon": "potion"}),
        (
            command("spend_item", player="abel", boon="potion", to="beth"),
            {"boon": "potion", "healer": "abel"},
        ),
    ],
)
def test_a_healing_takes_in_its_waking_and_its_potion(other, gained):
    assert (
        joined([HEAL, other]) == joined([other, HEAL]) == [command("heal", **HEAL.slots, **gained)]
    )


@pytest.mark.parametrize(
    "other",
    [
        command("wake", player="abel"),
        command("spend_item", player="abel", boon="potion"),
        command("heal", fighter="abel", amount=2),
        HEAL,
    ],
)
def test_what_is_not_the_same_action_stays_apart(other):
    assert joined([HEAL, other]) == [HEAL, other]


def test_he_is_asked_about_while_he_might_be_an_enemy(fight):
    hit(fight, "Abel attacks pirate one")
    assert fight(GAME_MASTER + "he takes three damage") == "Who?"
    fight("the wounded one")
    assert (fight.each("health"), enemies(fight)) == ([10, 10, 10], [4, 10])


def test_a_potion_used_on_a_friend_asks_what_it_heals_if_that_is_unknown(party):
    party("give Abel a potion", "Beth takes five damage")
    assert party("Abel uses the potion on Beth") == "How much does it heal?"
    assert party("four") == "Abel uses up a potion. Beth heals four, and has nine of ten Health."


def test_a_skill_that_does_not_apply_is_answered_with_those_that_do(party):
    party("new dilemma, support nature, solving craft and athletics")
    assert party("Abel rolls combat").endswith("Solving: craft and athletics.")


def test_rolling_combat_where_the_guide_has_enemies_starts_the_fight(party):
    party("tell us a story", "the sunken bell", "Abel is a master in combat", "dilemma two")
    assert party("Abel rolls combat").startswith("Two eels appear.")


def test_a_groups_health_that_is_given_late_leaves_its_wounds(fight):
    fight("pirate one takes two damage", "the pirates have six health")
    assert enemies(fight) == [4, 6]
    assert fight("pirate one has three health", "how is pirate one").endswith(
        "three of six Health."
    )


def test_an_enemy_answers_to_a_noun_that_a_phrase_also_has(party):
    party(
        "add an enemy called the bandit queen", "add a wolf", "add an enemy called the Dice Master"
    )
    assert party("the queen takes two damage") == "The bandit queen takes two."
    assert {("the", "master"), ("the", "dice")}.isdisjoint(
        party.daemon.box.phrasebook.lists["enemy"].values
    )


@pytest.mark.parametrize(("answer", "left"), [("yes", 0), ("no", 2)])
def test_a_level_that_is_raised_at_a_harbor_asks_whether_it_is_bought(party, answer, left):
    party("safe harbor", "safe harbor")
    assert party("Beth is a master in combat") == "Spend two training points on that?"
    party(answer)
    assert (party.each("skills")[1]["combat"], party.each("training_points")[1]) == ("master", left)
    assert ("say undo" in party("Beth saves her points")) == (left == 0)


def test_listing_its_skills_opens_a_dilemma_with_its_difficulty(party):
    party("support skills are history and nature, solving skills are craft. It's hard.")
    assert party("what is the difficulty") == "Difficulty Hard."


def test_a_list_of_items_is_not_one_item(party):
    given, words = command("give_item", player="p2", note=WORDS), FreeWords("a rope, a spyglass")
    party.daemon.handle(Heard("", given, addressed=True, free_words=words))
    assert party("#", "what is Beth carrying") == "Beth has a rope and the spyglass."
    party("undo")
    assert party("what is Beth carrying") == "Beth has no items."


def test_a_talent_is_heard_to_count_within_twenty_five_words(fight):
    fight("Abel has the talent strong", "pirate one flees", "set pirate two to one health")
    said = fight("Abel attacks pirate two using strong", "/dice 6 6 1 1", MISS)
    assert "fourteen to two with strong" in said and "The fight is won" in said
    assert len(said.split()) <= 25
