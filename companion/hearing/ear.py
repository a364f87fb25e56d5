"""Follows the microphone, and reports what was meant for the companion."""

from dataclasses import replace

import numpy as np

from companion.events import Heard, Hearing, HoldEnded
from companion.hearing.grammar import sentences
from companion.hearing.judge import Judge
from companion.hearing.tape import FRAME_SAMPLES, Tape, level_of
from companion.notes import LONGEST_CLIP
from companion.phrases.focus import Focus
from drivers.recogniser import Decoder, Guess, Recogniser, Word
from drivers.sound import Samples, Sound


class Ear:
    def __init__(self, recogniser: Recogniser, sensitivity: int = 3) -> None:
        self._recogniser = recogniser
        self._judge = Judge(sensitivity)
        self._tape = Tape()
        self._focus: Focus | None = None
        self._decoder: Decoder | None = None
        self._origin = 0.0
        self._spare = np.zeros(0, np.int16)
        self._deaf = False
        self._holds: dict[int, float] = {}

    def attend(self, focus: Focus) -> None:
        before, self._focus = self._focus, focus
        if before is None or replace(before, woken=focus.woken) != focus:
            self._decoder = self._recogniser.decoder(sentences(focus, self._recogniser.knows))
            self._origin = self._tape.now

    def hear(self, samples: Samples) -> list[Hearing]:
        if self._deaf:
            return []
        samples = np.concatenate([self._spare, samples])
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._spare = samples[whole:]
        return [
            h for frame in samples[:whole].reshape(-1, FRAME_SAMPLES) for h in self._step(frame)
        ]

    def finish(self) -> list[Hearing]:
        return self.hear(np.zeros(16000, np.int16))

    def deafen(self) -> None:
        self._deaf = True

    def undeafen(self) -> None:
        self._deaf = False

    def begin_hold(self, button: int, seconds_ago: float) -> None:
        self._holds[button] = self._tape.now - seconds_ago

    def end_hold(self, button: int) -> list[Hearing]:
        if (start := self._holds.pop(button, None)) is None:
            return []
        frames = self._tape.frames(start, min(self._tape.now, start + LONGEST_CLIP))
        if not frames or not self._focus:
            return [HoldEnded(button)]
        decoder = self._recogniser.decoder(sentences(self._focus, self._recogniser.knows))
        decoder.feed(np.concatenate(frames))
        guesses = _shifted(decoder.finish(), max(0, start))
        verdict = self._judge.verdict(guesses, self._focus, self._tape, held=True)
        heard = verdict.hearing if verdict and isinstance(verdict.hearing, Heard) else None
        speech = Sound(np.concatenate(frames)).trimmed() if guesses[0].words else None
        return [HoldEnded(button, heard, speech)]

    def _step(self, frame: Samples) -> list[Hearing]:
        tape = self._tape
        tape.add(frame, level_of(frame))
        if not self._decoder or not self._focus or not self._decoder.feed(frame):
            return []
        words = self._decoder.so_far()
        tails = [words[n:] for n in range(max(0, len(words) - 8), len(words))]
        book = self._focus.phrasebook
        pause = 0.6 if any(book.could_go_on(tail, hands_free=True) for tail in tails) else 0.3
        quiet = max(tape.peak(tape.now - 2, tape.now) - 18, tape.background(8, 0.2) + 9)
        if not words or tape.peak(tape.now - pause, tape.now) > quiet:
            return []
        guesses = _shifted(self._decoder.cut(), self._origin)
        verdict = self._judge.verdict(guesses, self._focus, tape)
        return [verdict.hearing] if verdict and not self._holds else []


def _shifted(guesses: list[Guess], by: float) -> list[Guess]:
    return [
        Guess(tuple(Word(w.text, w.start + by, w.end + by) for w in guess.words), guess.score)
        for guess in guesses
    ]
