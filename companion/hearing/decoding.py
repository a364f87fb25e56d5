"""One stretch of the buffer on its way through a decoder."""

from dataclasses import dataclass

import numpy as np

from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.denoising import denoised, louder
from companion.phrases.words import Words
from drivers.recogniser import Decoder, Guess, Word
from drivers.sound import HEARING_RATE, Sound

SILENT_OPENING = 0.36  # seconds
FED_EVERY = 0.18  # seconds; each feeding has a cost of its own, whatever its length


class Decoding:
    def __init__(self, decoder: Decoder, tape: AudioBuffer, start: float) -> None:
        self._decoder, self._buffer = decoder, tape
        self.start = self._fed_until = tape.nearest(start)

    @property
    def seconds(self) -> float:
        return self._buffer.now - self.start

    def keep_up(self) -> bool:
        """Decode while people speak, so that little is left when they stop. True if it did."""
        due = self._buffer.has_reached(self._fed_until + FED_EVERY)
        if due:
            self._feed(self._buffer.now)
        return due

    def so_far(self) -> Words:
        return self._decoder.so_far()

    def finish(self, end: float) -> list[Guess]:
        """The guesses at it, in the buffer's time."""
        self._feed(end)
        return _in_buffer_time(self._decoder.finish(), self.start)

    def abandon(self) -> None:
        self._decoder.finish()

    def _feed(self, until: float) -> None:
        tape = self._buffer
        if len(sound := tape.sound(self._fed_until, until)):
            self._decoder.feed(louder(sound, tape.loudest))
            self._fed_until = until


@dataclass(frozen=True)
class Care:
    """How a stretch is heard again. Listens that differ in this seldom make the same mistake."""

    denoised: bool = True
    adapted: bool = True  # to its speaker, which takes as long as the listen itself
    pace: float = 1.0  # as if in a higher and faster voice, or a lower one


CAREFUL = Care()


def decode_again(
    decoder: Decoder, tape: AudioBuffer, start: float, end: float, care: Care = CAREFUL
) -> list[Guess]:
    start = tape.nearest(start)
    said = louder(tape.sound(start, end), tape.peak(start, end))
    paced = Sound(denoised(said) if care.denoised else said, round(HEARING_RATE * care.pace))
    sound = paced.at_rate(HEARING_RATE).samples
    if care.adapted:
        decoder.adapt(sound)
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start, care.pace)


def decode_excerpt(decoder: Decoder, tape: AudioBuffer, start: float, end: float) -> list[Guess]:
    """Words out of a sentence. They have no pause to learn the noise from, or to begin in."""
    start = tape.nearest(start)
    said = louder(tape.sound(start, end), tape.peak(start, end))
    sound = np.pad(said, (round(SILENT_OPENING * HEARING_RATE), 0))
    decoder.adapt(sound)
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start - SILENT_OPENING)


def _in_buffer_time(guesses: list[Guess], start: float, pace: float = 1.0) -> list[Guess]:
    def placed(word: Word) -> Word:
        return Word(word.text, start + word.start * pace, start + word.end * pace)

    return [Guess(tuple(map(placed, guess.words)), guess.score) for guess in guesses]
