"""Voices, which turn a sentence into sound and leave the playing to the speaker."""

import queue
import threading
import unicodedata
from collections import deque
from contextlib import suppress
from typing import Protocol

import numpy as np

from drivers.child import Child, Message
from drivers.device import DeviceError
from drivers.sound import HEARING_RATE, NotAudio, Sound

LONGEST_TEXT = 2_000  # characters; the rest of a sentence is dropped
REMEMBERED = 200  # sentences, by the mock
WARM_UP = ("Ready.", 185)

SILENCE = Sound(np.zeros(0, np.int16))


class Voice(Protocol):
    def open(self) -> None:
        """Warm up, so that the first sentence is quick, or raise DeviceError."""

    def render(self, text: str, words_a_minute: int) -> Sound:
        """One sentence, with no silence either side, or DeviceError. Never hangs."""

    def close(self) -> None:
        """Safe at any time, and never raises."""


class ChildVoice:
    """An engine in a process of its own, which is replaced when it hangs or crashes."""

    # Shorter limits notice a hang sooner, and mistake a busy machine for one.
    start_seconds = 10.0
    sentence_seconds = 3.0
    character_seconds = 0.005
    tries = 2

    def __init__(self, engine: str, name: str) -> None:
        self._arguments = (engine, name)
        self._child: Child | None = None
        self._answers: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._closings = 0

    @property
    def pid(self) -> int | None:
        return child.pid if (child := self._child) else None

    def open(self) -> None:
        self.render(*WARM_UP)

    def render(self, text: str, words_a_minute: int) -> Sound:
        text = plain(text)
        if not any(character.isalnum() for character in text):
            return SILENCE
        closings = self._closings
        with self._lock:
            for _ in range(self.tries):
                if closings != self._closings:
                    break
                with suppress(OSError, queue.Empty, NotAudio):
                    match self._ask(text, words_a_minute):
                        case ("sound", file) if len((sound := Sound.decode(file)).samples):
                            return sound.trimmed()
                        case ("fault", sentence):
                            self._end_child()
                            raise DeviceError(sentence)
                self._end_child()
        raise DeviceError("The voice has stopped; I will start it again.")

    def close(self) -> None:
        self._closings += 1
        self._end_child()  # without the lock, so as to free a render that is waiting

    def _ask(self, text: str, words_a_minute: int) -> Message:
        patience = self.sentence_seconds + self.character_seconds * len(text)
        child = self._child
        if not child or not child.alive:
            self._end_child()
            self._answers = queue.SimpleQueue()
            child = self._child = Child("drivers.voice_process", self._arguments, self._answers.put)
            patience += self.start_seconds
        child.send(text, words_a_minute)
        return self._answers.get(timeout=patience)

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()


class SystemVoice(ChildVoice):
    """pyttsx3. `name` is a voice's id or part of its name, or empty for the system's own."""

    def __init__(self, name: str) -> None:
        super().__init__("pyttsx3", name)


class MockVoice:
    """`said` has the latest sentences. Each becomes a short hum."""

    def __init__(self) -> None:
        self.said: deque[str] = deque(maxlen=REMEMBERED)

    def open(self) -> None:
        pass

    def render(self, text: str, words_a_minute: int) -> Sound:
        self.said.append(text)
        if not any(character.isalnum() for character in text):
            return SILENCE
        phase = np.arange(HEARING_RATE * 20 // words_a_minute) * 2 * np.pi * 220 / HEARING_RATE
        return Sound((np.cos(phase) * 8_000).astype(np.int16))

    def close(self) -> None:
        pass


def plain(text: str) -> str:
    """Text with nothing that an engine obeys: control codes, [[phonemes]] or <markup>."""
    kept = (
        " " if character in "[]<>" or unicodedata.category(character) in ("Cc", "Cs") else character
        for character in text[:LONGEST_TEXT]
    )
    return " ".join("".join(kept).split())
