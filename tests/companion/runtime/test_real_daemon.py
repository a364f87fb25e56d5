"""The daemon in a process of its own, with real Vosk and pyttsx3 on a virtual sound card."""

import os
import signal
import socket
import subprocess

import pytest

from companion.events import HoldEnded
from companion.phrases.words import words_of
from tests.support.bench import cable, card
from tests.support.program import THREE_PLAYERS, Playing, companion, json_lines, status
from tests.support.sound_card import wait_until
from tests.support.speech import say

__all__ = ["cable", "card"]


@pytest.fixture
def quick(tmp_path):
    """Flags for a voice that gets through its greeting quickly."""

    def flags(more=""):
        (path := tmp_path / "settings.toml").write_text(
            f"data_dir = 'games'\nbuttons.pins = []\nvoice.words_a_minute = 400\n{more}"
        )
        return ("--config", path, *THREE_PLAYERS)

    return flags


@pytest.fixture
def no_card(tmp_path, monkeypatch):
    (config := tmp_path / "alsa.conf").write_text("pcm.none { type hw card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))


def test_a_spoken_roll_is_saved_and_spoken_and_its_own_sounds_set_off_nothing(card, sit, tmp_path):
    # A clip that it plays back is the hardest thing for it to ignore: a command, in a clear voice.
    with sit(folder=tmp_path) as table:
        table("say less", "record the premise")
        table.daemon.handle(HoldEnded(1, speech=say("roll challenge, two against one", "rms")))
        table("skip introductions")
    (settings := tmp_path / "settings.toml").write_text("data_dir = '.'\nbuttons.pins = []")
    card.loop_back()
    with card.record() as greeting, Playing("--config", settings, stdin=subprocess.PIPE) as daemon:
        greeting.wait_for_quiet(1)
        with card.record() as speaker:
            card.speak(say("roll challenge, four against three", "rms"))
            result = daemon.says("side wins")
            speaker.wait_for_quiet(1)
        roll = status(tmp_path)["last_roll"]
        assert list(map(len, roll["sides"])) == [4, 3]
        assert words_of(result)[0] == ("first", "second")[roll["winner"] - 1]
        assert speaker.sound.trimmed().seconds > len(result.split()) / 5

        with card.record() as speaker:
            daemon.type("read the premise")
            last = daemon.says("[clip: the premise]")
            speaker.wait_for_quiet(2)
        assert daemon.said[-2:] == [result, last]
    assert status(tmp_path)["last_roll"] == roll


def test_a_break_really_closes_the_microphone(card, quick):
    with Playing(*quick(), stdin=subprocess.PIPE) as daemon:
        assert card.listeners()
        daemon.type("take a break")
        wait_until(lambda: not card.listeners())
        daemon.type("/hold 1")
        wait_until(card.listeners)


def test_parts_that_are_pulled_out_are_missed_once_and_used_again(card, cable, quick, tmp_path):
    with Playing(*quick(f"reader.port = '{cable.port}'"), stdin=subprocess.PIPE) as daemon:
        card.unplug("mic")
        daemon.says("microphone")
        cable.unplug()
        daemon.says("dice reader")
        cable.plug()
        daemon.says("The dice reader is back.")
        with card.record() as speaker:
            card.plug("mic")
            daemon.says("The microphone is back.")
            daemon.type("real dice\nroll challenge, one against two")
            daemon.says("First side, throw one.")
            speaker.wait_for_quiet(1)
        cable.write(b"\xff\x00noise\r\nROLL 6\r\n3 3\r\n")
        daemon.says("Second side wins")
    assert sum("microphone" in reply for reply in daemon.said) == 2


@pytest.mark.parametrize("whole", [True, False])
def test_one_setting_switches_to_piper_and_pyttsx3_stands_in_for_it(card, quick, tmp_path, whole):
    voice = os.environ["COMPANION_TEST_PIPER_VOICE"] if whole else tmp_path / "gone.onnx"
    flags = quick(f"voice.engine = 'piper'\nvoice.name = '{voice}'")
    with card.record() as speaker, Playing(*flags) as daemon:
        assert speaker.sound.trimmed().seconds > 3
    assert sum("Piper" in reply for reply in daemon.said) == (0 if whole else 1)


@pytest.mark.usefixtures("no_card")
def test_with_no_model_sound_card_or_buttons_it_says_so_and_plays_on_by_typing(tmp_path):
    typed = "roll challenge, four against three\n"
    flags = ("--json", "--data-dir", tmp_path, *THREE_PLAYERS)
    done = companion("play", *flags, typed=typed, COMPANION_MODEL=str(tmp_path / "none"))
    said = [line["said"] for line in json_lines(done) if "said" in line]
    for part in ("model", "speaker", "buttons"):
        assert sum(part in reply for reply in said) == 1, said
    assert "side wins" in said[-1]


@pytest.mark.usefixtures("no_card")
def test_systemd_hears_that_it_is_ready_alive_and_stopping(quick, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(30)
        with Playing(*quick(), NOTIFY_SOCKET="notify", WATCHDOG_USEC="2000000") as daemon:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            second = companion("play", "--mock", *quick())
            assert (second.returncode, "already using" in second.stderr) == (1, True)
            assert status(tmp_path / "games")["game"] == "chance-encounters"
            systemd.setblocking(False)
            messages = [*iter(lambda: _waiting(systemd), None)]
            daemon.process.send_signal(signal.SIGTERM)
        assert b"STOPPING=1" not in messages
        assert [*iter(lambda: _waiting(systemd), None)][-1] == b"STOPPING=1"
    assert daemon.process.returncode == 0


@pytest.mark.usefixtures("no_card")
def test_shut_down_runs_the_power_off_command_and_the_log_holds_no_talk(quick, tmp_path):
    off = tmp_path / "off"
    with Playing(*quick(f"power_off = ['touch', '{off}']"), stdin=subprocess.PIPE) as daemon:
        daemon.type("my secret plan\nBeth spends on a fact\nshut down")
        daemon.says("Shut down?")
        assert not off.exists()
        daemon.type("/tap 1")
        assert daemon.process.wait(30) == 0
    assert off.exists()
    assert "speaker" in daemon.log
    assert not {"secret", "beth", "shut"} & set(words_of(daemon.log))


@pytest.mark.usefixtures("no_card")
def test_if_it_cannot_power_off_it_says_so_and_plays_on(quick):
    with Playing(*quick("power_off = ['false']"), stdin=subprocess.PIPE) as daemon:
        daemon.type("shut down\n/tap 1")
        daemon.says("I can't switch off")
        daemon.type("how many story dice")
        daemon.says("Abel none")


def _waiting(link):
    try:
        return link.recv(99)
    except BlockingIOError:
        return None
