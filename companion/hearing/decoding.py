"""One stretch of the buffer on its way through a decoder."""

import numpy as np

from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.denoising import denoised, louder
from companion.phrases.words import Words
from drivers.recogniser import Decoder, Guess, Word
from drivers.sound import HEARING_RATE, Samples, Sound

SILENT_OPENING = 0.36  # seconds
CALLER = 1.2  # seconds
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


def decode_again(decoder: Decoder, tape: AudioBuffer, start: float, end: float) -> list[Guess]:
    """A more careful listen: just this stretch, with less noise, and tuned to its speaker."""
    start = tape.nearest(start)
    sound = denoised(louder(tape.sound(start, end), tape.peak(start, end)))
    decoder.adapt(sound)
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start)


def decode_call(
    decoder: Decoder, tape: AudioBuffer, start: float, end: float, pace: float = 1.0
) -> list[Guess]:
    """Tuned to the opening alone, as somebody else may be speaking by the end."""
    start = tape.nearest(start)
    sound = _at_pace(denoised(louder(tape.sound(start, end), tape.peak(start, end))), pace)
    decoder.adapt(sound[: round(CALLER * HEARING_RATE)])
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start, pace)


def decode_excerpt(decoder: Decoder, tape: AudioBuffer, start: float, end: float) -> list[Guess]:
    """Words out of a sentence. They have no pause to learn the noise from, or to begin in."""
    start = tape.nearest(start)
    said = louder(tape.sound(start, end), tape.peak(start, end))
    sound = np.pad(said, (round(SILENT_OPENING * HEARING_RATE), 0))
    decoder.adapt(sound)
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start - SILENT_OPENING)


def decode_at_pace(
    decoder: Decoder, tape: AudioBuffer, start: float, end: float, pace: float
) -> list[Guess]:
    """A second opinion: the same words, as if in a higher and faster voice, or a lower one."""
    start = tape.nearest(start)
    sound = _at_pace(louder(tape.sound(start, end), tape.peak(start, end)), pace)
    decoder.adapt(sound)
    decoder.feed(sound)
    return _in_buffer_time(decoder.finish(), start, pace)


def _at_pace(said: Samples, pace: float) -> Samples:
    return Sound(said, round(HEARING_RATE * pace)).at_rate(HEARING_RATE).samples


def _in_buffer_time(guesses: list[Guess], start: float, pace: float = 1.0) -> list[Guess]:
    def placed(word: Word) -> Word:
        return Word(word.text, start + word.start * pace, start + word.end * pace)

    return [Guess(tuple(map(placed, guess.words)), guess.score) for guess in guesses]
