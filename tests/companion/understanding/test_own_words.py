"""Typed wordings, against the manual's phrases for the same things."""

import pytest

from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import PHRASED
from companion.phrases.words import words_of
from companion.understanding.verdicts import understood
from companion.understanding.wordings import glossary_of

SCENE = ("skip introductions", "next scene", "set Beth to six story dice")


@pytest.fixture
def twins(sit, tmp_path):
    def twins(game, *setup):
        tables = [sit(game, folder=tmp_path / name) for name in ("wording", "phrase")]
        for table in tables:
            table("#", *setup)
        return tables

    return twins


@pytest.mark.parametrize(
    ("said", "phrases"),
    [
        ("um, Beth wants to bring in a new character", "Beth spends on a new character"),
        ("could you roll it, five dice versus two", "roll challenge five against two"),
        ("/hold 2 I'd like to pay for a fact", "Beth spends on a fact"),
        ("give Carl a die", "set Carl to two story dice"),
        ("add a die to B", "second side one die"),
        ("Beth adds a fact and Carl spends one", "Beth spends on a fact|Carl spends one"),
        ("Beth pays a die and adds a fact", "Beth spends on a fact"),
        ("give everybody a die except Abel", "Beth plus one story die|Carl plus one story die"),
        ("roll five against two, no, five against three", "roll five against three"),
        ("Beth spends three, sorry, two", "Beth spends two"),
        ("side two gets another two dice", "second side plus two"),
        ("side one is three and side two is four", "side one is three|side two is four"),
        ("Beth spends two and Carl spends one", "Beth spends two|Carl spends one"),
    ],
)
def test_chance_encounters(twins, said, phrases):
    ours, theirs = twins("chance-encounters", *SCENE)
    assert ours(said) == " ".join(theirs(phrase) for phrase in phrases.split("|"))
    assert ours.game == theirs.game


@pytest.mark.parametrize(
    ("said", "phrases"),
    [
        ("knock four hit points off Carl", "Carl takes four damage"),
        ("Beth takes three, no wait, four damage", "Beth takes four damage"),
        ("Abel and Carl each take two damage", "Abel takes two damage|Carl takes two damage"),
        ("Abel takes one damage and Beth five", "Abel takes one damage|Beth takes five damage"),
        ("/hold 3 I take 2 damage", "Carl takes two damage"),
        ("have Beth make a stealth check", "Beth rolls subterfuge"),
        ("everyone but Beth takes one damage", "Abel takes one damage|Carl takes one damage"),
        ("Beth rolls nature and uses her talent", "Beth rolls nature|Beth uses her talent"),
        ("Carl finds a lantern and nine gold", "Carl finds a lantern|Carl finds nine gold"),
        ("Carl finds the map and nine gold", "Carl finds a map|Carl finds nine gold"),
        ("Beth loses the rope and finds a key", "Beth loses the rope|Beth finds a key"),
        ("Beth rolls craft and she needs a nine", "Beth rolls craft difficulty nine"),
        (
            "Carl's a wizard and he's an expert at magic",
            "Carl is a wizard|Carl is an expert in magic",
        ),
        ("Carl takes three damage and heals one", "Carl takes three damage|Carl heals one"),
        ("Carl takes two damage and earns some courage", "Carl takes two damage|give Carl courage"),
    ],
)
def test_storynite(twins, said, phrases):
    card = "Beth is untrained in the rest", "Beth has the talent climber", "Beth finds a rope"
    ours, theirs = twins("storynite", *card)
    ours(said)
    theirs(*phrases.split("|"))
    assert ours.game == theirs.game


@pytest.mark.parametrize(
    ("said", "phrase"),
    [
        ("add an enemy called Skarn with six health", "add an enemy with six health called Skarn"),
        (
            "give Beth a temporary status called Silver Tongue, plus two to persuade",
            "give Beth a temporary status plus two to persuade called Silver Tongue",
        ),
        ("new monster called Grull, ten hit points", "add an enemy with ten health called Grull"),
        (
            "Beth gets the temporary status dazzled, minus two to perform",
            "give Beth a temporary status minus two to perform called dazzled",
        ),
        ("Abel and Carl both roll stealth", "Abel and Carl each roll subterfuge"),
    ],
)
def test_the_reply_is_that_of_the_phrase(twins, said, phrase):
    ours, theirs = twins("storynite", *(f"{n} is untrained in the rest" for n in ("Abel", "Carl")))
    assert ours(said) == theirs(phrase)


def test_a_number_may_be_part_of_a_name(sit):
    assert (
        sit("storynite")("Beth's character is called Tom Nine Toes") == "Beth plays Tom Nine Toes."
    )


def test_bringing_in_oneself_is_an_entrance(twins):
    ours, theirs = twins("chance-encounters", *SCENE)
    assert ours("Beth brings in Beth") == theirs("Beth spends to enter the scene")


def test_a_fight_can_start_with_its_enemies(twins):
    untrained = (f"{name} is untrained in the rest" for name in ("Abel", "Beth", "Carl"))
    ours, theirs = twins("storynite", *untrained)
    assert "Say start combat" not in ours("let's get into a fight with three goblins")
    theirs("add three goblins", "start combat")
    assert ours.game == theirs.game


@pytest.mark.parametrize(
    "said",
    [
        "Beth doesn't take three damage",
        "what if Beth takes three damage",
        "Beth might take three damage",
        "Beth would take three damage",
        "did Beth take three damage earlier",
        "Beth takes three damage, never mind",
        "Beth takes three damage, no, forget it",
        "Beth takes two biscuits",
        "the wind howls and the door swings shut",
        "don't start combat yet",
        "Beth grins at the wizard",
        "Carl leaves the inn by the back door",
    ],
)
def test_what_is_no_command_changes_nothing(sit, said):
    table = sit("storynite")
    before = table.game
    assert 0 < len(table(said).split()) < 20
    assert table.game == before


def test_a_pronoun_is_whoever_was_last_spoken_of_or_else_is_asked_about(sit):
    table = sit("storynite")
    assert table("she takes two damage").startswith("Who")
    table("Carl", "give him one health back")
    assert table.each("health") == [10, 10, 9]


def test_a_name_that_it_has_no_use_for_is_not_dropped_without_asking(sit):
    table = sit()
    table(*SCENE)
    assert table("let's have the next scene please with Carl in it").startswith("Did you mean")


def test_a_talent_with_no_name_is_not_lost(sit):
    table = sit("storynite")
    table("Beth is untrained in the rest", "Beth has the talent climber")
    said = table("Beth rolls nature using her talent")
    assert "talent" in said or "climber" in said


@pytest.mark.parametrize(("ending", "count"), [("so does Abel", "two"), ("Abel three", "three")])
def test_a_second_person_gets_the_same_thing(sit, ending, count):
    table = sit("storynite")
    if table(f"Carl finds two potions and {ending}").startswith("Did you mean"):
        table("yes")
    assert table("what does Abel have") == f"Abel has {count} potions."


def test_nor_is_a_count(sit):
    table = sit()
    assert table(*SCENE, "#", "Beth would like to pay for two facts").count("?") == 1
    assert table.each("story_dice")[1] == 6


def test_a_missing_part_alone_is_asked_for(sit):
    table = sit("storynite")
    assert table("Beth takes some damage") == "How much?"
    table("oh, about three I think")
    assert table.each("health") == [10, 7, 10]


def test_the_refused_one_of_two_actions_is_named_and_the_other_done(sit):
    table = sit()
    said = table(*SCENE, "Carl spends five and Beth spends two")
    assert said.startswith("Carl spends five") and "not done" in said
    assert table.each("story_dice")[1:] == [4, 1]


def test_the_safety_phrase_counts_inside_a_sentence(sit):
    table = sit()
    assert table("sorry, can we take a time out, I don't like this").startswith("Time out")


def test_a_hold_with_words_in_it_is_no_silent_hold(sit):
    table = sit("storynite")
    assert table("/hold 1 marmalade trombones") != table("/hold 1")


@pytest.mark.parametrize("game", PHRASED)
def test_the_cards_examples_are_understood_at_once(game):
    focus = focus_for(game, ["Abel", "Beth", "Carl"])
    examples = glossary_of(PHRASED[game].phrases).examples
    assert len(examples) > 1
    assert [said for said in examples if not understood(focus, [(words_of(said), 1)]).sure] == []


def test_two_runs_of_free_words_are_kept_apart(sit):
    table = sit()
    said = table(*SCENE, "the first side is Ann stays, and the second side is Ann packs and goes")
    assert said == "First side: Ann stays. Second side: Ann packs and goes."


def test_the_second_action_keeps_the_doer_of_the_first(twins):
    wording, phrase = twins("storynite", "Abel finds nine gold")
    wording("Abel gives two gold to Beth and three to Carl")
    wording("Beth is a master in craft and proficient in nature")
    phrase("Abel gives Beth two gold", "Abel gives Carl three gold")
    phrase("Beth is a master in craft", "Beth is proficient in nature")
    assert [wording(f"what does {n} have") for n in ("Abel", "Beth", "Carl")] == [
        phrase(f"what does {n} have") for n in ("Abel", "Beth", "Carl")
    ]
    assert "Proficient: nature" in wording("read the card for Beth")


@pytest.mark.parametrize(
    ("asks", "sentence"),
    [
        ("spend one", "Beth grew up on a farm near the coast"),
        ("Beth spends on a relationship", "Carl once owned three boats down at the harbor"),
    ],
)
def test_a_sentence_that_happens_to_hold_an_answer_is_none(sit, asks, sentence):
    table = sit()
    table(*SCENE, asks)
    before = table.game
    assert table(sentence).startswith("I didn't get that.")
    assert table.game == before


def test_no_dismisses_a_question_that_is_not_yes_or_no(sit):
    table = sit()
    table(*SCENE, "spend one", "no")
    assert not table.daemon.box.conversation.asking


def test_asking_whether_a_player_has_done_it_does_not_do_it(sit):
    table = sit()
    table(*SCENE, "new challenge two against two")
    before = table.game
    table("has Beth backed the second side", "did Beth spend two")
    assert table.game == before


def test_a_name_alone_is_not_taken_for_a_wish_to_forget_it(sit):
    table = sit()
    table(*SCENE, "Abel introduces a nurse named Ida")
    assert "forget" not in table("/hold 2 Ida").lower()
    assert table("forget Ida").startswith("Forgotten")


@pytest.mark.parametrize("name", ["Farida", "Oisin", "Tendai", "Ji-ho", "Nils"])
def test_anybody_can_introduce_themselves(sit, name):
    table = sit()
    if table(f"/hold 2 I'm {name}").startswith("Did you mean"):
        table("yes")
    assert table.each("name")[1].lower() == name.lower()


@pytest.mark.parametrize("state", ["freezing", "worried", "not ready", "a bit lost", "thinking"])
def test_saying_how_one_is_changes_no_name(sit, state):
    table = sit()
    table(f"/hold 2 I'm {state}")
    assert table.each("name")[1] == "Beth"
