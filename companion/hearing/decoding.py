"""One stretch of the buffer on its way through a decoder."""

from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.denoising import denoised, louder
from companion.phrases.words import Words
from drivers.recogniser import Decoder, Guess, Word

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


def _in_buffer_time(guesses: list[Guess], start: float) -> list[Guess]:
    return [
        Guess(tuple(Word(w.text, start + w.start, start + w.end) for w in guess.words), guess.score)
        for guess in guesses
    ]
