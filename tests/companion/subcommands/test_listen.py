"""`companion listen`, as a user runs it."""

import numpy as np
import pytest
import soundfile

from drivers.sound import Sound
from tests.support.hearing import PLAYERS, scene
from tests.support.program import companion, json_lines

LISTEN = ("listen", "--game", "chance-encounters", "--players", ",".join(PLAYERS), "--json")


def test_a_48_khz_stereo_recording_means_what_its_words_do_when_typed(tmp_path):
    lines = ["Roll challenge, seven against two.", "Nice weather.", "Wendy counters."]
    (tmp_path / "said.txt").write_text("\n".join(lines))
    sound = Sound(scene(lines[0], 1.0, lines[1], 1.0, lines[2])).at_rate(48_000)
    soundfile.write(tmp_path / "said.wav", np.stack([sound.samples] * 2, axis=1), 48_000)

    typed = json_lines(companion(*LISTEN, tmp_path / "said.txt"))
    heard = json_lines(companion(*LISTEN, tmp_path / "said.wav"))

    assert [line["at"] for line in typed] == [1, 3]
    assert typed[0]["command"] == {"name": "roll", "slots": {"first": 7, "second": 2}}
    assert [line | {"at": 0} for line in heard] == [line | {"at": 0} for line in typed]
    assert 0.2 < heard[0]["at"] - Sound(scene(lines[0])).seconds < 0.8


def test_the_wake_word_alone_opens_every_command_for_a_few_seconds(tmp_path):
    said = scene("Companion.", 1.5, "Real dice.", 1.0, "Companion.", 7.0, "Virtual dice.")
    (tmp_path / "said.wav").write_bytes(Sound(said).as_wav())
    heard = json_lines(companion(*LISTEN, tmp_path / "said.wav"))
    assert [(line["text"], "asks" in line) for line in heard] == [
        ("companion", True),
        ("real dice", False),
        ("companion", True),
    ]


@pytest.mark.parametrize(
    ("name", "contents", "complaint"),
    [("a.wav", b"RIFF, but no more", "not an audio file"), ("a.txt", b"\xe9\x00\x81", "not text")],
)
def test_a_file_of_the_wrong_kind_gets_one_sentence(tmp_path, name, contents, complaint):
    (tmp_path / name).write_bytes(contents)
    done = companion(*LISTEN, tmp_path / name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert complaint in done.stderr


def test_a_missing_model_is_named_with_the_remedy(tmp_path):
    (tmp_path / "a.wav").write_bytes(Sound(scene(1.0)).as_wav())
    done = companion(*LISTEN, tmp_path / "a.wav", COMPANION_MODEL=str(tmp_path / "nowhere"))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "nowhere" in done.stderr
    assert "companion fetch" in done.stderr
