"""Transcribers, which write down whatever was said in a clip."""

import queue
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from drivers.child import ENDED, Child, Message
from drivers.device import Device, DeviceError, Pluggable
from drivers.sound import LeadIn, Sound

# Seconds for loading, or for one clip. Nobody is waiting, and it runs at low priority.
PATIENCE = 600.0
MISSING = "The transcriber's model is missing; run companion fetch."
STOPPED = "The transcriber has stopped; check that the box has enough memory."


class Transcriber(Device, Protocol):
    """It takes memory only while it is open. Opening and transcribing both take seconds."""

    def transcribe(self, sound: Sound, lead_in: LeadIn | None = None) -> str:
        """The words, or "" if there are none, or DeviceError. Closing it ends the wait."""


class MoonshineTranscriber:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._child: Child | None = None
        self._answers: queue.SimpleQueue[Message] = queue.SimpleQueue()

    @property
    def pid(self) -> int | None:
        return child.pid if (child := self._child) else None

    def open(self) -> None:
        self.close()
        self._answers = queue.SimpleQueue()
        try:
            if not self._folder.is_dir():  # known without the cost of a process
                raise DeviceError(MISSING)
            self._child = Child("drivers.transcriber_process", [self._folder], self._answers.put)
        except OSError as error:
            raise DeviceError(STOPPED) from error
        self._answer()

    def check(self) -> None:
        self._living_child()

    def transcribe(self, sound: Sound, lead_in: LeadIn | None = None) -> str:
        self._living_child().send(sound, lead_in)
        return str(self._answer()[1])

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()

    def _living_child(self) -> Child:
        if not (child := self._child) or not child.alive:
            raise DeviceError(STOPPED)
        return child

    def _answer(self) -> Message:
        answer = ENDED
        with suppress(queue.Empty):
            answer = self._answers.get(timeout=PATIENCE)
        if answer is ENDED or answer[0] == "fault":
            self.close()
            raise DeviceError(STOPPED if answer is ENDED else answer[1])
        return answer


class MockTranscriber(Pluggable):
    """It hears each of `words` in turn, and then nothing. Unplugged, it has no model."""

    def __init__(self, *words: str) -> None:
        super().__init__(DeviceError(MISSING), DeviceError(STOPPED))
        self.words = deque(words)

    def transcribe(self, sound: Sound, lead_in: LeadIn | None = None) -> str:
        self.check()
        return self.words.popleft() if self.words else ""
