from pathlib import Path

import pytest

from drivers.device import DeviceError
from drivers.piper import RETRY_SECONDS, FallbackVoice, PiperVoice
from drivers.voice import MockVoice, SystemVoice
from tests.support.sound_card import wait_until


class Fragile(MockVoice):
    broken = False
    tries = 0

    def open(self):
        self.tries += 1
        if self.broken:
            raise DeviceError("It broke; mend it.")

    def render(self, text, words_a_minute):
        self.open()
        return super().render(text, words_a_minute)


def test_a_missing_piper_voice_is_reported_and_pyttsx3_speaks(opened):
    faults = []
    voice = opened(FallbackVoice(PiperVoice(Path("absent.onnx")), SystemVoice(""), faults.append))
    assert voice.render("Beth has two.", 185).seconds > 0.5
    assert faults == ["The Piper voice is missing or damaged; fetch it again."]


def test_each_breakdown_is_told_once_and_mended_by_itself():
    first, second, faults, now = Fragile(), MockVoice(), [], [0.0]
    voice = FallbackVoice(first, second, faults.append, lambda: now[0])

    def later(text):
        now[0] += RETRY_SECONDS
        voice.render(text, 185)

    first.broken = True
    voice.render("one", 185)
    voice.render("two", 185)
    assert (list(second.said), first.tries) == (["one", "two"], 1)
    wait_until(lambda: later("still broken") or first.tries > 3)
    assert len(faults) == 1

    first.broken = False
    wait_until(lambda: later("mended") or first.said)
    first.broken = True
    later("again")
    assert (second.said[-1], len(faults)) == ("again", 2)


def test_it_raises_when_neither_voice_works():
    broken = Fragile()
    broken.broken = True
    with pytest.raises(DeviceError):
        FallbackVoice(broken, broken, lambda _: None).render("one", 185)
