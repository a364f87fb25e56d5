"""Piper, a more natural voice, and the fall back to a plainer one when it fails."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from drivers.device import DeviceError
from drivers.sound import Sound
from drivers.voice import ChildVoice, Voice

RETRY_SECONDS = 30.0  # each try loads the voice again, which takes CPU from hearing


class PiperVoice(ChildVoice):
    """`model` is the voice's .onnx file, with its .onnx.json beside it."""

    start_seconds = 40.0
    sentence_seconds = 5.0
    character_seconds = 0.1
    tries = 1  # the table should not wait for a second load

    def __init__(self, model: Path) -> None:
        super().__init__("piper", str(model))


class FallbackVoice:
    """Uses `second` while `first` is broken, and mends `first` in the background."""

    def __init__(
        self,
        first: Voice,
        second: Voice,
        on_fault: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._first, self._second = first, second
        self._on_fault = on_fault
        self._clock = clock
        self._retry_at: float | None = None  # None while the first is in use
        self._told = False
        self._mending = threading.Lock()

    def open(self) -> None:
        try:
            self._first.open()
        except DeviceError as error:
            self._fall_back(error)
            self._second.open()

    def render(self, text: str, words_a_minute: int) -> Sound:
        retry_at = self._retry_at
        if retry_at is None:
            try:
                sound = self._first.render(text, words_a_minute)
            except DeviceError as error:
                self._fall_back(error)
            else:
                if self._told:
                    self._told = False
                    self._second.close()
                return sound
        elif self._clock() >= retry_at and self._mending.acquire(blocking=False):
            threading.Thread(target=self._mend, name="mend voice", daemon=True).start()
        return self._second.render(text, words_a_minute)

    def close(self) -> None:
        self._first.close()
        self._second.close()

    def _fall_back(self, error: DeviceError) -> None:
        self._retry_at = self._clock() + RETRY_SECONDS
        if not self._told:
            self._told = True
            self._on_fault(str(error))

    def _mend(self) -> None:
        self._retry_at = self._clock() + RETRY_SECONDS
        with suppress(DeviceError):
            self._first.open()
            self._retry_at = None
        self._mending.release()
