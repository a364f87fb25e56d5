"""The microphone, which delivers 16 kHz mono whatever the device's own format."""

from collections.abc import Callable
from typing import Any

import numpy as np

from drivers.device import Device, Pluggable
from drivers.portaudio import Format, OnBlock, Stream, Wanted, missing, stopped
from drivers.sound import HEARING_RATE, Downmixer, Samples

BLOCK_SECONDS = 0.03  # shorter blocks answer sooner, and cost more CPU in a silent room

OnAudio = Callable[[Samples], None]
Microphone = Device  # it does nothing but call `on_audio` while it is open


class SoundCardMicrophone(Stream):
    """`on_audio` is called on the sound card's thread, so it should only queue the block."""

    def __init__(self, name: str, on_audio: OnAudio) -> None:
        super().__init__(Wanted("microphone", name, BLOCK_SECONDS, BLOCK_SECONDS), self._listen)
        self._on_audio = on_audio

    def _listen(self, offer: Format) -> OnBlock:
        downmix = Downmixer(offer.rate)

        def on_block(block: Any, _delay: float) -> None:
            samples = downmix(np.frombuffer(block, np.float32).reshape(-1, offer.channels))
            if len(samples):
                self._on_audio(samples)

        return on_block


class MockMicrophone(Pluggable):
    def __init__(self, on_audio: OnAudio) -> None:
        super().__init__(absent=missing("microphone"), lost=stopped("microphone"))
        self._on_audio = on_audio

    def pick_up(self, samples: Samples) -> None:
        """Deliver 16 kHz sound in blocks. A closed or unplugged microphone hears nothing."""
        if samples.dtype != np.int16 or samples.ndim != 1:
            raise TypeError("a microphone delivers mono 16-bit samples")
        size = round(HEARING_RATE * BLOCK_SECONDS)
        for start in range(0, len(samples), size):
            if self.working:
                self._on_audio(samples[start : start + size])
