"""Choosing among a Pi's sound cards, which are stood in for below PortAudio's interface."""

import os
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.runtime import kept_output
from companion.runtime.rig import Rig
from companion.settings import Settings
from drivers import sound_card, sound_ranking
from drivers.device import DeviceError
from drivers.sound_devices import BUSY, Card

HDMI = "vc4-hdmi-1: MAI PCM i2s-hifi-0 (hw:1,0)"
SOCKET = "bcm2835 Headphones: - (hw:0,0)"
HEADSET = "Yeti Stereo Microphone: USB Audio (hw:2,0)"
SPEAKER = "UACDemoV1.0: USB Audio (hw:3,0)"
DONGLE = "C-Media USB Audio Device: - (hw:4,0)"
LAPEL = "USB PnP Sound Device: Audio (hw:5,0)"
SPEAKERPHONE = "Jabra SPEAK 410 USB: Audio (hw:6,0)"
ONLY_PLAY, ONLY_RECORD = (HDMI, SOCKET, SPEAKER), (LAPEL,)
INVALID = -9997


class PortAudio:
    """`refusals` gives the error of each device that will not open. A `playing` one is in use."""

    class PortAudioError(Exception):
        pass

    def __init__(self, names, refusals, playing):
        self._names, self._refusals, self._playing, self.tried = names, refusals, playing, []
        self.default = SimpleNamespace(device={"input": 0, "output": 0})
        self.RawInputStream = self.RawOutputStream = self._stream

    def query_devices(self):
        return [
            {
                "name": name,
                "index": index,
                "max_input_channels": int(name not in ONLY_PLAY),
                "max_output_channels": 0 if name in (*ONLY_RECORD, *self._playing) else 2,
                "default_samplerate": 44_100,
            }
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
def opened_card(monkeypatch, tmp_path):
    monkeypatch.setenv("ALSA_PCM_CARD", "0")
    monkeypatch.setattr(sound_ranking, "NODES", tmp_path)

    def opened_card(names, refusals=(), kind="speaker", name="", playing=(), **wishes):
        for each in filter(sound_ranking.card_number, names):
            for way in "p" * (each not in ONLY_RECORD) + "c" * (each not in ONLY_PLAY):
                (tmp_path / f"pcmC{sound_ranking.card_number(each)}D0{way}").touch()
        monkeypatch.setitem(sys.modules, "sounddevice", PortAudio(names, dict(refusals), playing))
        card = Card(kind, **wishes)
        return card, card.open_best(name, 48_000, 0.01, print)[0]["name"]

    return opened_card


@pytest.fixture
def choose(opened_card):
    return lambda *listed, **options: opened_card(*listed, **options)[1]


@pytest.mark.parametrize(
    ("names", "speaker"),
    [
        (["default", SOCKET, HEADSET, SPEAKER], SPEAKER),
        (["default", SOCKET], "default"),
        (["default", SOCKET, HEADSET], "default"),
        ([HEADSET, SOCKET], SOCKET),
        (["default", HEADSET.replace("hw:2", "hw:0"), HDMI], HDMI),
        (["default", SOCKET, DONGLE, LAPEL], DONGLE),
        (["default", SOCKET, HEADSET, DONGLE], DONGLE),
        (["default", SOCKET, SPEAKERPHONE], SPEAKERPHONE),
        ([HEADSET], HEADSET),
    ],
)
def test_usb_is_preferred_but_a_microphones_socket_comes_last(choose, names, speaker):
    assert choose(names) == speaker


@pytest.mark.parametrize("microphone", [LAPEL, HEADSET])
@pytest.mark.parametrize("playing", [[DONGLE], []])
def test_a_dongle_is_not_taken_for_the_microphone(choose, microphone, playing):
    assert choose(["default", DONGLE, microphone], kind="microphone", playing=playing) == microphone


def test_of_two_like_cards_the_one_that_is_playing_is_not_the_microphone(choose):
    twin = DONGLE.replace("hw:4", "hw:7")
    assert choose([DONGLE, twin], kind="microphone", playing=[DONGLE]) == twin


def test_a_name_outranks_everything_and_leaves_nothing_else_to_try(opened_card):
    card, chosen = opened_card(["default", "pipewire", SOCKET, SPEAKER], name="headphones")
    assert (chosen, card.outputs) == (SOCKET, [])


@pytest.mark.parametrize("kind", ["speaker", "microphone"])
def test_under_pipewire_its_default_is_used(choose, kind):
    cards = [SOCKET, SPEAKER, LAPEL]
    assert choose([*cards, "pipewire", "default"], kind=kind) == "default"
    assert choose([*cards, "pipewire"], kind=kind) == "pipewire"


def test_under_pipewire_no_card_is_tried_behind_its_back(opened_card):
    card, _ = opened_card([SOCKET, SPEAKER, "pipewire", "default"])
    assert len(card.outputs) == 1


def test_each_output_is_offered_once_and_is_found_again_under_another_number(opened_card, choose):
    card, _ = opened_card(["default", "sysdefault", "dmix", SOCKET, HDMI, HEADSET])
    assert card.outputs == [name.partition(" (hw")[0] for name in (SOCKET, HDMI, HEADSET)]
    moved = HEADSET.replace("hw:2", "hw:8")
    assert choose(["default", SOCKET, moved], preferred=card.outputs[2]) == moved
    assert choose(["default", SOCKET], preferred=card.outputs[2]) == "default"


def test_a_busy_card_is_asked_once_and_the_next_is_used(choose):
    assert choose(["default", SPEAKER], {SPEAKER: BUSY}) == "default"
    assert sys.modules["sounddevice"].tried == [SPEAKER, "default"]


def test_a_named_card_is_never_swapped_for_another(choose):
    with pytest.raises(DeviceError, match="won't open"):
        choose(["default", SPEAKER], {SPEAKER: BUSY}, name="UACDemo")


@pytest.mark.parametrize("name", ["", "vc4-hdmi-1"])
def test_hdmi_is_reached_through_a_converting_device(choose, name):
    assert choose([HDMI], {HDMI: INVALID}, name=name) == "sysdefault"


def test_hdmi_is_converted_before_a_microphones_socket_is_tried(opened_card):
    card, chosen = opened_card([HEADSET, HDMI], {HDMI: INVALID})
    assert (chosen, card.outputs[0]) == ("sysdefault", "vc4-hdmi-1: MAI PCM i2s-hifi-0")


def test_the_next_card_is_used_if_hdmi_will_not_open_at_all(choose):
    assert choose([HEADSET, HDMI], {HDMI: INVALID, "sysdefault": INVALID}) == HEADSET
    assert os.environ["ALSA_PCM_CARD"] == "0"


@pytest.fixture
def rig(card, tmp_path, monkeypatch):
    for folder in ("USB_CARDS", "DISPLAYS"):
        (tmp_path / folder).mkdir()
        monkeypatch.setattr(sound_card, folder, tmp_path / folder)
    with closing(Rig(Settings(data_dir=tmp_path), lambda _: None, lambda: 0.0)) as rig:
        yield rig


def fit(card, *names):
    devices = "".join(f"pcm.{name} {{ type pulse }}\n" for name in [*names, "!default"])
    card.alsa_config.write_text(devices)


def test_sound_that_had_to_move_comes_back_with_its_speaker(card, rig):
    fit(card, "Makeshift_USB")
    rig.fit_real_voice()
    rig.check()
    assert rig.speaker.name == "Makeshift_USB"
    fit(card, "Table_USB", "Makeshift_USB")
    (sound_card.USB_CARDS / "usb-Table-00").touch()
    rig.check()
    assert rig.speaker.name == "Table_USB"


def test_the_speaker_is_chosen_again_when_a_display_is_connected(rig):
    (status := sound_card.DISPLAYS / "card1-HDMI-A-1/status").parent.mkdir()
    status.write_text("disconnected\n")
    rig.fit_real_voice()
    rig.check()
    assert not rig.speaker.notices_a_new_device()
    status.write_text("connected\n")
    assert [rig.speaker.notices_a_new_device() for _ in range(2)] == [True, False]


def test_the_sound_starts_at_the_output_that_was_kept_and_can_be_moved(card, rig):
    fit(card, "Table_USB")
    kept_output.remember(rig.settings.data_dir, "default")
    rig.fit_real_voice()
    rig.check()
    assert rig.speaker.outputs == ("default", "Table_USB")
    rig.move_sound("Table_USB")
    rig.check()
    assert (rig.speaker.name, rig.moving) == ("Table_USB", False)


@pytest.mark.parametrize(
    ("names", "earpiece", "speaker"),
    [
        (["default", SOCKET, DONGLE, LAPEL], "c-media", "default"),
        (["default", SOCKET, HDMI], "Headphones", HDMI),  # `default` leads to the socket
    ],
)
def test_the_speaker_neither_uses_nor_offers_the_earpiece(opened_card, names, earpiece, speaker):
    card, opened = opened_card(names, avoided=earpiece, preferred=DONGLE.partition(" (")[0])
    assert (opened, len(card.outputs)) == (speaker, 1)


@pytest.mark.parametrize("name", ["c-media", "default", "pulse", "usb", ""])
def test_an_earpiece_opens_only_the_one_output_that_it_names(choose, name):
    names = ["default", "pulse", SOCKET, SPEAKER, HEADSET]
    assert choose([*names, DONGLE], kind="earpiece", name="c-media") == DONGLE
    with pytest.raises(DeviceError, match="earpiece"):
        choose(names, kind="earpiece", name=name)
