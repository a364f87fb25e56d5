"""Hearing a stretch of the buffer again, with care, and expecting one thing or another."""

from dataclasses import dataclass, replace

from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.decoders import Decoders
from companion.hearing.decoding import decode_again, decode_at_pace, decode_call, decode_excerpt
from companion.phrases.focus import Focus
from drivers.recogniser import Guess

# Paces for a second opinion. Nearer to 1, it makes the same mistakes as the first.
QUICKER, SLOWER = 1.08, 0.85


@dataclass(frozen=True)
class Replay:
    decoders: Decoders
    buffer: AudioBuffer
    focus: Focus

    def as_overheard(self, start: float, end: float) -> list[Guess]:
        return decode_again(self.decoders.use(self.focus), self.buffer, start, end)

    def as_addressed(self, start: float, end: float) -> list[Guess]:
        return decode_again(self.decoders.use(self.focus, held=True), self.buffer, start, end)

    def as_own_words(self, start: float, end: float) -> list[Guess]:
        """Natural wordings, whatever question is open."""
        focus = replace(self.focus, answers=None, recording=False)
        return replace(self, focus=focus).as_addressed(start, end)

    def as_a_command(self, start: float, end: float) -> list[Guess]:
        """One that needs no wake word, and nothing else."""
        return decode_again(self.decoders.for_commands(self.focus), self.buffer, start, end)

    def as_talk_after_a_call(self, start: float, end: float) -> list[Guess]:
        return decode_call(self.decoders.use(self.focus), self.buffer, start, end)

    def as_a_call(self, start: float, end: float) -> list[list[Guess]]:
        """The wake word and a phrase, and then talk: as it was said, and quickened."""
        decoder = self.decoders.for_calls(self.focus)
        return [decode_call(decoder, self.buffer, start, end, pace) for pace in (1.0, QUICKER)]

    def as_faces(self, start: float, end: float) -> tuple[list[Guess], list[Guess]]:
        """One to six and nothing else: as it was said, and slowed."""
        heard = self.decoders.for_faces(), self.buffer, start, end
        return decode_again(*heard), decode_at_pace(*heard, SLOWER)

    def as_dictation(self, start: float, end: float) -> list[Guess]:
        return decode_excerpt(self.decoders.for_dictation(self.focus), self.buffer, start, end)
