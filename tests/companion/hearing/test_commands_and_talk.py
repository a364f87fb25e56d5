"""What it must hear and must ignore, through real Vosk, in synthetic voices."""

import numpy as np
import pytest

from companion.command import Command
from companion.events import NotUnderstood, Woken
from tests.support.hearing import ear_for, focus, meaning, obeyed, scene

MUST_HEAR = {
    "chance-encounters": [
        "Roll challenge, four against three.",
        "Roll challenge, twelve against seven.",
        "Second side, five dice.",
        "Oscar spends on a new character.",
        "How many story dice does Wendy have?",
        "Companion, set Nora to six story dice.",
        "Companion, skip introductions.",
    ],
    "storynite": [
        "Wendy rolls persuade.",
        "Oscar takes seven damage.",
        "Companion, roll expert plus two.",
        "Companion, new enemy, master, health twenty, damage five.",
    ],
    "quick-start": ["Oscar rolls good.", "Companion, make it bad."],
}
MUST_IGNORE = {
    "chance-encounters": [
        "Next week.",
        "The next scene is mine.",
        "We never roll challenge dice here.",
        "Oscar counters with a joke.",
        "Wendy spends Sunday at home.",
        "I need some time out there.",
        "Don't time out.",
        "Skip introductions.",
        "Yes.",
    ],
    "storynite": [
        "Nora loves magic.",
        "Oscar takes three sandwiches.",
        "Let's not start combat.",
        "Then your companion attacks Wendy from behind the door.",
    ],
}


def in_babble(sound):
    """With four people talking backwards, 20 dB down."""
    talk = scene("Somebody ought to put the kettle on before it gets dark.", voice="slt")[::-1]
    babble = sum(np.resize(np.roll(talk, 9001 * n), len(sound)) / 20 for n in range(4))
    return (sound + babble).astype(np.int16)


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize("game", MUST_HEAR)
def test_commands_are_heard_with_their_names_and_numbers(game, voice):
    ear = ear_for(table := focus(game))
    heard = [obeyed(ear.hear(scene(text, 1.0, voice=voice))) for text in MUST_HEAR[game]]
    assert heard == [[meaning(table, text)] for text in MUST_HEAR[game]]


@pytest.mark.parametrize("voice", ["rms", "awb"])
@pytest.mark.parametrize("game", MUST_IGNORE)
def test_talk_that_resembles_a_command_is_ignored(game, voice):
    ear = ear_for(focus(game))
    heard = {text: ear.hear(scene(text, 1.0, voice=voice)) for text in MUST_IGNORE[game]}
    assert heard == {text: [] for text in MUST_IGNORE[game]}


def test_a_command_is_heard_over_babble_just_after_another_sentence():
    said = scene(3.0, "I'd like to look behind the door.", 0.3, "First side, six dice.", 1.5)
    assert obeyed(ear_for(focus()).hear(in_babble(said))) == [
        Command("set_side", {"side": 1, "dice": 6})
    ]


def test_a_very_soft_voice_is_heard():
    ear = ear_for(table := focus())
    assert obeyed(ear.hear(scene(9.0, "Second side, two dice.", 1.0) // 60)) == [
        meaning(table, "second side two dice")
    ]


def test_a_complete_command_is_accepted_after_less_than_half_a_second_of_quiet():
    assert obeyed(ear_for(focus()).hear(scene("Next scene.", 0.45))) == [Command("next_scene", {})]


def test_a_command_that_could_go_on_waits_for_its_numbers():
    said = scene("Roll challenge.", 0.42, "Five against two.", 1.0)
    assert obeyed(ear_for(focus()).hear(said)) == [Command("roll", {"first": 5, "second": 2})]


def test_the_wake_word_alone_wakes_it_and_then_a_command_needs_none():
    ear = ear_for(table := focus())
    assert ear.hear(scene("Companion.", 1.0)) == [Woken()]
    ear.attend(focus(woken=True))
    (heard,) = ear.hear(scene("Take a break.", 1.0))
    assert (heard.command, heard.addressed) == (meaning(table, "take a break"), True)


def test_the_wake_word_and_nonsense_is_not_understood():
    said = scene("Companion, make me some coffee.", 1.5)
    assert [type(heard) for heard in ear_for(focus()).hear(said)] == [NotUnderstood]


def test_another_wake_word_replaces_the_usual_one():
    ear = ear_for(table := focus(wake_word=("hey", "wizard")))
    said = scene("Companion, real dice.", 1.0, "Hey wizard, virtual dice.", 1.0)
    assert obeyed(ear.hear(said)) == [meaning(table, "virtual dice")]


@pytest.mark.parametrize(
    ("hands_free", "texts"), [("roll challenge", ["roll challenge", "undo"]), ("none", ["undo"])]
)
def test_hands_free_can_be_narrowed(hands_free, texts):
    ear = ear_for(table := focus(hands_free=hands_free))
    said = scene("Next scene.", 1.0, "Roll challenge.", 1.0, "Companion, undo that.", 1.0)
    assert obeyed(ear.hear(said)) == [meaning(table, text) for text in texts]


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ("yes_or_no", {"Yes.": True, "No.": False}),
        ("number", {"One.": 1, "Two.": 2, "Four.": 4, "Six.": 6, "Fifteen.": 15}),
        ("faces", {"Three, five and five.": (3, 5, 5), "Six, one, four, two.": (6, 1, 4, 2)}),
    ],
)
def test_answers_are_heard_and_talk_is_no_answer(answers, said):
    ear = ear_for(focus(answers=answers))
    assert ear.hear(scene("No one has five of them.", 1.0, "Pizza.", 1.0)) == []
    heard = [command for text in said for command in obeyed(ear.hear(scene(text, 1.0)))]
    assert [value for command in heard for value in command.slots.values()] == list(said.values())


@pytest.mark.parametrize(
    ("answers", "said", "answer"),
    [
        ("{build}", "The warrior.", "warrior"),
        ("number", "Three points.", "three"),
        ("yes_or_no", "That's right.", "yes"),
        ("level", "None.", "untrained"),
    ],
)
def test_an_answer_needs_no_wake_word_as_people_give_it(answers, said, answer):
    ear = ear_for(table := focus("storynite", answers))
    assert obeyed(ear.hear(scene(said, 1.5))) == [meaning(table, answer)]
