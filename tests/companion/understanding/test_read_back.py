"""Commands in the words of their phrases, as "did you mean" says them."""

import pytest

from companion.command import command
from companion.dialogue.lexicon import focus_for
from companion.events import Heard
from companion.understanding.read_back import phrase_for


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (command("make_note", note="the ferry is late"), "make a note the ferry is late"),
        (command("roll_dice", dice="2d6+1"), "roll two d six plus one"),
        (command("explain", topic="courage"), "how does courage work"),
        (command("new_enemy", count=3, creature="wolf"), "add three wolves"),
    ],
)
def test_it_is_plain_english(given, said):
    assert phrase_for(given, focus_for("storynite", ["Abel"]).phrasebook) == said


def test_did_you_mean_is_put_again_only_once(sit):
    table = sit()
    table.daemon.handle(Heard("redo", command("redo"), sure=False, addressed=True, chance=0.5))
    assert table("marmalade trombones").endswith("Did you mean: redo?")
    assert "Did you mean" not in table("marmalade trombones")


def test_people_are_called_what_they_were_just_called(sit):
    table = sit("storynite")
    table("Beth's character is called Zephyr")
    assert table("Zephyr takes two damage unless she ducks").startswith("Did you mean: Zephyr ")
