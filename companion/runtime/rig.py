"""The hardware as a whole: opening it, noticing when a part goes, and opening it again."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from companion.events import ButtonChanged, DeviceChanged, DeviceRemoved, Event, Reading, Trouble
from companion.runtime import kept_output
from companion.runtime.downloads import piper_voice_file
from companion.settings import Settings
from drivers import cues
from drivers.buttons import GpioButtons, MockButtons
from drivers.device import Device, DeviceError
from drivers.dice_formats import GARBLED
from drivers.dice_reader import MockReader, SerialReader
from drivers.microphone import MockMicrophone, OnAudio, SoundCardMicrophone
from drivers.piper import FallbackVoice, PiperVoice
from drivers.sound_card import Stream
from drivers.speaker import MockSpeaker, Played, SoundCardEarpiece, SoundCardSpeaker, Speaker
from drivers.voice import MockVoice, SystemVoice, Voice

CHECK_EVERY = 1.0  # seconds
RETRY_EVERY = 3  # checks; looking for a missing sound card is not free
# An earpiece's name may fit the table's speaker by mistake, and then it must not open.
ONLY_OUTPUT = "The earpiece needs a speaker on another output; plug one in, or change the setting."


@dataclass
class Rig:
    """Its devices' threads do nothing but post events, and click."""

    settings: Settings
    post: Callable[[Event], None]
    clock: Callable[[], float]
    speaker: Speaker = field(default_factory=MockSpeaker)
    earpiece: Speaker = field(default_factory=lambda: MockSpeaker("earpiece"))
    voice: Voice = field(default_factory=MockVoice)
    devices: dict[str, Device] = field(default_factory=dict)
    volume: float = 1.0
    on_played: Callable[[Played], None] = lambda _: None
    _faults: dict[str, str | None] = field(default_factory=dict)
    _open: set[str] = field(default_factory=set)
    _resting: bool = False
    _moves: deque[Callable[[], None]] = field(default_factory=deque)
    _nudged: threading.Event = field(default_factory=threading.Event)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def fit_real_parts(self, on_audio: OnAudio | None) -> None:
        """With nothing to listen, as when there is no model, the microphone is left closed."""
        buttons, reader = self.settings.buttons, self.settings.reader
        self.fit_real_voice()
        if on_audio:
            name = self.settings.microphone.name
            self.devices["microphone"] = SoundCardMicrophone(name, on_audio)
        if buttons.pins:
            self.devices["buttons"] = GpioButtons(
                buttons.pins, buttons.chip, self._on_button, self._on_trouble
            )
        if reader.port:
            self.devices["reader"] = SerialReader(
                reader.port,
                reader.baud,
                reader.pattern,
                self._on_reading,
                self._on_garbled,
                reader.pixels,
            )

    def fit_real_voice(self) -> None:
        self.speaker = make_speaker(self.settings, self.on_played)
        self.devices["speaker"] = self.speaker
        self.earpiece = SoundCardEarpiece()
        self.voice = make_voice(self.settings, self._on_trouble)

    def fit_mocks(self, on_audio: OnAudio) -> None:
        reader = self.settings.reader
        self.devices = {
            "speaker": self.speaker,
            "microphone": MockMicrophone(on_audio),
            "buttons": MockButtons(self.settings.buttons.pins, self._on_button),
            "reader": MockReader(reader.pattern, self._on_reading, self._on_garbled, reader.pixels),
        }

    def rest(self, resting: bool) -> None:
        """For a break: the microphone is really closed, and the buttons do not click."""
        if resting != self._resting:
            self._resting = resting
            self._nudged.set()

    def move_sound(self, output: str) -> None:
        """To one of the speaker's outputs, or with "" to the best. It is `moving` for a while."""
        self._moves.append(partial(self.speaker.prefer, output))
        self._nudged.set()

    def use_earpiece(self, output: str) -> None:
        """Or with "", none. The speaker gives that output up, so it is `moving` for a while."""
        self._moves.append(partial(self._fit_earpiece, output))
        self._nudged.set()

    @property
    def moving(self) -> bool:
        return bool(self._moves)

    def watch(self) -> None:
        """Opening a device can take seconds, so this runs on a thread of its own."""
        checks = 0
        while self.devices:
            nudged = self._nudged.wait(CHECK_EVERY)
            self._nudged.clear()
            checks += 1
            self.check(retry=nudged or checks % RETRY_EVERY == 0)

    def check(self, retry: bool = True) -> None:
        with self._lock:
            while self._moves and self.devices:
                self._close("speaker")
                self._moves[0]()
                for name in filter(self.devices.__contains__, ("speaker", "earpiece")):
                    self._tend(name, self.devices[name])
                self._moves.popleft()
            for name, device in self.devices.items():
                if name == "microphone" and self._resting:
                    self._close(name)
                elif name in self._open or retry:
                    self._tend(name, device)

    def close(self) -> None:
        with self._lock:
            for name in self.devices:
                self._close(name)
            self.devices = {}
        self._nudged.set()
        self.voice.close()

    def _fit_earpiece(self, output: str) -> None:
        self._close("earpiece")
        if self.devices.pop("earpiece", None):
            self._faults.pop("earpiece", None)
            self.post(DeviceRemoved("earpiece"))
        self.speaker.avoid(output)
        self.earpiece.prefer(output)
        if output:
            self.devices["earpiece"] = self.earpiece

    def _tend(self, name: str, device: Device) -> None:
        fault = None
        try:
            if name == "earpiece" and not self._open & {"speaker", "earpiece"}:
                raise DeviceError(ONLY_OUTPUT)
            may_move = isinstance(device, Stream) and device.notices_a_new_device()
            if name in self._open and not may_move:
                device.check()
            else:
                device.open()
                self._open.add(name)
        except DeviceError as error:
            fault = str(error)
            self._close(name)
        if name not in self._faults or bool(fault) != bool(self._faults[name]):
            self._faults[name] = fault
            self.post(DeviceChanged(name, fault))

    def _close(self, name: str) -> None:
        if name in self._open:
            self._open.discard(name)
            self.devices[name].close()

    def _on_button(self, button: int, down: bool) -> None:
        self.post(ButtonChanged(button, down, self.clock()))
        # Here, and not after the queue, so that the click never waits for a slow disk.
        if down and not self._resting:
            self.speaker.cue(cues.click().at_volume(self.volume))

    def _on_reading(self, faces: tuple[int, ...]) -> None:
        self.post(Reading(faces))

    def _on_trouble(self, news: str) -> None:
        self.post(Trouble(news))

    def _on_garbled(self) -> None:
        self.post(Reading(GARBLED))


def make_speaker(
    settings: Settings, on_played: Callable[[Played], None] = lambda _: None
) -> SoundCardSpeaker:
    speaker = SoundCardSpeaker(settings.speaker.name, on_played)
    speaker.prefer(kept_output.recall(settings.data_dir))
    speaker.avoid(kept_output.earpiece(settings))
    return speaker


def make_voice(settings: Settings, on_fault: Callable[[str], None]) -> Voice:
    if settings.voice.engine == "piper":
        return FallbackVoice(PiperVoice(piper_voice_file(settings)), SystemVoice(""), on_fault)
    if settings.voice.name:
        return FallbackVoice(SystemVoice(settings.voice.name), SystemVoice(""), on_fault)
    return SystemVoice("")
