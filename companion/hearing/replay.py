"""Hearing a stretch of the buffer again, with care, and expecting one thing or another."""

from dataclasses import dataclass, replace

from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.decoders import Decoders
from companion.hearing.decoding import CAREFUL, Care, decode_again, decode_excerpt
from companion.phrases.focus import Focus
from drivers.recogniser import Guess

# Running talk has no pause to learn the noise from, and no one speaker to adapt to.
AS_IT_WAS = Care(denoised=False, adapted=False)
# For a second opinion. At a pace nearer to 1, it makes the same mistakes as the first.
SLOWED = Care(denoised=False, pace=0.85)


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

    def as_running_talk(self, start: float, end: float) -> list[Guess]:
        return decode_again(self.decoders.use(self.focus), self.buffer, start, end, AS_IT_WAS)

    def as_a_call(self, start: float, end: float) -> list[Guess]:
        """The wake word and a phrase, and then talk."""
        decoder = self.decoders.for_calls(self.focus)
        return decode_again(decoder, self.buffer, start, end, AS_IT_WAS)

    def as_faces(self, start: float, end: float, care: Care = CAREFUL) -> list[Guess]:
        """One to six, and nothing else."""
        return decode_again(self.decoders.for_faces(self.focus), self.buffer, start, end, care)

    def as_an_answer(self, start: float, end: float) -> list[Guess]:
        """Or as talk, just as if the question were fresh."""
        focus = replace(self.focus, bare_answers=True, woken=False)
        return replace(self, focus=focus).as_overheard(start, end)

    def as_dictation(self, start: float, end: float) -> list[Guess]:
        return decode_excerpt(self.decoders.for_dictation(self.focus), self.buffer, start, end)
