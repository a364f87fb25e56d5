"""What the daemon's supervisor relies on, from every device and its mock alike."""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pytest

from drivers.buttons import GpioButtons, MockButtons
from drivers.cues import chime
from drivers.device import Device, DeviceError
from drivers.dice_reader import MockReader, SerialReader
from drivers.microphone import MockMicrophone, SoundCardMicrophone
from drivers.speaker import MockSpeaker, SoundCardSpeaker
from drivers.transcriber import MockTranscriber, MoonshineTranscriber
from tests.support.sitting import transcriber
from tests.support.sound_card import wait_until
from tests.support.speech import say


@dataclass
class Bench:
    device: Device
    use: Callable[[], None]  # if the device is working, this puts something in `got`
    got: list
    unplug: Callable[[], None] | None = None
    plug: Callable[[], None] | None = None

    def assert_works(self):
        self.got.clear()
        self.use()
        wait_until(lambda: self.got)
        self.device.check()


def real_microphone(fixture, got):
    card = fixture("card")
    device = SoundCardMicrophone("", lambda block: block.max() > 1_000 and got.append(block))
    use = lambda: card.speak(chime())  # noqa: E731
    return Bench(device, use, got, lambda: card.unplug("mic"), lambda: card.plug("mic"))


def mock_microphone(_, got):
    device = MockMicrophone(got.append)
    return Bench(device, lambda: device.pick_up(say("hi").samples), got, device.unplug, device.plug)


def real_speaker(fixture, got):
    card, device = fixture("card"), SoundCardSpeaker("")

    def use():
        with card.record() as recording:
            device.play(chime(), threading.Event())
            recording.wait_for_sound()
        got.append(recording)

    return Bench(device, use, got, lambda: card.unplug("speaker"), lambda: card.plug("speaker"))


def mock_speaker(*_):
    device = MockSpeaker()
    use = lambda: device.play(chime(), threading.Event())  # noqa: E731
    return Bench(device, use, device.played, device.unplug, device.plug)


def real_reader(fixture, got):
    cable = fixture("cable")
    device = SerialReader(cable.port, 9600, None, got.append)
    return Bench(device, lambda: cable.write(b"3 5\n"), got, cable.unplug, cable.plug)


def mock_reader(_, got):
    device = MockReader(None, got.append)
    return Bench(device, lambda: device.send("3 5"), got, device.unplug, device.plug)


def real_buttons(fixture, got):
    chip, device = fixture("chip"), GpioButtons([17], None, lambda *edge: got.append(edge))
    return Bench(device, lambda: (chip.set(17, True), chip.set(17, False)), got)


def mock_buttons(_, got):
    device = MockButtons([17], lambda *edge: got.append(edge))
    return Bench(device, lambda: (device.press(1), device.release(1)), got)


def transcribing(device, got):
    def use():
        with suppress(DeviceError):
            got.extend(device.transcribe(say("Good morning.")).split())

    return use


def real_transcriber(fixture, got):
    folder = fixture("tmp_path") / "model"
    device, plug = MoonshineTranscriber(folder), lambda: folder.symlink_to(transcriber())
    plug()

    def unplug():
        folder.unlink()
        if device.pid:
            os.kill(device.pid, signal.SIGKILL)

    return Bench(device, transcribing(device, got), got, unplug, plug)


def mock_transcriber(_, got):
    device = MockTranscriber("Good morning.", "Good morning.")
    return Bench(device, transcribing(device, got), got, device.unplug, device.plug)


SPEAKERS = [real_speaker, mock_speaker]
TRANSCRIBERS = [real_transcriber, mock_transcriber]
PLUGGABLE = [real_microphone, mock_microphone, real_reader, mock_reader, *SPEAKERS, *TRANSCRIBERS]
EVERY = [*PLUGGABLE, real_buttons, mock_buttons]


@pytest.fixture
def bench(request):
    bench = request.param(request.getfixturevalue, [])
    yield bench
    bench.device.close()


def fault_of(action):
    try:
        action()
    except DeviceError as error:
        sentence = str(error)
        assert sentence.endswith(".") and "; " in sentence, "the cause, then the remedy"
        assert len(sentence.split()) <= 20
        return sentence
    return None


@pytest.mark.parametrize("bench", EVERY, indirect=True)
def test_it_works_only_while_open_and_can_be_opened_again(bench):
    bench.device.close()
    assert fault_of(bench.device.check)
    for _ in range(2):
        bench.device.open()
        bench.assert_works()
        bench.device.close()
        bench.device.close()
        assert fault_of(bench.device.check)


@pytest.mark.parametrize("bench", [b for b in EVERY if b not in SPEAKERS], indirect=True)
def test_a_closed_device_delivers_nothing(bench):
    bench.device.open()
    bench.device.close()
    bench.use()
    assert not bench.got


@pytest.mark.parametrize("bench", PLUGGABLE, indirect=True)
def test_it_may_be_absent_at_start_then_unplugged_in_play_and_come_back_each_time(bench):
    bench.unplug()
    assert fault_of(bench.device.open)
    bench.plug()
    bench.device.open()
    bench.assert_works()

    bench.unplug()
    wait_until(lambda: fault_of(bench.device.check))
    bench.device.close()
    assert fault_of(bench.device.open)
    bench.plug()
    bench.device.open()
    bench.assert_works()


@pytest.mark.parametrize("bench", SPEAKERS, indirect=True)
def test_a_closed_speaker_refuses_speech_and_ignores_cues(bench):
    bench.device.cue(chime())
    assert fault_of(lambda: bench.device.play(chime(), threading.Event()))
