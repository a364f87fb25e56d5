"""Long commands, in which the odds are that some word will be misheard.

The recogniser lists only its few best guesses, and the right one is then often not among them.
So words that are nearly such a command are heard again by a decoder that knows nothing else.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from companion.hearing.candidates import Candidate, texts
from companion.hearing.judge import Judge, Read, Verdict
from companion.hearing.pauses import Pauses, Timed
from companion.hearing.replay import Replay
from companion.hearing.voice_activity import voiced_span
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Phrasebook

FEWEST_WORDS = 6  # with fewer, talk comes as near by chance
LEEWAY = 1.5  # for each word from the last of those on
FORCED = 1.0  # off its lead over other commands, when the words sounded more like talk
FAMILIAR = 0.6  # the share of the words that must be ones that commands have
# Seconds.
LONGEST = 8.0
BEFORE, AFTER = 0.39, 0.9  # heard either side, for a soft first or last word


def long_command(replay: Replay, judge: Judge, read: Read, words: Timed) -> Verdict | None:
    """The command that these words nearly are, if it is accepted."""
    focus, near = replay.focus, Pauses(replay.buffer).near(words)
    if not (near and (_resembles_one(focus, near) or _resembles_one(focus, words))):
        return None
    first, last = voiced_span(replay.buffer, near[0].start - BEFORE, near[-1].end) or (0, LONGEST)
    if last - first >= LONGEST:
        return None
    start, end = first - BEFORE, near[-1].end + AFTER
    if not (commands := [guess for guess in replay.as_a_command(start, end) if read(guess.words)]):
        return None
    # Both decoders hear the same sound, so their scores can be compared.
    free = replay.as_overheard(start, end)
    verdict = judge.weigh(read, sorted(commands + free, key=lambda guess: -guess.score))
    if not verdict or any(goes_on(focus, verdict.reading, w) for w in (words, free[0].words)):
        return None
    found = verdict.reading
    length = len(found.words) - (FEWEST_WORDS - 1)
    lead = verdict.lead - (0 if verdict.is_best_guess else FORCED)
    verdict = replace(verdict, margin=verdict.margin + LEEWAY * length, lead=lead)
    return verdict if length > 0 and verdict.accepted else None


def _resembles_one(focus: Focus, words: Timed) -> bool:
    if focus.answers:
        return False
    familiar = sum(word.text in _words_in(focus.phrasebook) for word in words)
    return len(words) >= FEWEST_WORDS and familiar >= FAMILIAR * len(words)


def goes_on(focus: Focus, found: Candidate, words: Timed) -> bool:
    """Whether it is only the beginning of the command that these words were."""
    following = [then for word, then in pairwise(texts(words)) if word == found.words[-1]]
    said = (*found.wake_word, *found.words)
    return not found.is_answer and any(focus.could_go_on((*said, w)) for w in following)


@lru_cache(maxsize=4)
def _words_in(book: Phrasebook) -> frozenset[str]:
    """Of what is hands-free."""
    patterns = [pattern for pattern in book.patterns if pattern.hands_free]
    lists = {slot.choices for pattern in patterns for slot in pattern.slots}
    return frozenset(
        [word for name in lists for choice in book.lists[name].values for word in choice]
        + [part for pattern in patterns for part in pattern.parts if isinstance(part, str)]
    )
