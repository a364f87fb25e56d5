"""The faces of a throw. Short numbers sound like one another, and like many a short remark.

A decoder that knows only one to six tells them apart best. It finds them in anything, so they
must also beat the guesses of one that knows English, and the wordier ways of reading dice out.
"""

import math
from dataclasses import replace
from functools import partial

from companion.hearing.candidates import Candidate, texts
from companion.hearing.judge import Judge, Read, Verdict
from companion.hearing.pauses import PAUSE_AFTER, Timed
from companion.hearing.replay import SLOWED, Replay
from companion.hearing.voice_activity import voiced_span
from companion.phrases.focus import Focus
from companion.prose import spell
from companion.understanding.throws import faces_in, is_a_throw, is_bare
from drivers.recogniser import Guess

# Seconds.
BEFORE, AFTER = 0.39, 0.9  # heard either side, for a soft first or last face
OPENING, EACH_DIE = 2.5, 1.5  # what takes longer than this is talk

# How far a throw may trail the likeliest talk. More takes "high five" for one.
LEEWAY = 0.5
EACH_WORD = 2.0  # from its third to its fifth, as few remarks sound like so many
FORCED = 1.0  # off its lead, when only the count of the dice made it likeliest


def throw_in(
    replay: Replay, judge: Judge, words: Timed, since: float, *, addressed: bool
) -> Verdict | None:
    """The throw that all of these words really were, or its first faces. None is before `since`."""
    if not (stretch := _stretch(replay, words, since)):
        return None
    read = partial(_read, replay.focus, addressed)
    free, bare = replay.as_an_answer(*stretch), replay.as_faces(*stretch)
    # Both decoders hear the same sound, so their scores can be compared.
    guesses = sorted(free + bare, key=lambda guess: -guess.score)
    talk = max((guess.score for guess in free if not read(guess.words)), default=-math.inf)
    margins = _margins(read, guesses, talk - judge.leeway)
    listens = [guesses]
    verdict = judge.weigh(read, *listens) if margins else None
    if verdict and is_bare(verdict.reading.words):
        listens = [bare, replay.as_faces(*stretch, SLOWED)]  # whose mistakes differ
        verdict = judge.weigh(read, *listens)
    if not (verdict and (faces := faces_in(verdict.reading.words)) in margins):
        return None
    was_heard = any(faces_in(texts(listen[0].words)) == faces for listen in (free, *listens))
    return replace(
        verdict,
        reading=replace(verdict.reading, maybe_more=_is_cut_short(replay, verdict.reading)),
        margin=margins[faces],
        lead=verdict.lead - (0 if was_heard else FORCED),
    )


def _stretch(replay: Replay, words: Timed, since: float) -> tuple[float, float] | None:
    """What to hear again, if it could be a throw."""
    if not (words and (wanted := replay.focus.dice_wanted)):
        return None
    start, end = words[0].start, words[-1].end
    start, _ = voiced_span(replay.buffer, max(since, start - 2 * BEFORE), end) or (start, end)
    is_talk = end - start > OPENING + EACH_DIE * wanted
    return None if is_talk else (max(since, start - BEFORE), end + AFTER)


def _read(focus: Focus, addressed: bool, words: Timed) -> Candidate | None:
    said = (addressed and focus.after_wake_word(texts(words))) or texts(words)
    faces = faces_in(said)
    is_whole = len(faces) == focus.dice_wanted
    if not (is_a_throw(said) and (is_whole or is_bare(said) or 1 < len(faces) < focus.dice_wanted)):
        return None  # "that's two" is more often a remark than half a throw
    match = focus.addressed(tuple(map(spell, faces)))
    start, end = words[0].start, words[-1].end
    return Candidate(said, start, end, match, addressed, fills_the_throw=is_whole)


def _is_cut_short(replay: Replay, found: Candidate) -> bool:
    """Whether it lacks faces, and the voice went on."""
    rest = voiced_span(replay.buffer, found.end + PAUSE_AFTER, replay.buffer.now)
    return bool(rest) and not found.fills_the_throw


def _margins(read: Read, guesses: list[Guess], talk: float) -> dict[tuple[int, ...], float]:
    """The faces that beat this score, and by how much."""
    margins: dict[tuple[int, ...], float] = {}
    for guess in guesses:
        margin = guess.score - talk + LEEWAY + EACH_WORD * len(guess.words[2:5])
        if margin >= 0 and (found := read(guess.words)):
            margins.setdefault(faces_in(found.words), margin)
    return margins
