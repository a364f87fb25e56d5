"""One stretch of the buffer on its way through a decoder, while it is still being said."""

from dataclasses import replace

import numpy as np

from companion.hearing.audio_buffer import AudioBuffer
from companion.phrases.words import Words
from drivers.recogniser import Decoder, Guess, Word
from drivers.sound import FULL_SCALE, Samples

FED_EVERY = 0.18  # seconds; each feeding has a cost of its own, whatever its length
USUAL_PEAK = 72.0  # decibels; the model hears much worse 15 below this, and clipping starts above
MOST_GAIN = 45.0


class Listen:
    """It has its decoder to itself until it is finished."""

    def __init__(self, decoder: Decoder, buffer: AudioBuffer, start: float) -> None:
        self._decoder, self._buffer = decoder, buffer
        self.start = self._fed_until = buffer.nearest(start)
        self._guesses: list[Guess] = []

    @property
    def seconds(self) -> float:
        return self._buffer.now - self.start

    def keep_up(self) -> bool:
        """Decode while people speak, so that little is left when they stop. True if it did."""
        is_due = self._buffer.has_reached(self._fed_until + FED_EVERY)
        if is_due:
            self._feed(self._buffer.now)
        return is_due

    def so_far(self) -> Words:
        return self._decoder.so_far()

    def finish(self, end: float) -> list[Guess]:
        """The guesses at it, likeliest first and in the buffer's time. It may be asked again."""
        if not self._guesses:
            self._feed(end)
            self._guesses = [self._placed(guess) for guess in self._decoder.finish()]
        return self._guesses

    def abandon(self) -> None:
        self.finish(self._fed_until)

    def _feed(self, until: float) -> None:
        if len(sound := self._buffer.sound(self._fed_until, until)):
            self._decoder.feed(louder(sound, self._buffer.loudest))
            self._fed_until = until

    def _placed(self, guess: Guess) -> Guess:
        words = (Word(w.text, self.start + w.start, self.start + w.end) for w in guess.words)
        return replace(guess, words=tuple(words))


def louder(sound: Samples, peak: float) -> Samples:
    """As if the voice that reached this level had been close to the microphone."""
    if (gain := min(USUAL_PEAK - peak, MOST_GAIN)) <= 0:
        return sound
    wave: np.ndarray = sound * 10 ** (gain / 20)
    return wave.clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
