"""Every voice under one contract, then the ways in which an engine can fail."""

import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from drivers.device import DeviceError
from drivers.piper import PiperVoice
from drivers.voice import LONGEST_TEXT, REMEMBERED, MockVoice, SystemVoice, plain
from drivers.voice_process import PIPER_CHARACTERS, pieces
from tests.support.sound_card import PATIENCE, wait_until

SENTENCE = "Second side wins, pair of threes over pair of twos."
VOICES = {
    "pyttsx3": lambda: SystemVoice(""),
    "piper": lambda: PiperVoice(Path(os.environ["COMPANION_TEST_PIPER_VOICE"])),
    "mock": MockVoice,
}


@pytest.fixture(scope="module", params=VOICES)
def voice(request):
    voice = VOICES[request.param]()
    voice.open()
    yield voice
    voice.close()


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return "Z"


def kilobytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() // 1024


def test_a_sentence_is_sound_from_its_first_moment_to_its_last(voice):
    sound = voice.render(SENTENCE, 185)
    assert 0.1 < sound.seconds < 6
    assert np.abs(sound.samples).max() > 5_000
    assert sound.samples[0] and sound.samples[-1]


def test_a_faster_rate_is_shorter(voice):
    assert voice.render(SENTENCE, 300).seconds < 0.8 * voice.render(SENTENCE, 120).seconds


@pytest.mark.parametrize("text", ["", "  \n", "...", "\0"])
def test_no_words_make_no_sound(voice, text):
    assert voice.render(text, 185).seconds == 0


@pytest.mark.parametrize("text", ["Zoë", "-v", "\ud800 Beth", "$(Beth) 'x' \"y\"", "竜 🎲 wins"])
def test_any_name_can_be_said(voice, text):
    assert voice.render(text, 185).seconds > 0.1


def test_the_first_sentence_is_whole_and_so_is_each_that_follows_at_once(opened):
    voice = SystemVoice("")
    lengths = [voice.render(SENTENCE * 3, 185).seconds]
    lengths += [opened(voice).render(SENTENCE * 3, 185).seconds for _ in range(15)]
    assert min(lengths) > 7
    assert max(lengths) - min(lengths) < 0.2


def test_text_cannot_give_the_engine_orders(opened):
    voice = opened(SystemVoice(""))
    usual = voice.render(SENTENCE, 185).seconds
    assert voice.render(f"Beth\0 {SENTENCE}", 185).seconds > usual
    assert voice.render(f"\x01450S {SENTENCE}", 185).seconds > usual
    assert voice.render(SENTENCE, 185).seconds == pytest.approx(usual, abs=0.1)
    assert plain("[[h@l'oU]] <silence/>") == "h@l'oU silence/"
    assert len(plain("a" * 100_000)) == LONGEST_TEXT


@pytest.mark.parametrize("name", ["en-us", "scotland"])
def test_a_voice_is_chosen_by_its_id_or_part_of_its_name(opened, name):
    usual = opened(SystemVoice("")).render(SENTENCE, 185)
    assert abs(opened(SystemVoice(name)).render(SENTENCE, 185).seconds - usual.seconds) > 0.01


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (SystemVoice("Gandalf"), "no voice called Gandalf"),
        (PiperVoice(Path("absent.onnx")), "Piper voice is missing or damaged"),
    ],
)
def test_a_wrong_voice_is_named(broken, cause):
    with pytest.raises(DeviceError, match=cause):
        broken.open()
    assert broken.pid is None


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["crash", "hang"])
def test_a_failed_engine_is_replaced_and_the_sentence_is_not_lost(opened, fault):
    voice = opened(SystemVoice(""))
    voice.sentence_seconds, failed = 0.2, voice.pid
    os.kill(failed, fault)
    assert voice.render(SENTENCE, 185).seconds > 2
    assert state(failed) == "Z"


@pytest.mark.parametrize("engine", ["import os; os.abort()", "import time; time.sleep(600)"])
def test_an_engine_that_always_fails_raises(tmp_path, monkeypatch, engine):
    (tmp_path / "pyttsx3.py").write_text(engine)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)  # for any core dump
    voice = SystemVoice("")
    voice.start_seconds = voice.sentence_seconds = 0.2
    with pytest.raises(DeviceError, match="voice has stopped"):
        voice.open()
    assert voice.pid is None


def test_closing_frees_a_render_that_is_stuck(opened):
    voice = opened(SystemVoice(""))
    voice.sentence_seconds = 2 * PATIENCE
    os.kill(voice.pid, signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        rendering = pool.submit(voice.render, SENTENCE, 185)
        wait_until(voice._lock.locked)
        time.sleep(0.1)
        voice.close()
        assert isinstance(rendering.exception(PATIENCE), DeviceError)
    assert voice.pid is None


def test_the_engine_prints_nothing_and_dies_with_its_parent():
    program = (
        "import os; from drivers.voice import SystemVoice; voice = SystemVoice(''); voice.open();"
        "print(voice.pid, flush=True); os.kill(os.getpid(), 9)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert done.stderr == b""
    wait_until(lambda: state(int(done.stdout)) == "Z")


def test_the_engine_writes_to_no_disk_and_does_not_grow(opened, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    untouched = tmp_path.stat().st_mtime_ns
    voice = opened(SystemVoice(""))
    voice.render(SENTENCE, 185)
    pid, size = voice.pid, kilobytes(voice.pid)
    files = len(list(Path(f"/proc/{pid}/fd").iterdir()))
    for _ in range(100):
        voice.render(SENTENCE, 185)
    assert kilobytes(pid) - size < 3_000  # keeping each sentence would add 13,000
    assert len(list(Path(f"/proc/{pid}/fd").iterdir())) == files
    assert tmp_path.stat().st_mtime_ns == untouched


@pytest.mark.parametrize("text", ["three, five, " * 40 + "six.", "four " * 90 + "six", "x" * 450])
def test_piper_gets_a_long_sentence_in_pieces_and_loses_none_of_it(text):
    assert max(map(len, pieces(text))) <= PIPER_CHARACTERS
    assert "".join(pieces(text)).replace(" ", "") == text.replace(" ", "")
    assert pieces(SENTENCE) == [SENTENCE]


def test_the_mock_remembers_only_the_latest_sentences():
    voice = MockVoice()
    for number in range(REMEMBERED + 5):
        voice.render(str(number), 185)
    assert (voice.said[0], len(voice.said)) == ("5", REMEMBERED)
