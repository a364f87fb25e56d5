"""Speaks replies a sentence at a time, off the game's thread, and can be cut off."""

import re
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from companion.dialogue.preferences import Preferences
from drivers.device import DeviceError
from drivers.sound import Sound
from drivers.speaker import Speaker
from drivers.voice import Voice

BREATH = 0.15  # seconds between sentences
ATTEMPTS = 2  # a voice that hung or crashed starts afresh, so the sentence is not lost


@dataclass(frozen=True)
class Label:
    """What some speech is, by which it can be dropped while it waits."""

    reply: int = -1  # the number of the reply that it is part of
    text: str = ""
    prompt: str = ""  # it is worth saying only while this is still being asked
    topic: str = ""


UNLABELLED = Label()


@dataclass
class _Part:
    content: str | Sound
    owed_to: int | None
    preferences: Preferences
    after_breath: bool
    label: Label
    rendering: Future[Sound | None] | None = None


class Announcer:
    def __init__(
        self,
        voice: Voice,
        speaker: Speaker,
        on_speaking: Callable[[bool], None],
        on_voice: Callable[[str | None], None],
    ) -> None:
        """`on_voice` is told the voice's fault, or None, after each sentence."""
        self._voice, self._speaker = voice, speaker
        self._on_speaking, self._on_voice = on_speaking, on_voice
        self._parts: deque[_Part] = deque()
        self._changed = threading.Condition()
        self._cut_off = threading.Event()
        self._renderer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="voice")
        self._paused = self._closed = False
        self._begun: _Part | None = None  # the latest to have its turn
        self.unasked: set[str] = set()  # prompts that are yet to begin, or were cut off first
        self.speaking = False
        self.saying = ("", "")  # the sentence under way, after the one before it

    @property
    def busy(self) -> bool:
        return bool(self._parts)

    @property
    def finishing(self) -> bool:
        """It has come to its last sentence."""
        return len(self._parts) <= 1

    def will_say(self, text: str) -> bool:
        """Not counting what is left of an owed reply, which may have been interrupted."""
        with self._changed:
            begun = self._begun.label if self._begun and self._begun.owed_to else None
            return any(p.label.text == text and p.label is not begun for p in self._parts)

    def say(
        self,
        pieces: list[str | Sound],
        owed_to: int | None,
        how: Preferences,
        label: Label = UNLABELLED,
    ) -> None:
        with self._changed:
            self.unasked.add(label.prompt)
            for piece in pieces:
                for content in _sentences(piece) if isinstance(piece, str) else [piece]:
                    follows_speech = bool(self._parts) and isinstance(self._parts[-1].content, str)
                    self._parts.append(_Part(content, owed_to, how, follows_speech, label))
            self._changed.notify()

    def interrupt(self, button: int | None) -> None:
        """Fall silent. What is owed to somebody else is kept, to be said from its last sentence."""
        with self._changed:
            self._parts = deque(p for p in self._parts if p.owed_to not in (None, button))
            self._cut_off.set()

    def hush(self) -> None:
        """End this reply, even if it is owed. Of those behind it, only the owed are kept."""
        with self._changed:
            if self._begun:
                ended = self._begun.label.reply
                self._parts = deque(p for p in self._parts if p.label.reply != ended)
            self.interrupt(None)

    def drop(self, outdated: Callable[[Label], bool]) -> None:
        """A sentence that is under way is finished."""
        with self._changed:
            under_way = self._begun if self.speaking else None
            self._parts = deque(p for p in self._parts if p is under_way or not outdated(p.label))

    def pause(self, paused: bool) -> None:
        """Keep quiet while buttons are in use, so as not to talk over a held one."""
        with self._changed:
            if paused != self._paused:
                self._paused = paused
                self._changed.notify()

    def run(self) -> None:
        while not self._closed:
            self.speak_all()
            with self._changed:
                self._changed.wait_for(lambda: self._closed or (self.busy and not self._paused))

    def speak_all(self) -> None:
        while part := self._next():
            sound = part.rendering.result() if part.rendering else None
            if sound and self._still_due(part):
                before = self.saying[1] if self.speaking else ""
                self.saying = before, part.content if isinstance(part.content, str) else ""
                if not self.speaking:
                    self.speaking = True
                    self._on_speaking(True)
                with suppress(DeviceError):  # the rig notices a lost speaker, and reports it
                    self._speaker.play(sound, self._cut_off)
            with self._changed:
                if self._still_due(part):
                    self._parts.popleft()
        if self.speaking:
            self.speaking = False
            self._on_speaking(False)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._cut_off.set()
            self._changed.notify()
        self._renderer.shutdown(wait=False)

    def _next(self) -> _Part | None:
        with self._changed:
            if self._closed or self._paused or not self._parts:
                return None
            self._cut_off.clear()
            # The next sentence is rendered while this one plays, so a slow voice leaves no gap.
            for part, _ in zip(self._parts, range(2), strict=False):
                part.rendering = part.rendering or self._renderer.submit(self._render, part)
            self._begun = self._parts[0]
            self.unasked.discard(self._begun.label.prompt)
            return self._begun

    def _still_due(self, part: _Part) -> bool:
        with self._changed:
            return bool(self._parts) and self._parts[0] is part and not self._cut_off.is_set()

    def _render(self, part: _Part) -> Sound | None:
        try:
            self._speaker.check()
        except DeviceError:
            return None
        sound = part.content if isinstance(part.content, Sound) else self._spoken(part)
        if sound is None:
            return None
        breath = round(BREATH * sound.rate) * part.after_breath
        padded = Sound(np.pad(sound.samples, (breath, 0)), sound.rate)
        return padded.at_volume(part.preferences.volume)

    def _spoken(self, part: _Part) -> Sound | None:
        trouble = None
        for _ in range(ATTEMPTS):
            try:
                sound = self._voice.render(str(part.content), part.preferences.words_a_minute)
            except DeviceError as error:
                trouble = str(error)
            else:
                if trouble:
                    self._on_voice(trouble)
                self._on_voice(None)
                return sound
        self._on_voice(trouble)
        return None


def _sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.?!])\s+", text) if re.search(r"\w", part)]
