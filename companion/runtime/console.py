"""Typed lines, which stand in for speech, buttons and the reader."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import cast

from companion import events
from companion.command import WORDS, Command
from companion.dialogue.conversation import Mode
from companion.export.status import status_of
from companion.game_api.question import MOST_TAPS
from companion.hearing.ear import Ear
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words, as_written, words_of
from companion.problem import Problem
from companion.prose import plain
from companion.runtime.daemon import Daemon
from companion.runtime.gestures import LONGEST_HOLD
from companion.runtime.model import Model
from companion.understanding.verdicts import understood
from drivers.dice_formats import parse_reading
from drivers.sound import NotAudio, Samples, stream_file

LONGEST_LINE = 1000  # characters
LONGEST_WAIT = 86_400  # seconds
BLOCK = 0.03  # seconds of a recording that are heard at a time
LINES = "/tap, /hold, /dice, /audio, /wait, /status, /stick, /unplug or /plug"


class Console:
    def __init__(self, daemon: Daemon, model: Model) -> None:
        self.daemon, self._model = daemon, model
        self.verbs: dict[str, Callable[[str], None]] = {
            "/tap": self._tap,
            "/hold": self._hold,
            "/dice": self._dice,
            "/audio": self._audio,
            "/wait": lambda text: self.pass_time(seconds_in(text)),
            "/status": lambda _: daemon.printer.status(status_of(daemon.box.journal)),
            "/unplug": lambda device: self._plug(device, False),
            "/plug": lambda device: self._plug(device, True),
        }

    def take(self, line: str) -> None:
        line = line.strip().removeprefix("\ufeff")
        if not line or line.startswith("#"):
            return
        verb, rest = first_word(line)
        with self.daemon.surviving():
            try:
                if len(line) > LONGEST_LINE:
                    raise Problem(f"That line is over the limit of {LONGEST_LINE} characters.")
                if not verb.startswith("/"):
                    self._words(line)
                elif verb in self.verbs:
                    self.verbs[verb](rest)
                else:
                    raise Problem(f"I don't know that line; use {LINES}.")
            except (Problem, NotAudio) as problem:
                self.daemon.complain(str(problem))

    def hear(self, samples: Samples) -> None:
        self._ear.attend(self.daemon.dispatcher.attention.focus())
        self._pass_on(self._ear.hear(samples))

    def pass_time(self, seconds: float) -> None:
        """Real time has passed already, as the thread that reads the lines does the waiting."""

    def _words(self, line: str) -> None:
        daemon = self.daemon
        if daemon.box.mode is Mode.BREAK:
            daemon.printer.notice("the microphone is off for a break; type /hold 1 to end it")
        elif words_of(line) == daemon.dispatcher.attention.focus().wake_word:
            daemon.handle(events.Woken())
        else:
            self._said(line)

    def _said(self, line: str) -> None:
        meaning = self._understood(line)
        heard = meaning if isinstance(meaning, events.Heard) else None
        if not self.daemon.dispatcher.took_as_an_answer(events.FreeWords(plain(line)), heard):
            self.daemon.handle(meaning)

    def _tap(self, text: str) -> None:
        button, taps = first_word(text)
        self._press(self._button(button), _number(taps or "1", MOST_TAPS, "The number of taps"))

    def _hold(self, text: str) -> None:
        number, said = first_word(text)
        hold = events.HoldEnded(button := self._button(number))
        verb, file = first_word(said)
        if self._microphone_is_shut():
            pass
        elif verb == "/audio":
            return self._hold_over(button, _recording(file))
        elif said:
            hold = events.HoldEnded.over(button, self._understood(said), transcript=plain(said))
        return self.daemon.dispatcher.hold_ended(hold)

    def _hold_over(self, button: int, recording: Path) -> None:
        ear = self._ear
        ear.attend(self.daemon.dispatcher.attention.focus(addressed=True))
        ear.begin_hold(button, 0)
        heard: list[events.Hearing] = []
        blocks = stream_file(recording, BLOCK)
        try:
            for block in islice(blocks, round(LONGEST_HOLD / BLOCK)):
                heard += ear.hear(block)
        finally:
            heard += ear.end_hold(button)
        hold = next(event for event in heard if isinstance(event, events.HoldEnded))
        self.daemon.dispatcher.hold_ended(hold)
        if next(blocks, None) is not None:
            self.daemon.dispatcher.cut_short(hold)

    def _audio(self, file: str) -> None:
        recording = _recording(file)
        for block in stream_file(recording, BLOCK):
            if not self._microphone_is_shut():
                self._pick_up(block)
        if not self._microphone_is_shut():
            self._pass_on(self._ear.finish())

    def _understood(self, text: str) -> events.Heard | events.NotUnderstood:
        focus, words = self.daemon.dispatcher.attention.focus(addressed=True), words_of(text)
        if match := focus.addressed(words, typed=True):
            return _with_typed_words(text, match)
        meaning = understood(focus, [(words, 1.0)])
        if isinstance(meaning, events.NotUnderstood):
            return replace(meaning, text=text)
        return meaning.with_each_run(
            lambda run: events.FreeWords(plain(as_written(text, tuple(run.text.split()))))
        )

    def _pass_on(self, heard: list[events.Hearing]) -> None:
        for event in heard:
            self.daemon.handle(event)

    def _button(self, text: str) -> int:
        return _number(text, len(self.daemon.settings.buttons.pins) or 9, "The button")

    @cached_property
    def _ear(self) -> Ear:
        ear = self._model.new_ear()
        ear.attend(self.daemon.dispatcher.attention.focus())
        return ear

    # What follows goes straight to the dispatcher. The mock console sends it through mock hardware.

    def _press(self, button: int, taps: int) -> None:
        self.daemon.dispatcher.began(button)
        self.daemon.dispatcher.tapped(button, taps)

    def _dice(self, line: str) -> None:
        if (faces := parse_reading(line, self.daemon.settings.reader.pattern)) is not None:
            self.daemon.handle(events.Reading(faces))

    def _pick_up(self, samples: Samples) -> None:
        self.hear(samples)

    def _microphone_is_shut(self) -> bool:
        return self.daemon.box.mode is Mode.BREAK

    def _plug(self, device: str, plugged_in: bool) -> None:
        raise Problem("Only mock hardware can be unplugged by typing.")


def first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def seconds_in(text: str) -> float:
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) or float(text) > LONGEST_WAIT:
        raise Problem(f"The wait must be a number of seconds, up to {LONGEST_WAIT}.")
    return float(text)


def _with_typed_words(text: str, match: Match) -> events.Heard:
    """A run of typed words inside a phrase is free words, so that it can be erased like any."""
    heard = events.Heard(" ".join(words_of(text)), match.command, addressed=True)
    if not (slot := next((s.name for s in match.pattern.slots if s.choices == "typed_word"), "")):
        return heard
    run = cast(Words, match.command.slots[slot])
    return replace(
        heard,
        command=Command(match.command.name, {**match.command.slots, slot: WORDS}),
        free_words=events.FreeWords(plain(as_written(text, run))),
    )


def _number(text: str, most: int, what: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise Problem(f"{what} must be a number from 1 to {most}.")
    return int(text)


def _recording(text: str) -> Path:
    if not text or "\0" in text:
        raise Problem("Give the name of an audio file after /audio.")
    return Path(text.strip("\"'"))
