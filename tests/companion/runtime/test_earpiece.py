"""With an earpiece, secrets go there and nowhere else."""

import json
import subprocess
import threading
from contextlib import closing, suppress

import pytest

from companion.runtime.speaker_search import AFTER_CALL, AFTER_GREETING
from drivers import cues
from drivers.device import DeviceError
from drivers.speaker import SoundCardEarpiece
from tests.support.bench import card
from tests.support.program import Playing, companion
from tests.support.sitting import model
from tests.support.sound_card import SoundCard

__all__ = ["card"]

NOTE, READ = "/hold 3 make a note, the ferryman is the traitor", "/hold 3 read the notes"
GUIDE = """game = "storynite"
[[enemy]]
name = "Zxqvrlg"
[[dilemma]]
title = "Belfry"
narration = "A door."
solving = ["persuade"]
difficulty = 5
enemies = ["Zxqvrlg"]
success = "It opens."
"""


@pytest.fixture
def guide(tmp_path):
    (path := tmp_path / "guide.toml").write_text(GUIDE)
    return path


@pytest.fixture
def table(sit, guide):
    return sit("storynite", "Abel,Beth", table_file=guide, earpiece={"name": "earpiece"})


def heard(table, *lines):
    """What the table hears after the last of the lines, and what the earpiece does."""
    replies = [table.replies(line) for line in lines][-1]
    private = [reply for reply in replies if reply.startswith("[earpiece]")]
    return " ".join(reply for reply in replies if reply not in private), " ".join(private)


@pytest.mark.parametrize(
    ("question", "secret"),
    [
        ("what is the difficulty", "five"),
        ("what is this dilemma called", "Belfry"),
        ("what is lying in wait", "Zxqvrlg"),
    ],
)
def test_with_no_earpiece_a_secret_takes_the_game_masters_hold(sit, guide, question, secret):
    table = sit("storynite", "Abel,Beth", table_file=guide)
    assert secret not in table("/hold 3 next dilemma") + table(question)
    assert secret in table(f"/hold 3 {question}")
    assert secret not in table("repeat that") + table(f"/hold 1 {question}") + table.restart()


def test_a_dilemma_and_its_verdict_reach_the_earpiece_before_the_table(table):
    aloud, private = heard(table, "Abel is untrained in the rest", "next dilemma")
    for secret in ("Belfry", "five", "Zxqvrlg"):
        assert secret in private and secret not in aloud
    aloud, private = heard(table, "Abel rolls persuade plus ten")
    assert "would succeed" in private and "It opens" in private and "opens" not in aloud
    assert "It opens" in heard(table, "/hold 3 repeat that")[1]
    assert "opens" not in table("/hold 1 repeat that") + table.restart()


def test_an_enemys_health_follows_its_wounds_and_an_undo(table):
    table("add a wolf", "set the wolf's health to three")
    assert "has two of" in heard(table, "the wolf takes one damage")[1]
    assert "has three of" in heard(table, "undo")[1]
    aloud, private = heard(table, "how is the wolf")
    assert "three" in private and "three" not in aloud


def test_a_secret_roll_wants_no_real_dice_and_changes_nothing(table):
    table("Abel is untrained in the rest", "real dice")
    before = table.game
    aloud, private = heard(table, "secretly roll nature for Abel")
    assert (aloud, table.game) == ("That goes to the game master.", before)
    assert "Abel's nature" in private


def test_warnings_about_a_table_file_go_to_the_earpiece(sit, guide):
    table = sit("storynite", "Abel", table_file=guide, earpiece={"name": "ear"}, model=model())
    aloud, private = heard(table, "load the table file")
    assert "Zxqvrlg" in private and "can't hear" not in aloud
    guide.write_text(GUIDE.replace('["Zxqvrlg"]', '["Strahd"]'))
    aloud, private = heard(table, "load the table file")
    assert aloud == "I can't use the table file." and "line" in private


def test_an_unplugged_earpieces_words_are_said_nowhere_until_it_is_given_up(table):
    table(NOTE)
    assert "stopped" in table("/unplug earpiece")
    assert "traitor" not in table(READ) and "Belfry" not in table("next dilemma")
    assert "Belfry" not in table("/hold 3 repeat that")
    assert "traitor" in heard(table, "/plug earpiece", READ)[1]
    assert "traitor" in heard(table, "/unplug earpiece", "no earpiece", READ)[0]
    assert "earpiece" not in table("sound check").lower()


def test_only_the_game_masters_button_cuts_the_earpiece_short(table):
    table(NOTE)
    table.console.verbs["/hold"]("3 read the notes")
    table.press(1)
    assert table.daemon.earpiece.announcer.busy
    table.press(3)
    assert not table.daemon.earpiece.announcer.busy


@pytest.fixture
def three_outputs(sit):
    table = sit("storynite", "Abel,Beth")
    table.daemon.rig.speaker.fitted = ("dongle", "hdmi", "socket")
    table.daemon.rig.speaker.open()
    return table


def test_each_output_is_tried_and_the_choice_is_remembered(three_outputs):
    table = three_outputs
    table(NOTE, "use an earpiece", "no", "no", "yes")  # the sound had moved to the earpiece
    assert table.daemon.rig.speaker.outputs == ("hdmi", "socket")
    table.restart()
    assert "traitor" in heard(table, READ)[1]
    table("no earpiece")
    table.restart()
    assert "traitor" in heard(table, READ)[0]


def test_a_trial_that_nobody_answers_leaves_no_earpiece(three_outputs):
    table = three_outputs
    table(NOTE, "use an earpiece", "/wait 60")
    assert table.daemon.rig.speaker.outputs == ("dongle", "hdmi", "socket")
    assert heard(table, READ)[1] == ""


def test_the_search_for_a_speaker_passes_the_earpiece_by(table):
    speaker = table.daemon.rig.speaker
    speaker.fitted = ("socket", "earpiece", "hdmi")
    speaker.open()
    assert "If you can hear me" in table(f"/wait {AFTER_GREETING}")
    assert speaker.outputs[0] == "hdmi"
    assert table(f"/wait {AFTER_CALL}") == ""


def test_json_marks_what_is_private(tmp_path):
    (config := tmp_path / "settings.toml").write_text("data_dir = 'games'\nearpiece.name = 'ear'")
    flags = ("--mock", "--json", "--config", config, "--game", "storynite", "--players", "A,B")
    done = companion("play", *flags, typed=f"{NOTE}\n{READ}\n")
    *public, last = map(json.loads, done.stdout.splitlines())
    assert last == {"said": "Secret: the ferryman is the traitor.", "private": True}
    assert not any("private" in line for line in public)


def test_on_a_sound_card_a_secret_sounds_at_the_second_output_alone(card, sit, tmp_path):
    with sit("storynite", "Abel,Beth", folder=tmp_path) as table:
        table("say less", NOTE)
    card.fit_earpiece()
    (config := tmp_path / "settings.toml").write_text(
        "data_dir = '.'\nbuttons.pins = []\nvoice.words_a_minute = 400\nearpiece.name = 'earpiece'"
    )
    with (
        card.record("earpiece") as earpiece,
        Playing("--config", config, stdin=subprocess.PIPE) as daemon,
        card.record() as speaker,
    ):
        assert earpiece.first_sound_at is None  # in all of the greeting
        daemon.type(READ)
        earpiece.wait_for_quiet()
        assert speaker.first_sound_at is None


def test_a_sound_server_is_given_no_new_sentence_to_move_elsewhere(monkeypatch):
    with SoundCard(rescues=True) as card, closing(SoundCardEarpiece("earpiece")) as earpiece:
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        card.fit_earpiece()
        earpiece.open()
        earpiece.play(cues.start_tone(), threading.Event())
        card.unplug("earpiece")
        with card.record("spare") as elsewhere:
            with suppress(DeviceError):
                earpiece.play(cues.start_tone(), threading.Event())
            assert elsewhere.first_sound_at is None
        with pytest.raises(DeviceError, match="earpiece has stopped"):
            earpiece.check()
