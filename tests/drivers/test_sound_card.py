"""The real microphone and speaker, through PortAudio, on a virtual 48 kHz stereo card."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from drivers import sound_card
from drivers.cues import click
from drivers.device import DeviceError
from drivers.microphone import SoundCardMicrophone
from drivers.sound import HEARING_RATE, Sound
from drivers.sound_devices import Format, formats
from drivers.sound_process import mixed
from drivers.speaker import SoundCardSpeaker
from tests.support.sound_card import PATIENCE, wait_until

NEVER = threading.Event()
REFUSED_RATE = 1_000_000  # beyond PulseAudio


def tone(hertz, seconds, rate=22_050):
    wave = np.sin(np.arange(round(rate * seconds)) * 2 * np.pi * hertz / rate)
    return Sound((wave * 10_000).astype(np.int16), rate)


def seconds_of(hertz, samples):
    """How long a 16 kHz recording holds this pitch."""
    size = HEARING_RATE // 50
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    strength = np.abs(np.fft.rfft(frames))[:, hertz // 50] * 2 / size
    return np.count_nonzero(strength > 3_000) / 50


def add_device(card, name, definition="type pulse"):
    with card.alsa_config.open("a") as config:
        config.write(f"pcm.{name} {{ {definition} }}\n")


def hear(card, opened, make):
    blocks = []
    microphone = opened(make(blocks.append))
    wait_until(lambda: blocks)
    card.speak(tone(1_000, 0.5))
    wait_until(lambda: seconds_of(1_000, np.concatenate(blocks)) > 0.3)
    assert {block.dtype for block in blocks} == {np.dtype(np.int16)}
    assert np.median([len(block) for block in blocks]) <= HEARING_RATE * 0.04
    return microphone


def test_the_microphone_delivers_short_16_khz_blocks_and_is_released_on_closing(card, opened):
    microphone = hear(card, opened, lambda take: SoundCardMicrophone("", take))
    assert card.listeners()
    microphone.close()
    wait_until(lambda: not card.listeners())


def test_a_microphone_that_refuses_16_khz_is_heard_at_its_own_rate(card, opened, monkeypatch):
    monkeypatch.setattr("drivers.microphone.HEARING_RATE", REFUSED_RATE)
    microphone = hear(card, opened, lambda take: SoundCardMicrophone("", take))
    assert microphone.format.rate == 44_100


def test_a_48_khz_stereo_microphone_wired_on_one_side_is_heard():
    blocks = []
    microphone = SoundCardMicrophone("", blocks.append)
    microphone.format = Format(48_000, 2)
    microphone._receive(("opened",))
    right = tone(1_000, 0.6, 48_000).samples
    for frames in np.split(np.column_stack([0 * right, right]), 20):
        microphone._receive(("block", frames.tobytes()))
    assert seconds_of(1_000, np.concatenate(blocks)) == pytest.approx(0.6, abs=0.06)


def test_every_format_that_a_device_may_insist_on_is_offered():
    assert formats(16_000, 44_100, 2)[0] == (16_000, 2)
    assert formats(16_000, 44_100, 32)[0] == (16_000, 1)
    assert {(48_000, 2), (44_100, 2), (44_100, 6)} <= set(formats(16_000, 44_100, 6))


def test_a_device_is_chosen_by_part_of_its_name(card, opened):
    add_device(card, "Table_USB_Array")
    add_device(card, "array")
    assert "Table_USB_Array" in sound_card.device_names("microphone")
    assert opened(SoundCardSpeaker("usb")).name == "Table_USB_Array"
    assert opened(SoundCardSpeaker("ARRAY")).name == "array"
    assert opened(SoundCardSpeaker("default")).name == "default"


def test_a_new_speaker_is_found_without_disturbing_the_microphone(card, opened, capfd):
    microphone = opened(SoundCardMicrophone("", lambda _: None))
    listening = card.listeners()
    speaker = SoundCardSpeaker("jabra")
    with pytest.raises(DeviceError, match="no speaker called jabra"):
        speaker.open()
    add_device(card, "Jabra_510")
    opened(speaker)
    microphone.check()
    assert card.listeners() == listening
    assert capfd.readouterr() == ("", ""), "ALSA's chatter reached the log"


def test_without_portaudio_it_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceError, match="install libportaudio2"):
        SoundCardSpeaker("").open()


def test_a_crash_inside_portaudio_is_only_a_fault(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("import os; os._exit(134)")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(DeviceError, match="not answering"):
        SoundCardSpeaker("").open()


def test_a_fault_in_the_listener_does_not_deafen_the_microphone(card, opened):
    calls = []
    microphone = opened(SoundCardMicrophone("", lambda block: calls.append(block) or 1 / 0))
    wait_until(lambda: len(calls) > 3)
    microphone.check()


def test_play_returns_only_when_the_whole_sound_has_been_played(card, opened):
    speaker = opened(SoundCardSpeaker(""))
    with card.record() as recording:
        started = time.monotonic()
        speaker.play(tone(500, 0.6), NEVER)
        assert time.monotonic() - started >= 0.6
        speaker.close()
        recording.wait_for_quiet(0.2)
    assert seconds_of(500, recording.sound.samples) == pytest.approx(0.6, abs=0.15)


def test_a_cue_sounds_over_speech_and_speech_can_be_cut_off(card, opened):
    speaker, cancelled = opened(SoundCardSpeaker("")), threading.Event()
    with card.record() as recording, ThreadPoolExecutor() as pool:
        playing = pool.submit(speaker.play, tone(500, 2 * PATIENCE), cancelled)
        try:
            recording.wait_for_sound()
            speaker.cue(tone(2_000, 0.4))
            wait_until(lambda: seconds_of(2_000, recording.sound.samples) > 0.2)
        finally:
            cancelled.set()
        playing.result(PATIENCE)
        recording.wait_for_quiet(0.2)
    both = recording.sound.trimmed()
    assert seconds_of(500, both.samples) > both.seconds - 0.3


def test_a_speaker_that_has_rested_wakes_for_a_click(card, opened):
    speaker = opened(SoundCardSpeaker(""))
    for _ in range(2):
        with card.record() as recording:
            speaker.cue(click())
            recording.wait_for_quiet(1)


def test_a_speaker_that_cannot_be_shared_plays_on_one_stream(card, opened, tmp_path, monkeypatch):
    (tmp_path / "exclusive.py").write_text(
        "import sounddevice as sd\n"
        "from drivers.sound_process import main\n"
        "def busy(**_): raise sd.PortAudioError('Device unavailable')\n"
        "def once(first=sd.RawOutputStream, **how):\n"
        "    sd.RawOutputStream = busy\n"
        "    return first(**how)\n"
        "sd.RawOutputStream = once\n"
        "main()\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sound_card, "PROCESS", "exclusive")
    speaker = opened(SoundCardSpeaker(""))
    with card.record() as recording:
        speaker.play(tone(500, 0.2), NEVER)
        recording.wait_for_quiet(sound_card.STALL_SECONDS + 1)
    speaker.check()


def test_a_flood_of_cues_does_not_cut_off_speech(card, opened):
    speaker, hush = opened(SoundCardSpeaker("")), Sound(np.zeros(1_600, np.int16))
    with card.record() as recording, ThreadPoolExecutor() as pool:
        playing = pool.submit(speaker.play, tone(500, 1), NEVER)
        recording.wait_for_sound()
        for _ in range(100):
            speaker.cue(hush)
        playing.result(PATIENCE)
        recording.wait_for_quiet(0.2)
    assert seconds_of(500, recording.sound.samples) > 0.7


def test_loud_sounds_together_clip_rather_than_wrap_round():
    loud = np.array([30_000, -30_000, 5], np.int16).tobytes()
    assert list(np.frombuffer(mixed([loud, loud[:4]]), np.int16)) == [32_767, -32_768, 5]


def test_an_unplug_in_the_middle_of_speech_raises(card, opened):
    speaker = opened(SoundCardSpeaker(""))
    with ThreadPoolExecutor() as pool:
        with card.record() as recording:
            playing = pool.submit(speaker.play, tone(500, 2 * PATIENCE), NEVER)
            recording.wait_for_sound()
        card.unplug("speaker")
        with pytest.raises(DeviceError, match="speaker has stopped"):
            playing.result(PATIENCE)


def test_a_frozen_sound_system_hangs_nothing_and_is_used_again_when_it_thaws(
    card, opened, monkeypatch
):
    microphone = opened(SoundCardMicrophone("", lambda _: None))
    speaker = opened(SoundCardSpeaker(""))
    with card.frozen(), monkeypatch.context() as patch:
        patch.setattr(sound_card, "OPEN_SECONDS", 0.5)
        with pytest.raises(DeviceError, match="speaker has stopped"):
            speaker.play(tone(500, 1), NEVER)
        with pytest.raises(DeviceError, match="microphone has stopped"):
            wait_until(microphone.check)
        with pytest.raises(DeviceError, match="not answering"):
            microphone.open()
    speaker.open()
    speaker.play(click(), NEVER)
