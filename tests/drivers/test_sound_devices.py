"""Choosing among a Pi's sound cards, which are stood in for below PortAudio's interface."""

import os
import sys
from types import SimpleNamespace

import pytest

from companion.runtime.rig import Rig
from companion.settings import Settings
from drivers import sound_card
from drivers.device import DeviceError
from drivers.sound_devices import BUSY, Card

HDMI = "vc4-hdmi-1: MAI PCM i2s-hifi-0 (hw:1,0)"
SOCKET = "bcm2835 Headphones: - (hw:0,0)"
HEADSET = "Yeti Stereo Microphone: USB Audio (hw:2,0)"
SPEAKER = "UACDemoV1.0: USB Audio (hw:3,0)"
INVALID = -9997


class PortAudio:
    """`refusals` gives the error of each device that will not open."""

    class PortAudioError(Exception):
        pass

    def __init__(self, names, refusals):
        self._names, self._refusals, self.tried = names, refusals, []
        self.default = SimpleNamespace(device={"input": 0, "output": 0})
        self.RawInputStream = self.RawOutputStream = self._stream

    def query_devices(self):
        common = {"max_output_channels": 2, "default_samplerate": 44_100}
        return [
            {"name": name, "index": index, "max_input_channels": name != SPEAKER, **common}
            for index, name in enumerate(self._names)
        ]

    def _terminate(self):
        self._names = [name for name in self._names if name != "sysdefault"]

    def _initialize(self):
        self._names += ["sysdefault"] * (os.environ["ALSA_PCM_CARD"] == "1")

    def _stream(self, device, **_):
        self.tried.append(name := self._names[device])
        if name in self._refusals:
            raise self.PortAudioError("refused", self._refusals[name])


@pytest.fixture
def choose(monkeypatch):
    monkeypatch.setenv("ALSA_PCM_CARD", "0")

    def choose(names, refusals=(), kind="speaker", name=""):
        monkeypatch.setitem(sys.modules, "sounddevice", PortAudio(names, dict(refusals)))
        return Card(kind).open_best(name, 48_000, 0.01, print)[0]["name"]

    return choose


def test_usb_is_preferred_and_a_speaker_to_a_microphones_socket(choose):
    assert choose(["default", SOCKET, HEADSET, SPEAKER]) == SPEAKER
    assert choose(["default", HEADSET], kind="microphone") == HEADSET
    assert choose(["default", SOCKET]) == "default"
    assert choose(["default", SOCKET, SPEAKER], name="headphones") == SOCKET


def test_a_busy_card_is_asked_once_and_the_next_is_used(choose):
    assert choose(["default", SPEAKER], {SPEAKER: BUSY}) == "default"
    assert sys.modules["sounddevice"].tried == [SPEAKER, "default"]


def test_a_named_card_is_never_swapped_for_another(choose):
    with pytest.raises(DeviceError, match="won't open"):
        choose(["default", SPEAKER], {SPEAKER: BUSY}, name="UACDemo")


@pytest.mark.parametrize("name", ["", "vc4-hdmi-1"])
def test_hdmi_is_reached_through_a_converting_device(choose, name):
    assert choose([HDMI], {HDMI: INVALID}, name=name) == "sysdefault"


def test_a_usb_speaker_that_comes_late_takes_over(card, tmp_path, monkeypatch):
    monkeypatch.setattr(sound_card, "USB_CARDS", tmp_path)
    rig = Rig(Settings(), lambda _: None, lambda: 0.0)
    rig.fit_real_voice()
    try:
        rig.check()
        assert rig.speaker.name == "default"
        with card.alsa_config.open("a") as config:
            config.write("pcm.Table_USB { type pulse }\n")
        (tmp_path / "usb-Table-00").touch()
        rig.check()
        assert rig.speaker.name == "Table_USB"
    finally:
        rig.close()
