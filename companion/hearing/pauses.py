"""Whether it was quiet around some words."""

import math
from collections.abc import Sequence

from companion.hearing.audio_buffer import FRAME, AudioBuffer
from companion.phrases.words import Words
from drivers.recogniser import Word

# Seconds of quiet around a command. Longer ignores more talk, and misses a hurried table.
PAUSE_BEFORE = 0.21
PAUSE_AFTER = 0.27
LONG_PAUSE = 0.6  # after words that could go on: "roll challenge ... four against three"
ONSET = 0.06  # seconds by which a word's sound may come before its start
ECHO = 0.09  # and outlast its end

# Other sound counts as quiet if it is FAINT decibels below the command, or no more than MURMUR
# above the background and still at least BELOW the command. Stricter misses a noisy table.
FAINT = 11.0
FAINTER = 17.0  # once its echo has gone, as a sentence often trails off in soft words
MURMUR = 9.5
BELOW = 4.5

Timed = Sequence[Word]


def texts(words: Timed) -> Words:
    return tuple(word.text for word in words)


def said_after(moment: float, words: Timed) -> Timed:
    """The words that were mostly after it."""
    return [word for word in words if word.start + word.end > 2 * moment]


class Pauses:
    def __init__(self, buffer: AudioBuffer) -> None:
        self._buffer = buffer

    def before(self, span: Timed, seconds: float = PAUSE_BEFORE, faint: float = FAINT) -> bool:
        return self._quiet(span[0].start - seconds, span[0].start - ONSET, span, faint)

    def opens(self, span: Timed, after: Timed) -> bool:
        """Whether it begins an utterance. A soft "the" before it, or a hiss, may pass for quiet."""
        touching = (word for word in after[-1:] if word.end > span[0].start - PAUSE_BEFORE / 2)
        return self.before(span) and all(
            self._quiet(w.start, w.end, span, FAINTER) for w in touching
        )

    def after(self, span: Timed, seconds: float = PAUSE_AFTER) -> bool:
        """So far: the rest of those seconds may be yet to come."""
        end = span[-1].end
        soon = self._quiet(end + ECHO, end + 2 * ECHO, span, FAINT)
        return soon and self._quiet(end + 2 * ECHO, end + seconds, span, FAINTER)

    def near(self, words: Timed) -> Timed:
        """Without the room's murmur before and after them."""
        loud = [at for at, word in enumerate(words) if not self._is_under(word, words, FAINTER)]
        if not loud:
            return ()
        last = loud[-1]
        for word in words[last + 1 :]:  # a sentence may trail off, if the room does not drown it
            if word.start - words[last].end > PAUSE_AFTER or self._is_under(word, words, math.inf):
                break
            last += 1
        return words[loud[0] : last + 1]

    def _is_under(self, word: Word, beside: Timed, faint: float) -> bool:
        """By its middle, which has none of its neighbours' sound."""
        start = min(word.start + ECHO, word.end - 2 * FRAME)
        return self._quiet(start, word.end - FRAME, beside, faint)

    def _quiet(self, start: float, end: float, beside: Timed, faint: float) -> bool:
        level = self._buffer.peak(beside[0].start, beside[-1].end)
        murmur = min(self._buffer.background + MURMUR, level - BELOW)
        return self._buffer.peak(start, end) < max(level - faint, murmur)
