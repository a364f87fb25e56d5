"""The microphone, which delivers 16 kHz mono whatever the device's own format."""

from collections.abc import Callable

import numpy as np

from drivers.child import Message
from drivers.device import Device, Pluggable
from drivers.sound import FULL_SCALE, HEARING_RATE, Downmixer, Samples
from drivers.sound_card import Stream, stopped
from drivers.sound_devices import missing
from drivers.sound_process import LISTEN_SECONDS, Wanted

OnAudio = Callable[[Samples], None]
Microphone = Device  # it does nothing but call `on_audio` while it is open


class SoundCardMicrophone(Stream):
    """`on_audio` is called on the microphone's own thread, and should only queue the block."""

    def __init__(self, name: str, on_audio: OnAudio) -> None:
        super().__init__(Wanted("microphone", name, HEARING_RATE), self._receive)
        self._on_audio = on_audio
        self._downmix = Downmixer(HEARING_RATE)

    def _receive(self, message: Message) -> None:
        if message[0] == "opened":
            self._downmix = Downmixer(self.format.rate)
        elif message[0] == "block":
            samples = np.frombuffer(message[1], np.int16)
            if self.format != (HEARING_RATE, 1):
                frames = samples.reshape(-1, self.format.channels) / np.float32(FULL_SCALE)
                samples = self._downmix(frames.astype(np.float32))
            if len(samples):
                self._on_audio(samples)


class MockMicrophone(Pluggable):
    def __init__(self, on_audio: OnAudio) -> None:
        super().__init__(absent=missing("microphone"), lost=stopped("microphone"))
        self._on_audio = on_audio

    def pick_up(self, samples: Samples) -> None:
        """Deliver 16 kHz sound in blocks. A closed or unplugged microphone hears nothing."""
        if samples.dtype != np.int16 or samples.ndim != 1:
            raise TypeError("a microphone delivers mono 16-bit samples")
        size = round(HEARING_RATE * LISTEN_SECONDS)
        for start in range(0, len(samples), size):
            if self.working:
                self._on_audio(samples[start : start + size])
