"""It acts on the whole of a sentence or not at all, and what it suggests is whole."""

import re
from random import Random

import pytest

from companion.command import WORDS, command
from companion.dialogue.lexicon import focus_for
from companion.events import Heard
from companion.games.catalogue import PHRASED
from companion.phrases.focus import Focus
from companion.phrases.vocabulary import phrasebook
from companion.phrases.words import words_of
from companion.understanding.examples import Filler
from companion.understanding.mentions import NUMBER, PLAYER, mentions_in
from companion.understanding.verdicts import understood
from companion.understanding.wordings import Intent, wordings_of

PLAYERS = ("Abel", "Beth", "Carl")
STRANGER = "Dora"  # seated, and in none of the good sentences
# None of these units is in the tagger's lessons.
UNITS = ("florins", "hectolitres", "gumption", "parsecs", "moxie", "groats", "wibbles")
SCENE = ("skip introductions", "next scene", "set Beth to six story dice")


def meant(focus, words):
    heard = understood(focus, [(words, 1.0)])
    return (heard.command, *heard.then) if isinstance(heard, Heard) and heard.sure else None


def good_sentences(game, chance):
    """Wordings that change the game, name somebody and a number, and are obeyed at once."""
    focus = focus_for(game, (*PLAYERS, STRANGER))
    book, filler = focus.phrasebook, Filler(focus_for(game, PLAYERS).phrasebook, chance)
    wordings = [(h, w) for h, w in wordings_of(book.source) if not Intent.headed(h).follows]
    for heading, wording in chance.sample(wordings, len(wordings)):
        name = Intent.headed(heading).command
        example = book.changes_the_game(name) and filler.example(heading, wording)
        if example and not book.free_slot_of(name):
            firm = {m.choices: m for m in mentions_in(example.words, book) if m.is_firm}
            commands = firm.keys() == {PLAYER, NUMBER} and meant(focus, example.words)
            slots = commands[0].slots.values() if commands else ()
            if commands and WORDS not in slots and firm[NUMBER].value in slots:
                yield focus, example.words, firm[NUMBER].end, commands


ADDITIONS = {
    "a unit": lambda words, at, chance: (*words[:at], chance.choice(UNITS)),
    "an exception": lambda words, at, chance: (*words, *words_of(f"except for {STRANGER}")),
    "a second number": lambda words, at, chance: (
        *words,
        *words_of(f"{chance.choice(('or', 'times', 'and', 'less'))} {chance.randint(22, 40)}"),
    ),
    "another name": lambda words, at, chance: (
        *words,
        *words_of(chance.choice(("and {}", "and {} too", "or {}", "plus {}")).format(STRANGER)),
    ),
}


@pytest.mark.parametrize("addition", ADDITIONS)
@pytest.mark.parametrize("game", ["chance-encounters", "storynite"])
def test_an_addition_changes_the_meaning_or_is_asked_about(game, addition):
    chance, ignored = Random(1), []
    for _, (focus, words, at, commands) in zip(
        range(80), good_sentences(game, chance), strict=False
    ):
        if meant(focus, longer := ADDITIONS[addition](words, at, chance)) == commands:
            ignored.append(" ".join(longer))
    assert ignored == []


@pytest.mark.parametrize("game", PHRASED)
def test_no_suggestion_has_a_blank_in_it_or_is_refused(sit, game, mocker):
    table, chance = sit(game), Random(2)
    table("#", *SCENE * (game == "chance-encounters"))
    filler = Filler(table.daemon.box.phrasebook, chance)
    wordings = list(wordings_of(PHRASED[game].phrases))
    refusals, suggestions = mocker.spy(type(table.daemon.box.handlers), "why_not"), 0
    for heading, wording in chance.sample(wordings, 350):
        name = Intent.headed(heading).command
        is_the_games = name in PHRASED[game].handlers
        if not (example := is_the_games and filler.example(heading, wording)):
            continue
        words = list(example.words)
        words[chance.randrange(len(words))] = chance.choice(("", "wibble", "for Carl", "nine"))
        said = table(chance.choice(("", "/hold 2 ")) + " ".join(words))
        if suggestion := re.match(r"Did you mean: ([^?]*)\?", said):
            suggestions += 1
            assert not re.search(r"\bsome(body|thing)?\b|[()_]", suggestion[1]), said
            asking = table.daemon.box.conversation.asking
            if asking.errand and table.daemon.box.handlers.only_changes_the_turn(
                asking.errand.command
            ):
                refusals.reset_mock()
                table("yes")
                assert not refusals.called, said
        table("never mind")
        table.daemon.box.conversation.carry_on()
    assert suggestions > 2


@pytest.mark.parametrize(
    ("said", "healths"),
    [
        ("Abel, you take seven points of acid damage, reduced to two", [8, 10, 10]),
        ("Beth takes six damage, halved", [10, 7, 10]),
        ("Carl takes half of eight damage", [10, 10, 6]),
        ("Abel, Beth and Carl all take two", [8, 8, 8]),
        ("the rest of you take two, except Carl", [8, 8, 10]),
        ("Abel takes four and the rest of you take one", [6, 9, 9]),
        ("that's three points of cold damage to Beth and to Carl", [10, 7, 7]),
        ("you take five points of gnawing damage as the rats swarm over you, Carl", [10, 10, 5]),
        ("Abel takes two damage, and so does Carl", [8, 10, 8]),
    ],
)
def test_each_person_meant_takes_the_amount_meant(sit, said, healths):
    table = sit("storynite")
    table(said)
    assert table.each("health") == healths


@pytest.mark.parametrize(
    "said",
    [
        "Beth takes two stress",
        "Beth falls three storeys",
        "Beth loses four sanity",
        "Beth is stunned for two rounds",
        "Beth takes two damage unless she ducks",
        "Beth takes two damage every round",
        "Beth takes two or three damage",
        "Beth takes two damage and is pushed back ten feet",
        "/hold 2 Zorblat takes three damage",
    ],
)
def test_what_is_not_just_damage_does_none(sit, said):
    table = sit("storynite")
    table(said)
    assert table.each("health") == [10, 10, 10]


def test_it_names_the_words_that_it_did_not_follow(sit):
    table = sit("storynite")
    said = table("Beth takes eight damage unless she ducks")
    assert said == "Did you mean: Beth takes eight damage? I didn't follow: unless she ducks."
    table("yes")
    assert table.each("health") == [10, 2, 10]


def test_everyone_but_leaves_out_whoever_has_stepped_out(sit):
    table = sit("storynite")
    table("Carl steps out", "everyone except Abel takes two damage")
    assert table.each("health") == [10, 8, 10]


def test_a_question_about_the_world_is_told_that_it_only_knows_the_game(sit):
    assert "I only know the game" in sit()("how deep is the Pacific ocean")


@pytest.mark.parametrize(
    "said",
    ["the old pier is our new location", "put the old pier down as a location please"],
)
def test_free_words_may_stand_anywhere(sit, said):
    table = sit()
    table(said)
    assert table("list the locations") == "One, the old pier, with no traits."


def test_a_note_may_run_past_the_longest_sentence(sit):
    table = sit()
    table(f"make a note that {'the tide came in and went out and ' * 12}then the bell rang")
    assert table("read the notes").count("tide") == 12


def test_an_open_question_takes_only_what_answers_it(sit):
    table = sit("storynite")
    table("Beth takes some damage", "the jealous one")
    assert table.each("health") == [10, 10, 10]
    table("let's say two")
    assert table.each("health") == [10, 8, 10]


@pytest.mark.parametrize(
    "words",
    [
        "from this one",
        "the pastor woke up, and never mind the bell",
        "Abel is taken at his word, for now",
        "the miller rolls up his sleeves and goes",
    ],
)
def test_nothing_after_an_exact_opening_is_lost(sit, words):
    table = sit()
    table(f"make a note, {words}")
    assert table("read the notes").lower() == f"{words}.".lower()


def test_an_answer_to_no_question_is_not_met_with_silence(sit):
    table = sit()
    assert table("six").startswith("I ")


def test_a_secret_name_is_not_quoted_as_unexplained():
    lists = {
        name: {" ".join(words): value for words, value in its.values.items()}
        for name, its in focus_for("storynite", PLAYERS).phrasebook.lists.items()
        if name not in ("number", "dice")
    }
    book = phrasebook(PHRASED["storynite"].phrases, lists | {"guide_enemy": {"vorlag": "Vorlag"}})
    heard = understood(Focus(book), [(words_of("Beth takes two damage unless Vorlag sleeps"), 1)])
    assert "unless" in heard.unexplained
    assert "vorlag" not in heard.unexplained


def test_small_words_may_stand_within_an_answer(sit):
    table = sit("storynite")
    assert table("/hold 2 I'm an expert") == "Which skills?"
    said = table("um, combat, athletics and I guess intuition")
    assert "an expert in combat, athletics and intuition" in said


def test_faces_that_end_a_roll_are_that_rolls_dice(sit):
    table = sit("storynite")
    table(
        "Beth is an expert in nature", "/hold 2 I'll use nature, and the dice show two, four, five"
    )
    assert table.status["last_roll"]["dice"] == [2, 4, 5]


def test_a_secret_note_is_never_kept_as_a_public_one(sit):
    table = sit("storynite")
    assert table("/hold 4 secret note: the captain is the traitor").startswith("Noted, as a secret")
    assert "Nothing is kept" in table("/hold 1 secret note: I took the gold")
    assert table("read the notes").startswith("There are no notes")


@pytest.mark.parametrize(
    "said",
    [
        "has Beth taken four damage",
        "/hold 2 have I lost two health",
        "was Carl knocked out",
        "/hold 2 the basilisk takes three damage",
    ],
)
def test_a_question_or_a_stranger_changes_nobody(sit, said):
    table = sit("storynite")
    before = table.game
    table(said)
    assert table.game == before


def test_a_number_that_does_not_matter_is_not_asked_about(sit):
    assert "Did you mean" not in sit()("let's take a twenty minute break")


def test_a_fact_with_an_and_in_it_is_bought_once(sit):
    table = sit()
    table(*SCENE, "/hold 2 I'll pay to say that the mill burned down and the miller fled")
    assert table.each("story_dice")[1] == 5


def test_a_time_out_is_called_in_any_words_but_not_by_denying_it(sit):
    table = sit()
    assert table("there's no need for a time out").startswith("Did you mean")
    assert table("sorry everyone, this is a bit much, time out please").startswith("Time out")


def test_one_games_command_is_not_given_to_the_next(sit):
    table = sit("storynite")
    then = (command("read_card", player="p1"),)
    new_game = command("new_game", game="chance-encounters")
    table.daemon.handle(Heard("", new_game, addressed=True, then=then))
    assert table("repeat that").endswith("The rest was for StoryNite, so I left it.")
