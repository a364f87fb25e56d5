"""Whether it was quiet around some words."""

import math
from collections.abc import Sequence

from companion.hearing.audio_buffer import FRAME, AudioBuffer
from drivers.recogniser import Word

# Seconds of quiet around a command. Longer ignores more talk, and misses a hurried table.
PAUSE_BEFORE = 0.21
PAUSE_AFTER = 0.27
LONG_PAUSE = 0.6  # after one that could go on: "roll challenge ... four against three"
BETWEEN_FACES = 1.2  # after fewer than were thrown, as people look from die to die
SECOND_THOUGHTS = 0.51  # after a name or number given with the wake word: "three ... no, two"
ONSET = 0.06  # seconds by which a word's sound may come before its start
ECHO = 0.09  # and outlast its end
SYLLABLE = 0.2
TOUCHING = 0.015  # words no further apart than this were said in one breath
COMMA = 0.05  # after the wake word; a story runs straight on from "his companion"

# Other sound counts as quiet if it is FAINT decibels below the command, or no more than MURMUR
# above the background and still at least BELOW the command. Stricter misses a noisy table.
FAINT = 11.0
FAINTER = 6.0  # more, once its echo has gone, as a sentence often trails off in soft words
MURMUR = 9.5
BELOW = 4.5

Timed = Sequence[Word]


def gap_at(words: Timed, moment: float) -> float:
    """Seconds between the words that are mostly before and mostly after this moment."""
    before = (word.end for word in words if word.start + word.end < 2 * moment)
    after = (word.start for word in words if word.start + word.end >= 2 * moment)
    return min(after, default=math.inf) - max(before, default=-math.inf)


class Pauses:
    def __init__(self, sound: AudioBuffer) -> None:
        self._sound = sound

    def before(self, span: Timed, faint: float = FAINT) -> bool:
        return self._quiet(span[0].start - PAUSE_BEFORE, span[0].start - ONSET, span, faint)

    def lull_before(self, span: Timed) -> bool:
        return self._quiet(span[0].start - LONG_PAUSE, span[0].start - ONSET, span, FAINT)

    def after(self, span: Timed, until: float, faint: float = FAINT) -> bool:
        ended, died_away = span[-1].end + ECHO, span[-1].end + 2 * ECHO
        soon = self._quiet(ended, died_away, span, faint)
        return soon and self._quiet(died_away, until, span, faint + FAINTER)

    def has_a_voice(self, start: float, end: float, beside: Timed) -> bool:
        """For a syllable or more, and about as loud as these words."""
        level = self._sound.peak(beside[0].start, beside[-1].end)
        least = max(level - FAINT, self._sound.background + MURMUR)
        frames = sum(each > least for each in self._sound.levels(start + ONSET, end))
        return frames * FRAME > SYLLABLE

    def near(self, words: Timed) -> Timed:
        return [word for word in words if not self.is_murmur(word, words)]

    def is_murmur(self, word: Word, beside: Timed) -> bool:
        return self._quiet(word.start + ECHO, word.end - ONSET, beside, FAINT)

    def is_faint(self, word: Word, beside: Timed) -> bool:
        """Like `is_murmur`, but by the whole word, as the shortest have no middle."""
        return self._quiet(word.start, word.end, beside, FAINT + FAINTER)

    def _quiet(self, start: float, end: float, beside: Timed, faint: float) -> bool:
        level = self._sound.peak(beside[0].start, beside[-1].end)
        murmur = min(self._sound.background + MURMUR, level - BELOW)
        return self._sound.peak(start, end) < max(level - faint, murmur)
