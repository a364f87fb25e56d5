"""A second listen, at a sentence that would be a command if some of its words were a name.

The first has all of English to choose from, and some word of that is often more like a name than
its soundalikes are. This one has only the rest of the sentence, and each of the table's names.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby
from operator import ne

from companion.command import UNSAID, Value, parts_of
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
from drivers.recogniser import GUESS_BEAM, Guess, Recogniser

LONGEST = 5.0  # seconds of speech, as the reply waits for all of it to be decoded again
MARGIN = 0.36  # seconds around the words that were first heard, which may lack a soft end
LIKELY = 4  # guesses of the first listen
MOST_MISHEARD = 3  # words that one name may have been taken for
OVER_NOISE = 3  # times that each sentence is expected, beside a sound that is no word
# In natural logarithms. Laxer suggests more names, and more of the wrong ones.
CLEAR_LEAD = 6.0  # of one name over all others
WORSE_BY = 25.0  # the most by which it may fit the sound less well than the first listen's words

Gap = tuple[Words, Words]  # the words before it, and after


@dataclass(frozen=True)
class _Trial:
    """The sentence, with one way of saying one name."""

    words: Words
    name: Words  # nothing, if it is the rest that is being tried
    whose: Value  # trials are rivals if this differs

    def is_half_in(self, heard: Words, usual: Set[str]) -> bool:
        """Whether those words differ by only one, and have a telling word of the name."""
        is_close = len(heard) == len(self.words) and sum(map(ne, heard, self.words)) == 1
        return is_close and any(word in heard and word not in usual for word in self.name)


def may_lack_a_name(focus: Focus, meant: object) -> bool:
    """An exact phrase lacks nothing, but the tagger may take a misheard name for colour."""
    if not isinstance(meant, Heard):
        return isinstance(meant, NotUnderstood)
    if meant.free_words or meant.chance is None:
        return False
    given = {part for value in meant.command.slots.values() for part in parts_of(value)}
    has_one = any(not given.isdisjoint(names.values()) for names in _lists(focus))
    is_nobodys = not has_one and _changes_somebody(focus, meant.command.name)
    return UNSAID in given or bool(meant.unexplained) or is_nobodys


def _changes_somebody(focus: Focus, command: str) -> bool:
    book = focus.phrasebook
    lists = (slot.choices for slots in book.slots_of(command).values() for slot in slots)
    return book.changes_the_game(command) and any(key in focus.named for key in lists)


class KnownNames:
    def __init__(self, recogniser: Recogniser, buffer: AudioBuffer) -> None:
        self._recogniser, self._buffer = recogniser, buffer

    def listen_again(self, focus: Focus, call: Call, said: Sequence[Timed]) -> Heard | None:
        """Some name must win even if none was said, so it asks, unless both listens agree."""
        start, end = said[0][0].start, said[0][-1].end
        guesses = list(dict.fromkeys(texts(words) for words in said if words))[:LIKELY]
        if end - start > LONGEST or not (trials := _trials(focus, guesses)):
            return None
        opening, start = (focus.wake_word, call.start) if call.was_spoken else ((), start)
        score, best = self._clearest({opening + t.words: t for t in trials}, start, end)
        if not best:
            return None
        as_first_heard = self._listen([opening + guesses[0]], start, end)[0].score
        if score < as_first_heard - (WORSE_BY if best.name else 0):
            return None
        if not isinstance(meant := understood(focus, [(best.words, 1.0)]), Heard):
            return None
        if not best.name:  # an exact phrase, which is read back in its own words
            meant = replace(meant, chance=None)
        heard, theirs = replace(meant, spoken=True), (t for t in trials if t.whose == best.whose)
        do_agree = any(trial.is_half_in(guesses[0], _usual_words(focus)) for trial in theirs)
        return heard if do_agree else heard.doubted()

    def _clearest(
        self, trials: Mapping[Words, _Trial], start: float, end: float
    ) -> tuple[float, _Trial | None]:
        guesses = self._listen(list(trials), start, end)
        found = [(g.score, trials[said]) for g in guesses if (said := _known(g.words)) in trials]
        if not found:
            return 0.0, None
        score, best = found[0]
        rivals = (other for other, trial in found if trial.whose != best.whose)
        lead = score - max(rivals, default=guesses[0].score - GUESS_BEAM)
        return score, best if lead >= CLEAR_LEAD else None

    def _listen(self, sentences: list[Words], start: float, end: float) -> list[Guess]:
        decoder = self._recogniser.decoder(written(sentences * OVER_NOISE, self._recogniser))
        return Listen(decoder, self._buffer, start - MARGIN).finish(end + MARGIN)


def _lists(focus: Focus) -> list[Mapping[Words, Value]]:
    """A secret name is never suggested."""
    book = focus.phrasebook
    return [book.lists[key].values for key in focus.named if key not in book.secret_lists]


def _trials(focus: Focus, guesses: Sequence[Words]) -> list[_Trial]:
    return list(_with_each_phrase(focus, guesses[0])) or _with_each_name(focus, guesses)


def _with_each_phrase(focus: Focus, heard: Words) -> Iterator[_Trial]:
    """If only a name was heard, the soft words around it may have been lost."""
    book = focus.phrasebook
    keys = {key for key in focus.named if heard in book.lists[key].values} - book.secret_lists
    for pattern in book.patterns if keys else ():
        if len(pattern.slots) == 1 and pattern.slots[0].choices in keys:
            parts = ((part,) if isinstance(part, str) else heard for part in pattern.parts)
            yield _Trial(sum(parts, ()), (), pattern.phrase.command)


def _with_each_name(focus: Focus, guesses: Sequence[Words]) -> list[_Trial]:
    heard_well = {name[0] for names in _lists(focus) for name in names if not name[1:]}
    gaps = list(dict.fromkeys(gap for words in guesses for gap in _gaps(words, heard_well)))
    # The tagger is too slow to try them all.
    odd = set(_odd_words(guesses[0], _usual_words(focus)))
    few = [gap for gap in _gaps(guesses[0], heard_well) if gap in odd or not all(gap)]
    trials = []
    for names in _lists(focus):
        one = next(iter(names))
        fitting = [(a, b) for a, b in gaps if focus.phrasebook.match((*a, *one, *b))]
        if not fitting and (chances := {(a, b): _chance(focus, (*a, *one, *b)) for a, b in few}):
            fitting = [
                gap for gap, chance in chances.items() if 0 < chance == max(chances.values())
            ]
        trials += [_Trial((*a, *n, *b), n, whose) for a, b in fitting for n, whose in names.items()]
    return trials


def _gaps(words: Words, names: set[str]) -> Iterator[Gap]:
    """At most half of the words, or any remark could be made into a command."""
    for length in range(1, min(MOST_MISHEARD, len(words) // 2) + 1):
        for start in range(len(words) - length + 1):
            if names.isdisjoint(words[start : start + length]):
                yield words[:start], words[start + length :]


def _odd_words(words: Words, usual: Set[str]) -> Iterator[Gap]:
    """Each run of words that no phrase has."""
    for is_usual, run in groupby(range(len(words)), key=lambda at: words[at] in usual):
        if not is_usual:
            places = list(run)
            yield words[: places[0]], words[places[-1] + 1 :]


def _usual_words(focus: Focus) -> Set[str]:
    return reserved_words(source) if (source := focus.phrasebook.source) else frozenset()


def _chance(focus: Focus, words: Words) -> float:
    """Nothing, unless it is surely a command that has a use for the name."""
    meant = understood(focus, [(words, 1.0)])
    if not isinstance(meant, Heard) or meant.free_words or may_lack_a_name(focus, meant):
        return 0.0
    return (meant.chance or 1.0) * meant.sure


def _known(words: Timed) -> Words:
    return tuple(word for word in texts(words) if word != "[unk]")
