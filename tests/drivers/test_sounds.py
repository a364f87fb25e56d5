import numpy as np
import pytest

from drivers import cues
from drivers.sound import NotAudio, Sound, stream_file


def sound(*samples):
    return Sound(np.array(samples, np.int16))


@pytest.mark.parametrize(
    ("cue", "longest"),
    [(cues.click, 0.03), (cues.chime, 0.3), (cues.rattle, 0.3), (cues.start_tone, 1)],
)
def test_a_cue_is_short_starts_at_once_and_does_not_pop(cue, longest):
    level = np.abs(cue().samples)
    assert cue().seconds <= longest
    assert 5_000 < level.max() < 16_000, "audible, with room to mix it over speech"
    assert level[: cue().rate // 200].max() > 1_000
    assert level[0] < 50 and level[-1] < 50


def test_trimming_keeps_pauses_and_the_loudest_negative_sample():
    assert list(sound(0, 3, -32_768, 0, 900, 2).trimmed().samples) == [-32_768, 0, 900]
    assert sound(0, 0).trimmed().seconds == sound().trimmed().seconds == 0


def test_volume_scales_and_clips():
    assert list(sound(100, -20_000).at_volume(2).samples) == [200, -32_768]


def test_a_sound_survives_a_file(tmp_path):
    assert np.array_equal(Sound.decode(cues.chime().as_wav()).samples, cues.chime().samples)
    (path := tmp_path / "chime.wav").write_bytes(cues.chime().as_wav())
    streamed = np.concatenate(list(stream_file(path, 0.03)))
    assert Sound(streamed).seconds == pytest.approx(Sound.read(path).seconds, abs=0.03)


def test_a_file_that_is_not_audio_is_named(tmp_path):
    (path := tmp_path / "notes.wav").write_text("roll challenge")
    with pytest.raises(NotAudio, match=r"notes\.wav is not an audio file"):
        Sound.read(path)
