"""Cuts the sound of a name, a fact or a note out of the sentence that it was said in."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import Match, SequenceMatcher

from companion.events import FreeWords
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.pauses import Timed, texts
from companion.phrases.words import words_of
from drivers.sound import LeadIn, Sound

SOFT_END = 0.21  # seconds kept either side, or half the gap to the next word if that is less
# Seconds. The transcriber makes little of a shorter clip, unless it hears what led up to it.
SHORT, LONGEST_LEAD_IN = 2.0, 3.0


def with_its_sound(run: FreeWords, guesses: Sequence[Timed], buffer: AudioBuffer) -> FreeWords:
    start, end = span_of(run.text, guesses)
    run = replace(run, sound=Sound(buffer.sound(start, end)).trimmed())
    before = [
        w for w in guesses[0] if start - LONGEST_LEAD_IN < w.start and w.start + w.end < 2 * start
    ]
    if end - start > SHORT or not before:
        return run
    sound = Sound(buffer.sound(before[0].start - SOFT_END, start))
    return replace(run, lead_in=LeadIn(sound, " ".join(texts(before))))


def span_of(text: str, guesses: Sequence[Timed]) -> tuple[float, float]:
    """By the first guess that has most of its words, as the text may lack an "um"."""
    free = words_of(text)

    def shared(words: Timed) -> list[Match]:
        return SequenceMatcher(None, texts(words), free, autojunk=False).get_matching_blocks()[:-1]

    words = max(guesses, key=lambda words: sum(block.size for block in shared(words)))
    blocks = shared(words) or [Match(0, 0, len(words))]
    first = max(blocks[0].a - blocks[0].b, 0)
    last = min(max(blocks[-1].a - blocks[-1].b + len(free), first + 1), len(words))
    start, end = words[first].start, words[last - 1].end
    before = [(word.end + start) / 2 for word in words[:first]]
    after = [(end + word.start) / 2 for word in words[last:]]
    return max([start - SOFT_END, *before]), min([end + SOFT_END, *after])
