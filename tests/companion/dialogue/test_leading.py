"""Short conversations. `tests/evenings/led-in-*.txt` have them from start to end."""

import pytest

from companion.command import command
from companion.games.storynite.one_breath import joined
from rules.storynite.characters import Build, Level, Skill
from tests.support.sitting import model, transcriber
from tests.support.speech import say

CARD = (
    "/hold 1 Mira",
    "/hold 1 a scout",
    "magic",
    "athletics, combat, craft, heal and history",
    "/hold 1 tracking and knife throwing",
    "wizard",
)
FIGHTERS = ("Abel is untrained in the rest", "Beth is untrained in the rest", "add a troll")


def descriptions(table):
    view = table.daemon.box.view
    return [view.words_in(m.text) for m in table.journal.moments() if m.is_description]


def test_a_whole_card_takes_six_answers_and_is_read_back(sit):
    table = sit("storynite", "Abel,Beth")
    said = table("let's make characters", *CARD)
    card = table.journal.state.card("p1")
    assert (card.build, card.primary_skill, len(card.talents)) == (Build.WIZARD, Skill.MAGIC, 2)
    assert table.journal.state.level("p1", Skill.SCIENCE) is Level.UNTRAINED
    assert "Master: magic. Expert: athletics and combat. Proficient: craft," in said
    assert said.endswith("Beth, hold and say your character's name.")


def test_a_step_that_was_answered_ahead_is_not_asked(sit):
    table = sit("storynite", "Abel")
    assert table("let's make characters", "Abel is a rogue").endswith("character's name.")
    assert "That's Abel's card" in table(*CARD[:-1])


def test_a_question_outlasts_a_refusal_and_a_restart(sit):
    table = sit("storynite", "Abel")
    question = "for Abel, best first: two expert, then three proficient."
    assert table("let's make characters", "skip", "skip", "magic").endswith(question)
    assert table("end combat").endswith(question)
    assert table.restart().endswith(question)


def test_playing_on_ends_the_questions(sit):
    table = sit("storynite", "Abel")
    assert "name" not in table("let's make characters", "Abel rolls expert")
    assert not table.journal.state.card("p1").name


def test_an_answer_can_be_said_again(sit):
    table = sit("quick-start", "Abel")
    table("let's make characters", "/hold 1 Mira", "/hold 1 climbing")
    assert "another thing" in table("/hold 1 let me say that again", "/hold 1 swimming")
    assert "swimming" in table("/hold 1 riddles", "/hold 1 heights")


def test_skills_and_a_build_are_chosen_by_buttons_alone(sit):
    table = sit("storynite", "Abel")
    table("/unplug microphone")
    assert "Ten, magic" in table("let's make characters")
    table(*(f"/tap 1 {taps}" for taps in (10, 1, 2, 3, 4, 5, 1)))
    card = table.journal.state.card("p1")
    assert (card.build, card.skills[Skill.MAGIC]) == (Build.WARRIOR, Level.MASTER)
    assert card.rest_untrained


def test_a_seated_game_master_has_the_secrets_and_no_turn(sit):
    table = sit("storynite", "Abel,Beth,Carl")
    table("Beth takes two damage", "Beth is the game master")
    assert table.each("name") == ["Abel", "Carl"]
    assert "secret" in table("/hold 2 make a note the mayor did it")
    assert "mayor" not in table("/hold 4 read the notes")
    assert "button four" in table("add a player")
    table("Beth is a player again")
    assert table.each("health") == [10, 10, 10, 8]


def test_a_game_with_no_game_master_gives_them_their_seat_back(sit):
    table = sit("storynite", "Abel,Beth,Carl")
    table("Carl is the game master", "new game, chance encounters")
    assert table.each("name") == ["Abel", "Beth", "Carl"]
    assert table("Carl is the game master") == "This game has no game master."


@pytest.mark.parametrize(
    ("whether", "sides"),
    [
        ("he confesses or runs", ["he confesses", "he runs"]),
        ("Abel signs or tears it up", ["Abel signs", "Abel tears it up"]),
        ("he stays or his wife goes", ["he stays", "his wife goes"]),
        ("she stays, or whether she goes", ["she stays", "she goes"]),
        ("she tell him or lie", ["she will tell him", "she will lie"]),
        ("she can swim or sinks", ["she can swim", "she sinks"]),
        ("or not he signs", ["he signs", ""]),
        ("he signs or not", ["he signs", ""]),
    ],
)
def test_whether_names_the_sides(sit, whether, sides):
    table = sit()
    table("skip introductions", "next scene", f"the challenge is whether {whether}")
    assert list(map(table.daemon.box.view.words_in, table.journal.state.stakes)) == sides


def test_a_description_goes_with_the_scene_that_it_is_about(sit):
    table = sit()
    table("skip introductions", "next scene", "next scene", "/hold 1 the ferry left without her")
    told = [m for m in table.journal.moments() if m.heading or m.is_description]
    assert [moment.is_description for moment in told] == [False, True, False]


def test_say_less_drops_the_offer_to_say_what_happened(sit):
    table = sit("storynite", "Abel,Beth")
    assert "what happened" not in table("say less", *FIGHTERS, "start combat", "end combat")
    table("/hold 1 the troll went back under its bridge")
    assert descriptions(table) == []


def test_a_secret_note_is_not_taken_for_what_happened(sit):
    table = sit("storynite", "Abel,Beth")
    assert "what happened" in table(*FIGHTERS, "start combat", "end combat")
    assert "secret" in table("/hold 3 make a note the troll is the king")
    assert descriptions(table) == []


@pytest.mark.parametrize("length", [5, 20, 60])
def test_resuming_takes_at_most_forty_words(sit, length):
    table = sit("storynite", "Abel,Beth")
    table(*FIGHTERS, "make a note " + "onward " * length, "start combat", "attack")
    greeting = table.restart()
    assert len(greeting.split()) <= 40
    assert ("onward" in greeting) == (length < 60)


def test_resuming_a_fight_says_whose_turn_it_is(sit):
    table = sit("storynite", "Abel,Beth")
    table(*FIGHTERS, "make a note " + "onward " * 18, "start combat", "attack")
    assert "'s turn." in table.restart()


def test_a_roll_with_its_bonuses_is_read_once(sit):
    table = sit("storynite", "Abel,Beth")
    table(*FIGHTERS, "Abel has the talent brawling", "start combat", "Abel goes next")
    sentence = [command("attack", attacker="p1"), command("claim_talent", player="(them)")]
    (action,) = table.daemon.box.game.as_actions(sentence)
    said = table.daemon.box.runner.perform(action).text
    assert [bonus.amount for bonus in table.journal.state.rolls["p1"].bonuses] == [2]
    assert len(said.split()) <= 25


def test_a_bonus_for_somebody_else_is_an_action_of_its_own():
    sentence = [command("attack", attacker="p1"), command("claim_talent", player="p2")]
    assert joined(sentence) == sentence


def test_a_spoken_list_answers_once_it_is_written_down(sit, tmp_path):
    (traits := tmp_path / "traits.wav").write_bytes(say("proud, loyal, curious, and lazy").as_wav())
    table = sit(model=model(), transcriber=transcriber())
    table("let's make characters", "skip", f"/hold 1 /audio {traits}")
    assert all(table.journal.state.character_of("p1").traits)
    assert "mask" in table("where are we")
