"""People ramble, answer ahead, and answer in whole sentences."""

import pytest

from companion.command import command
from companion.events import Heard, HoldEnded
from companion.game_api.sentences import is_a_question
from companion.games.chance_encounters import trait_names
from companion.phrases.words import words_of
from rules.storynite.characters import Build, Level, Skill
from tests.support.sitting import model, transcriber
from tests.support.speech import say

TWO_CHARACTERS = (
    "new location the mill with the traits dusty and nobody is listening",
    "Abel is playing Ines",
    "Ines's traits are proud, generous, lonely, quick to anger",
    "Abel masks trait three",
    "Beth is playing Walter",
    "Walter's traits are patient, nosy, kind, lazy",
    "skip introductions",
    "next scene",
)
WHETHER = "the challenge is whether she forgives him or sells the house"


def sheet(table, player="p1"):
    view, own = table.daemon.box.view, table.journal.state.character_of(player)
    notes = (own.name, *own.traits, own.mask, own.issue, own.problem)
    return [view.words_in(note) for note in notes]


def judged(table):
    view, story = table.daemon.box.view, table.journal.state
    return {
        view.words_in(trait_names.note_of(story, trait)) or "mask": trait.side
        for trait in story.challenge.judged
    }


def test_a_rambling_sheet_takes_four_answers(sit):
    table = sit()
    said = table(
        "let's make characters",
        "/hold 1 Um, okay, I think she's going to be called Vera Lind",
        "/hold 1 She's witty and brave, but lonely and slow to trust",
        "/hold 1 She covers her loneliness with jokes",
        "/hold 1 Her issue is that she drinks, and her problem is the bank wants the farm",
    )
    assert sheet(table) == [
        *("Vera Lind", "witty", "brave", "lonely", "slow to trust"),
        *("She covers her loneliness with jokes", "she drinks", "the bank wants the farm"),
    ]
    assert "The mask covers: lonely" in said


@pytest.mark.parametrize(
    "said",
    [
        "witty brave lonely vain",
        "Good: witty and brave. Bad: lonely and vain.",
        "her traits are witty, brave, lonely and vain, I guess",
        "witty, brave, lonely, vain and tall",
    ],
)
def test_four_traits_are_cut_from_one_answer(sit, said):
    table = sit()
    reply = table("let's make characters", "Vera", f"/hold 1 {said}")
    assert sheet(table)[1:5] == ["witty", "brave", "lonely", "vain"]
    assert ("no room for: tall" in reply) == ("tall" in said)


@pytest.mark.parametrize("said", ["It hides her vanity", "I guess the last one", "not witty, vain"])
def test_the_hidden_trait_is_found_in_a_sentence(sit, said):
    table = sit()
    table("let's make characters", "Vera", "witty, brave, lonely, vanity", "a plain grey coat")
    table(f"/hold 1 {said.replace('vain', 'vanity')}")
    assert table.journal.state.character_of("p1").masked_trait == 3


def test_somebody_who_misses_twice_is_told_the_way_past(sit):
    table = sit()
    table("let's make characters", "Vera", "witty, brave, lonely, vain", "a plain grey coat")
    assert "skip" not in table("/hold 1 she never grieved")
    assert "skip" in table("/hold 1 she never grieved")


@pytest.mark.parametrize("asked", ["what sort of thing do you want?", "oh gosh, give me an idea"])
def test_a_question_about_the_question_is_not_recorded(sit, asked):
    table = sit()
    said = table("let's make characters", "Vera", f"/hold 1 {asked}")
    assert "For example" in said
    assert not any(sheet(table)[1:])


@pytest.mark.parametrize("said", ["who she really is", "what he did to her", "can I be a wizard"])
def test_an_answer_may_open_like_a_question(said):
    assert not is_a_question(words_of(said))


@pytest.mark.parametrize(
    "said", ["not gold, cold", "cold, not gold", "change the trait gold to cold"]
)
def test_a_misheard_trait_is_put_right_at_the_next_question(sit, said):
    table = sit()
    table("let's make characters", "Vera", "witty, gold, lonely, vain", f"/hold 1 {said}")
    assert sheet(table)[1:6] == ["witty", "cold", "lonely", "vain", ""]


@pytest.mark.parametrize(
    ("said", "asked_next"),
    [
        ("can I skip this one for now?", "the issue"),
        ("undo that one too", "four traits"),
        ("hmm, what's a mask again?", "the mask"),
    ],
)
def test_words_about_the_questions_are_no_answer(sit, said, asked_next):
    table = sit()
    table("let's make characters", "Vera", "witty, gold, lonely, vain")
    assert asked_next in table(f"/hold 1 {said}")
    assert not table.journal.state.character_of("p1").mask


def test_two_traits_may_each_have_a_verb(sit):
    table = sit()
    table("let's make characters", "Vera", "/hold 1 She's charming and she's reckless")
    assert sheet(table)[1:4] == ["charming", "reckless", ""]


@pytest.mark.parametrize("more", ["", ", athletics is only expert"])
def test_another_master_skill_moves_the_first_down(sit, more):
    table = sit("storynite", "Abel")
    table("let's make characters", "Bram, a guard", "athletics and craft")
    table(f"/hold 1 No wait, I wanted combat as my master skill{more}")
    card = table.journal.state.card("p1")
    assert (card.primary_skill, card.skills[Skill.ATHLETICS]) == (Skill.COMBAT, Level.EXPERT)


def test_the_game_master_who_is_named_with_the_game_is_not_asked_for(sit):
    table = sit(None, "")
    table("/tap 1", "/tap 2", "/tap 3")
    both = command("new_game", game="storynite"), command("name_game_master", player="p1")
    table.daemon.dispatcher.heard(Heard("", both[0], addressed=True, then=both[1:]))
    assert "Who is" not in table.said()
    assert table.each("name") == ["Blue", "Green"]


def test_the_traits_can_be_put_off_once_they_are_read_out(sit):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill")
    assert table("hang on, not yet, we want to play the scene first").startswith("Play it out.")
    assert not table.journal.state.challenge


def test_a_roll_before_any_trait_is_counted_asks_for_them(sit):
    table = sit()
    said = table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill", "roll challenge")
    assert said.endswith("Which count, and for which side?")


def test_an_enemy_is_chosen_by_a_part_of_its_name(sit):
    table = sit("storynite", "Abel")
    table("Abel is untrained in the rest", "add an enemy called Bandit Queen", "add a wolf")
    assert "whom?" in table("start combat", "Abel attacks")
    table("/hold 1 the queen, obviously")
    state = table.journal.state
    assert state.exchange.defender == state.enemies[0]


def test_a_name_is_put_right_at_the_next_question(sit):
    table = sit()
    table("let's make characters", "/hold 1 Vira", "/hold 1 No, her name is Vera")
    assert sheet(table)[:2] == ["Vera", ""]


@pytest.mark.parametrize(("taps", "name"), [(1, "Vera"), (2, "")])
def test_another_players_words_are_kept_only_if_they_are_helping(sit, taps, name):
    table = sit()
    assert table("let's make characters", "/hold 2 Vera") == "Beth, is that for Abel's character?"
    assert ("traits" if name else "name") in table(f"/tap 2 {taps}")
    assert sheet(table)[0] == name


def test_a_step_outlasts_a_question_that_lapses(sit):
    table = sit()
    table("let's make characters", "/hold 2 Walter")
    table.wait(15)
    table("/hold 1 Vera")
    assert sheet(table)[0] == "Vera"


def test_a_player_whose_own_name_is_a_clip_names_a_character(sit):
    table = sit("storynite", "")
    table("/tap 1")
    table.daemon.dispatcher.hold_ended(HoldEnded(1, speech=say("Tom")))
    table("/tap 2", "/tap 1 2", "nobody", "let's make characters")
    assert "] plays Rook. Hold and say Rook's role" in table("/hold 1 Rook")


@pytest.mark.parametrize(
    "said", ["Mei Ling here", "hey, it's Mei Ling", "my name is just Mei Ling"]
)
def test_a_players_name_is_picked_out_of_a_greeting(sit, said):
    table = sit(None, "")
    table("/tap 1", f"/hold 1 {said}")
    assert table.each("name") == ["Mei Ling"]


def test_a_newcomers_tap_answers_nobody_elses_question(sit):
    table = sit(None, "")
    assert table("/tap 1", "/hold 1 the weather was dreadful on the way").endswith("a note?")
    assert table("/tap 2").startswith("Blue is seated.")


def test_what_happened_may_also_be_a_command(sit):
    table = sit("storynite", "Abel")
    table("Abel is untrained in the rest", "add a troll", "Abel takes five damage")
    table("start combat", "end combat")
    heard = Heard("abel heals two", command("heal", fighter="p1", amount=2), chance=0.85)
    table.daemon.dispatcher.hold_ended(HoldEnded(1, heard, transcript="Abel heals two"))
    assert table.said().startswith("That's in the story. Did you mean")
    table("yes")
    assert table.each("health") == [7]


def test_an_enemys_numbers_are_not_taken_for_what_happened(sit):
    table = sit("storynite", "Abel")
    table("Abel is untrained in the rest", "add a troll", "start combat", "end combat")
    numbers = command("new_enemy", health=6, defense=1)
    heard = Heard("an enemy with six health and one defense", numbers, sure=False, chance=0.5)
    table.daemon.dispatcher.hold_ended(HoldEnded(2, heard, transcript=heard.text))
    assert table.said().startswith("Did you mean")
    assert "six" not in table("read us the story")


def test_what_several_did_alike_is_told_once(sit):
    table = sit("storynite")
    table("Abel finds a rope", "Carl finds a rope")
    assert table("read us the story") == "Abel and Carl got a rope."


def test_sides_that_were_asked_as_questions_are_statements(sit):
    table = sit()
    said = table(*TWO_CHARACTERS, "the challenge is whether Ines stay or will she go home")
    assert said.startswith("First side: Ines will stay. Second side: she will go home.")


def test_the_rest_of_the_locations_traits_leaves_the_characters_waiting(sit):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill")
    table("/hold 1 the dusty one pushes her to sell, the others don't matter")
    assert judged(table) == {"dusty": 2, "nobody is listening": None}


def test_a_rambling_card_takes_four_answers(sit):
    table = sit("storynite", "Abel")
    said = table(
        "let's make characters",
        "/hold 1 He's called Odo Finch, and he's a hedge wizard",
        "/hold 1 He's really good at healing",
        "/hold 1 proficient in sneaking, lore and craft, and an expert in magic and persuasion",
        "/hold 1 He's empathetic and he has steady hands",
    )
    card = table.journal.state.card("p1")
    assert (card.build, card.primary_skill) == (Build.WIZARD, Skill.HEAL)
    assert "Name: Odo Finch. Role: hedge wizard and" in said
    assert "Expert: magic and persuade. Proficient: subterfuge, history and craft." in said
    assert "Talents: empathetic, rank one; steady hands, rank one." in said


def test_what_comes_before_a_name_is_kept(sit):
    table = sit("storynite", "Abel")
    said = table("let's make characters", "/hold 1 My character is a dwarf miner called Brunhild")
    assert said.startswith("Abel plays Brunhild. Brunhild is the dwarf miner.")


def test_a_skill_that_has_no_room_at_its_level_goes_lower(sit):
    table = sit("storynite", "Abel")
    table("let's make characters", "skip", "skip", "magic")
    said = table("/hold 1 expert at craft and nature, and decent at history")
    assert "an expert in craft and nature; proficient in history" in said


def test_a_weakness_may_come_when_a_strength_is_asked_for(sit):
    table = sit("quick-start", "Abel")
    table("let's make characters", "Pixel", "/hold 1 well, she's terrible at swimming")
    sketch = table.journal.state.sketches["p1"]
    assert (sketch.strengths, table.daemon.box.view.words_in(sketch.weakness)) == ((), "swimming")


def test_a_skill_is_swapped_for_one_already_given(sit):
    table = sit("storynite", "Abel")
    table("let's make characters", "skip", "skip", "magic, nature and craft")
    table("/hold 1 wait, swap nature for science")
    assert table.journal.state.card("p1").skills == {
        Skill.MAGIC: Level.MASTER,
        Skill.CRAFT: Level.EXPERT,
        Skill.SCIENCE: Level.EXPERT,
    }


def test_a_roll_is_not_taken_for_a_skill_on_the_card(sit):
    table = sit("storynite", "Abel,Beth")
    table("let's make characters", "skip", "skip", "Beth rolls magic")
    assert not table.journal.state.card("p1").skills


def test_a_challenge_with_two_characters_and_a_backer_takes_six_turns(sit):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER, "/hold 1 We're at the mill, at dusk, and Walter is there")
    table("/hold 1 the dust is for selling, she's too proud to forgive, but generosity is first")
    table("/hold 2 his patience and kindness both help her forgive him")
    assert table("/hold 3 I put my story die on her forgiving him").endswith("Four against two.")
    assert table("roll").startswith(("She forgives him.", "She sells the house."))


@pytest.mark.parametrize(
    ("said", "sides"),
    [
        ("for the first side generous and lonely, for the second proud", (2, 1, 1, None)),
        ("generous and lonely are first, and her pride is second", (2, 1, 1, None)),
        ("her anger stops her from forgiving, and so does being proud", (2, None, None, 2)),
        ("proud doesn't count, lonely makes her sell rather than forgive", (None, None, 2, None)),
        ("everything is on the first side except proud", (None, 1, 1, 1)),
        ("lonely goes for forgiving, proud and her anger go against", (2, None, 1, 2)),
        ("only generous counts, for the first side", (None, 1, None, None)),
    ],
)
def test_verdicts_are_found_in_a_sentence(sit, said, sides):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill", f"/hold 1 {said}")
    verdicts = judged(table)
    assert tuple(verdicts[t] for t in ("proud", "generous", "lonely", "quick to anger")) == sides


@pytest.mark.parametrize(
    "said",
    [
        "give me a second",
        "first I need more tea",
        "I spend my die to support forgiving",
        "what does proud do for the first side",
        "she is so proud of that house",
    ],
)
def test_what_is_no_verdict_judges_nothing(sit, said):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill", f"/hold 2 {said}")
    assert not any(judged(table).values())


def test_story_that_is_told_long_after_the_offer_starts_no_walk(sit):
    table = sit()
    table(*TWO_CHARACTERS, WHETHER)
    table.wait(60)
    table("/hold 2 Walter slams the door of the mill")
    assert not table.journal.state.challenge


def test_one_trait_by_name_leaves_the_others_waiting(sit):
    table = sit()
    said = table(*TWO_CHARACTERS, WHETHER, "just Ines, at the mill", "proud is on the second side")
    assert "generous; lonely; quick to anger" in said


def test_each_side_of_a_spoken_challenge_is_said_alone(sit, tmp_path):
    sound = say("the challenge is whether she pays him or runs away")
    (spoken := tmp_path / "whether.wav").write_bytes(sound.as_wav())
    table = sit(model=model(), transcriber=transcriber())
    said = table("skip introductions", "next scene", f"/hold 1 /audio {spoken}")
    first, second = said.split("Second side:")
    assert "him" in first
    assert "runs away" in second
    assert "[clip" not in said


@pytest.mark.parametrize("said", ["none", "I'm not trained", "she is not trained", "no training"])
def test_a_level_can_be_given_as_the_lack_of_one(sit, said):
    table = sit("storynite")
    table("Beth rolls magic", "untrained")
    untrained = table.game[1].cards
    table("undo", "Beth rolls magic", said)
    assert not table.daemon.box.conversation.asking
    assert table.game[1].cards == untrained


@pytest.mark.parametrize("said", ["never mind, we'll do the rest on paper", "hang on, which card"])
def test_a_second_thought_is_never_taken_for_a_name(sit, said):
    table = sit("storynite")
    table("let's make characters")
    before = table.game
    table(said)
    assert table.game == before
