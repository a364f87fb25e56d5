"""Was that meant for the companion? Weighs the recogniser's guesses at one utterance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from companion.events import Heard, NotUnderstood, Woken
from companion.hearing.tape import Tape
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from drivers.recogniser import Guess, Word

PAUSE_BEFORE = 0.24
PAUSE_AFTER = 0.3
FAINT = 9.0
LEEWAY = {1: -3.0, 2: -1.0, 3: 1.0, 4: 3.0, 5: 5.0}
CLEAR_LEAD = 1.0


@dataclass(frozen=True)
class Verdict:
    hearing: Heard | Woken | NotUnderstood
    words: Words
    end: float
    level: float


class Judge:
    def __init__(self, sensitivity: int) -> None:
        self._leeway = LEEWAY[sensitivity]

    def verdict(
        self, guesses: Sequence[Guess], focus: Focus, tape: Tape, held: bool = False
    ) -> Verdict | None:
        readings = [(guess.score, self._read(guess.words, focus, tape, held)) for guess in guesses]
        talk = max((score for score, found in readings if not found), default=-1e9)
        found = [(score, reading) for score, reading in readings if reading]
        if not found or found[0][0] < talk - self._leeway:
            return None
        score, (match, words, level) = found[0]
        text = tuple(word.text for word in words)
        if match is None:
            return Verdict(Woken(), text, words[-1].end, level)
        rival = max((s for s, (m, *_) in found if m and m.command != match.command), default=-1e9)
        sure = match.pattern.phrase.harmless or score - rival >= CLEAR_LEAD
        command = focus.after_wake_word(text)
        heard = Heard(
            " ".join(command or text), match.command, sure, held or bool(command) or focus.woken
        )
        return Verdict(heard, text, words[-1].end, level)

    def _read(
        self, words: Sequence[Word], focus: Focus, tape: Tape, held: bool
    ) -> tuple[Match | None, Sequence[Word], float] | None:
        peaks = [tape.peak(word.start, word.end) for word in words]
        for first, last in _spans(len(words)):
            text = tuple(word.text for word in words[first:last])
            match = focus.addressed(text) if held else focus.overheard(text)
            if not match and (held or text != focus.wake_word):
                continue
            level = median(peaks[first:last])
            start, end = words[first].start - PAUSE_BEFORE, words[last - 1].end + PAUSE_AFTER
            others = [*range(first), *range(last, len(words))]
            near = [n for n in others if held or (words[n].end > start and words[n].start < end)]
            if all(peaks[n] < level - FAINT for n in near):
                return match, words[first:last], level
        return None


def _spans(count: int) -> Iterator[tuple[int, int]]:
    for length in range(min(count, 20), 0, -1):
        for first in range(count - length + 1):
            yield first, first + length
