"""Hearing a sentence that was addressed to the companion, and is no exact phrase."""

import math
from collections.abc import Sequence

from companion.events import FreeWords, Heard, NotUnderstood
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.candidates import texts
from companion.hearing.pauses import Pauses, Timed
from companion.hearing.replay import Replay
from companion.phrases.focus import Focus
from companion.phrases.words import Words
from companion.understanding.verdicts import understood
from companion.understanding.wordings import glossary_of
from drivers.recogniser import Guess
from drivers.sound import Sound

# The share of a guess's lead that is believed. Vosk is surer of its best than it has reason to be.
TRUST = 0.6
FAINTEST_GUESS = 0.02  # a share of the best one's chance; each guess takes time to understand
MOST_GUESSES = 10
SOFT_END = 0.21  # seconds kept after the last of some free words


def meaning_of(replay: Replay, *listens: Sequence[Guess]) -> Heard | NotUnderstood:
    """Each guess at the words has its say, by how likely it is."""
    focus, buffer = replay.focus, replay.buffer
    chances: dict[Words, float] = {}
    for guesses in listens:
        odds = [math.exp(TRUST * (guess.score - guesses[0].score)) for guess in guesses]
        for guess, share in zip(guesses, odds, strict=True):
            words = _without_wake_word(focus, _near_words(guess.words, buffer))
            chances[words] = chances.get(words, 0.0) + share / sum(odds)
    ranked = sorted(chances.items(), key=lambda guess: -guess[1])[:MOST_GUESSES]
    kept = [guess for guess in ranked if guess[1] >= FAINTEST_GUESS * ranked[0][1]]
    total = sum(chance for _, chance in kept)
    meaning = understood(focus, [(words, chance / total) for words, chance in kept])

    def as_said(run: FreeWords) -> FreeWords:
        start, end = _span_of(tuple(run.text.split()), listens)
        sound = Sound(buffer.sound(start, end + SOFT_END)).trimmed()
        return FreeWords(transcript(replay, start, end + SOFT_END), sound)

    if isinstance(meaning, NotUnderstood):
        return meaning
    return meaning.with_each_run(as_said)


def transcript(replay: Replay, start: float, end: float) -> str:
    """Rough, but good enough to know a name by."""
    words = _near_words(replay.as_dictation(start, end)[0].words, replay.buffer)
    return " ".join(word for word in words if word != "[unk]")


def _span_of(free: Words, listens: Sequence[Sequence[Guess]]) -> tuple[float, float]:
    """When the free words were said, by the first guess that has them."""
    hesitations = glossary_of(None).hesitations
    for guess in (guess for guesses in listens for guess in guesses):
        words = [word for word in guess.words if word.text not in hesitations]
        for at in reversed(range(len(words) - len(free) + 1)):
            if texts(words[at : at + len(free)]) == free:
                start = (words[at - 1].end + words[at].start) / 2 if at else words[0].start
                return start, words[at + len(free) - 1].end
    whole = listens[0][0].words
    return whole[max(0, len(whole) - len(free))].start, whole[-1].end


def _near_words(words: Timed, buffer: AudioBuffer) -> Words:
    """Without the room's murmur before and after them."""
    quiet = Pauses(buffer)
    near = [at for at, word in enumerate(words) if not quiet.is_faint(word, words)]
    return tuple(word.text for word in words[near[0] : near[-1] + 1]) if near else ()


def _without_wake_word(focus: Focus, words: Words) -> Words:
    called = (focus.after_wake_word(words[at:]) for at in range(min(3, len(words))))
    return next((rest for rest in called if rest is not None), words)
