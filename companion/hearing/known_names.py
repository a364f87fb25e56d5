"""A second listen, at a sentence that would be a command if some of its words were a name.

The first has all of English to choose from, and some word of that is often more like a name than
its soundalikes are. This one has only the rest of the sentence, and each of the table's names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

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
        """Some name must win even if none was said, so this is only fit to be asked about."""
        start, end = said[0][0].start, said[0][-1].end
        guesses = list(dict.fromkeys(texts(words) for words in said if words))[:LIKELY]
        if end - start > LONGEST or not (sentences := _with_each_name(focus, guesses)):
            return None
        opening, start = (focus.wake_word, call.start) if call.was_spoken else ((), start)
        whose = {(*opening, *words): name for words, name in sentences.items()}
        decoder = self._recogniser.decoder(written(iter(whose), self._recogniser))
        again = Listen(decoder, self._buffer, start - MARGIN).finish(end + MARGIN)
        fitting = [(g.score, words) for g in again if (words := _known(g.words)) in whose]
        if not fitting:
            return None
        score, words = fitting[0]
        rivals = (other for other, its in fitting if whose[its] != whose[words])
        if score - max(rivals, default=again[0].score - GUESS_BEAM) < CLEAR_LEAD:
            return None
        meant = understood(focus, [(words[len(opening) :], 1.0)])
        return replace(meant, spoken=True) if isinstance(meant, Heard) else None


def _with_each_name(focus: Focus, guesses: Sequence[Words]) -> dict[Words, Value]:
    """Each sentence, and whose name it has. A secret name is never suggested."""
    book = focus.phrasebook
    lists = [book.lists[key].values for key in focus.named if key not in book.secret_lists]
    heard_well = {name[0] for names in lists for name in names if not name[1:]}
    gaps = list(dict.fromkeys(gap for words in guesses for gap in _gaps(words, heard_well)))
    odd = [gap for gap in _odd_words(focus, guesses[0]) if gap in gaps]
    sentences: dict[Words, Value] = {}
    for names in lists:
        one = next(reversed(names))
        fitting = [(a, b) for a, b in gaps if book.match((*a, *one, *b))]
        fitting = fitting or [(a, b) for a, b in odd if _is_a_command(focus, (*a, *one, *b))]
        sentences |= {(*a, *name, *b): whose for a, b in fitting for name, whose in names.items()}
    return sentences


def _gaps(words: Words, names: set[str]) -> Iterator[Gap]:
    """At most half of the words, or any remark could be made into a command."""
    for length in range(1, min(MOST_MISHEARD, len(words) // 2) + 1):
        for start in range(len(words) - length + 1):
            if names.isdisjoint(words[start : start + length]):
                yield words[:start], words[start + length :]


def _odd_words(focus: Focus, words: Words) -> Iterator[Gap]:
    """The tagger is too slow to try every gap, so it has only runs of words that no phrase has."""
    source = focus.phrasebook.source
    usual = reserved_words(source) if source else frozenset()
    for is_usual, run in groupby(range(len(words)), key=lambda at: words[at] in usual):
        if not is_usual:
            places = list(run)
            yield words[: places[0]], words[places[-1] + 1 :]


def _is_a_command(focus: Focus, words: Words) -> bool:
    meant = understood(focus, [(words, 1.0)])
    return isinstance(meant, Heard) and meant.sure and not meant.free_words


def _known(words: Timed) -> Words:
    return tuple(word for word in texts(words) if word != "[unk]")
