import os
from contextlib import closing

import numpy as np
import pytest

from drivers import cues, moonshine
from drivers.device import DeviceError
from drivers.sound import HEARING_RATE, LeadIn, Sound
from drivers.transcriber import MoonshineTranscriber
from tests.support.sitting import transcriber
from tests.support.speech import say


def test_it_writes_sentences_at_low_priority_and_nothing_for_silence_or_noise():
    hiss = np.random.default_rng(0).normal(0, 3000, HEARING_RATE).astype(np.int16)
    noises = [Sound(hiss), Sound(hiss[:0]), Sound(hiss[:9]), cues.rattle()]
    with closing(MoonshineTranscriber(transcriber())) as real:
        real.open()
        sentence = "The old bridge is closed until the morning."
        assert real.transcribe(say(sentence).at_rate(44_100)) == sentence
        assert [real.transcribe(noise) for noise in noises] == [""] * len(noises)
        lead_in = LeadIn(say("my name is").trimmed(), "my name is")
        assert real.transcribe(say("Miranda").trimmed(), lead_in).rstrip(".") == "Miranda"
        pid = real.pid
        assert os.getpriority(os.PRIO_PROCESS, pid) >= min(os.nice(0) + 10, 19)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_model_that_is_not_whole_is_refused(tmp_path, fault):
    if fault == "damaged":
        (tmp_path / moonshine.ENCODER).write_bytes(b"weights")
    with pytest.raises(DeviceError, match=f"{fault}; run companion fetch"):
        MoonshineTranscriber(tmp_path).open()


def test_a_long_clip_is_cut_at_its_pauses_and_none_of_it_is_lost():
    wave = np.ones(35 * HEARING_RATE, np.float32)
    for second in (13, 25):
        wave[second * HEARING_RATE : (second + 1) * HEARING_RATE] = 0
    ends = np.cumsum([len(piece) for piece in moonshine.pieces(wave)])
    assert list(ends // HEARING_RATE) == [13, 25, 35]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("He ran to the, to the, to the, to the, to the mill.", "He ran to the mill."),
        ("I know. I know. I know. I know.", "I know."),
        ("No, no, no, not him.", "No, no, no, not him."),
        ("It cost 1,000,000,000,000 coins.", "It cost 1,000,000,000,000 coins."),
    ],
)
def test_a_loop_is_cut(written, kept):
    assert moonshine.without_loops(written) == kept
