"""A second listen, at a sentence that would be a command if some of its words were a name.

The first has all of English to choose from, and some word of that is often more like a name than
its soundalikes are. This one has only the rest of the sentence, and each of the table's names.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby
from operator import ne

from companion.command import UNSAID, Value, is_open
from companion.events import Heard, NotUnderstood
from companion.hearing.audio_buffer import AudioBuffer
from companion.hearing.calls import Call
from companion.hearing.grammar import written
from companion.hearing.listening import Listen
from companion.hearing.pauses import Timed, texts
from companion.phrases.focus import Focus
from companion.phrases.vocabulary import reserved_words
from companion.phrases.words import Words
from companion.understanding.verdicts import understood
from drivers.recogniser import GUESS_BEAM, Recogniser

LONGEST = 5.0  # seconds of speech, as the reply waits for all of it to be decoded again
MARGIN = 0.36  # seconds around the words that were first heard, which may lack a soft end
LIKELY = 4  # guesses of the first listen
MOST_MISHEARD = 3  # words that one name may have been taken for
CLEAR_LEAD = 3.0  # of one name over all others; less suggests more, and more of the wrong ones

Gap = tuple[Words, Words]  # the words before it, and after


@dataclass(frozen=True)
class _Trial:
    """The sentence, with one way of saying one name."""

    words: Words
    name: Words
    whose: Value

    def is_half_in(self, heard: Words, usual: Set[str]) -> bool:
        """Whether those words differ by only one, and have a telling word of the name."""
        is_close = len(heard) == len(self.words) and sum(map(ne, heard, self.words)) == 1
        return is_close and any(word in heard and word not in usual for word in self.name)


def may_lack_a_name(meant: object) -> bool:
    if not isinstance(meant, Heard):
        return isinstance(meant, NotUnderstood)
    if meant.free_words:
        return False
    is_doubted = not meant.sure and bool(meant.unexplained or is_open(meant.command))
    return is_doubted or is_open(meant.command, (UNSAID,))


class KnownNames:
    def __init__(self, recogniser: Recogniser, buffer: AudioBuffer) -> None:
        self._recogniser, self._buffer = recogniser, buffer

    def listen_again(self, focus: Focus, call: Call, said: Sequence[Timed]) -> Heard | None:
        """Some name must win even if none was said, so it asks, unless both listens agree."""
        start, end = said[0][0].start, said[0][-1].end
        guesses = list(dict.fromkeys(texts(words) for words in said if words))[:LIKELY]
        if end - start > LONGEST or not (trials := _with_each_name(focus, guesses)):
            return None
        opening, start = (focus.wake_word, call.start) if call.was_spoken else ((), start)
        if not (best := self._clearest({opening + t.words: t for t in trials}, start, end)):
            return None
        if not isinstance(meant := understood(focus, [(best.words, 1.0)]), Heard):
            return None
        heard, theirs = replace(meant, spoken=True), (t for t in trials if t.whose == best.whose)
        do_agree = any(trial.is_half_in(guesses[0], _usual_words(focus)) for trial in theirs)
        return heard if do_agree else heard.doubted()

    def _clearest(self, trials: Mapping[Words, _Trial], start: float, end: float) -> _Trial | None:
        decoder = self._recogniser.decoder(written(iter(trials), self._recogniser))
        guesses = Listen(decoder, self._buffer, start - MARGIN).finish(end + MARGIN)
        found = [(g.score, trials[said]) for g in guesses if (said := _known(g.words)) in trials]
        if not found:
            return None
        score, best = found[0]
        rivals = (other for other, trial in found if trial.whose != best.whose)
        lead = score - max(rivals, default=guesses[0].score - GUESS_BEAM)
        return best if lead >= CLEAR_LEAD else None


def _with_each_name(focus: Focus, guesses: Sequence[Words]) -> list[_Trial]:
    """A secret name is never suggested."""
    book = focus.phrasebook
    lists = [book.lists[key].values for key in focus.named if key not in book.secret_lists]
    heard_well = {name[0] for names in lists for name in names if not name[1:]}
    gaps = list(dict.fromkeys(gap for words in guesses for gap in _gaps(words, heard_well)))
    odd = [gap for gap in _odd_words(guesses[0], _usual_words(focus)) if gap in gaps]
    trials = []
    for names in lists:
        one = next(reversed(names))
        fitting = [(a, b) for a, b in gaps if book.match((*a, *one, *b))]
        fitting = fitting or [(a, b) for a, b in odd if _is_a_command(focus, (*a, *one, *b))]
        trials += [_Trial((*a, *n, *b), n, whose) for a, b in fitting for n, whose in names.items()]
    return trials


def _gaps(words: Words, names: set[str]) -> Iterator[Gap]:
    """At most half of the words, or any remark could be made into a command."""
    for length in range(1, min(MOST_MISHEARD, len(words) // 2) + 1):
        for start in range(len(words) - length + 1):
            if names.isdisjoint(words[start : start + length]):
                yield words[:start], words[start + length :]


def _odd_words(words: Words, usual: Set[str]) -> Iterator[Gap]:
    """The tagger is too slow to try every gap, so it has only runs of words that no phrase has."""
    for is_usual, run in groupby(range(len(words)), key=lambda at: words[at] in usual):
        if not is_usual:
            places = list(run)
            yield words[: places[0]], words[places[-1] + 1 :]


def _usual_words(focus: Focus) -> Set[str]:
    return reserved_words(source) if (source := focus.phrasebook.source) else frozenset()


def _is_a_command(focus: Focus, words: Words) -> bool:
    meant = understood(focus, [(words, 1.0)])
    return isinstance(meant, Heard) and meant.sure and not meant.free_words


def _known(words: Timed) -> Words:
    return tuple(word for word in texts(words) if word != "[unk]")
