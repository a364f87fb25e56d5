"""A request with a remark around it: "the rope snaps, so give him two damage, poor thing"."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from companion.command import THEM
from companion.phrases.choices import NAMING
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding import repairs
from companion.understanding.clauses import LONGEST, PLAINLY_ONE, Meaning, merged
from companion.understanding.cuts import AFTER, BEFORE, WITHDRAWN, Cut, likely_cuts
from companion.understanding.features import Sentence
from companion.understanding.mentions import NUMBER, PLAYER, PRONOUNS, mentions_in, names_in
from companion.understanding.model import model_for
from companion.understanding.sentences import (
    TAKEN_BACK,
    is_an_action,
    said_afresh,
    sentence_meanings,
    tidied,
)

# What a reading's share is multiplied by.
DROPS_AN_ACTION = 0.02
DROPS_A_NUMBER = 0.3
LACKS_A_PART = 0.1  # which the remark may have had
LEAST_WHOLE = 0.02  # the whole sentence keeps this share, however sure a cut is

# Words that begin a reason, and never a name or a fact.
_REASONS = frozenset("because cause cos as since seeing if so before please".split())
_OWNING = frozenset({"his", "their"})


@lru_cache(maxsize=64)
def request_meanings(words: Words, book: Phrasebook) -> list[Meaning]:
    """Likeliest first, and never none. A reading counts for more if it makes plain sense."""
    words = repairs.without_hesitations(words)
    whole = sentence_meanings(words, book)
    is_settled = whole[0].name in ("time_out", TAKEN_BACK.name) or book.match(words)
    if is_settled or len(words) > LONGEST or said_afresh(words, book):
        return whole
    readings = [(found, share * found[0].chance) for found, share in _readings(words, book, whole)]
    total = sum(weight for _, weight in readings) or 1.0
    shared = (replace(m, chance=m.chance * w / total) for found, w in readings for m in found)
    return merged(list(shared)) or whole


def _readings(
    words: Words, book: Phrasebook, whole: list[Meaning]
) -> Iterator[tuple[list[Meaning], float]]:
    if not (model := model_for(book.source)):
        return
    words = words if whole[0].free_words else tidied(words, book)
    sentence = Sentence(words, mentions_in(words, book))
    starts, ends = (
        likely_cuts(sentence, model, BEFORE),
        likely_cuts(sentence, model, AFTER, WITHDRAWN),
    )
    for (start, start_share), (end, end_share) in product(starts, ends):
        first, last = start.at if start else 0, end.at if end else len(words)
        share = start_share * end_share
        if not (start or end):
            yield whole, max(share, LEAST_WHOLE)
        elif first >= last or any(_is_in_free_words(cut, words, whole[0]) for cut in (start, end)):
            continue
        elif end and end.kind == WITHDRAWN:
            if is_an_action(words[first:last], book):
                yield [TAKEN_BACK], share
        else:
            found = sentence_meanings(_with_whom(words[first:last], words[:first], book), book)
            share *= LACKS_A_PART if found[0].is_command and not found[0].is_whole else 1
            for remark in filter(None, (words[:first], words[last:])):
                share *= _cost_of_dropping(remark, found[0], book)
            yield found, share


def _is_in_free_words(cut: Cut | None, words: Words, whole: Meaning) -> bool:
    """A "because" in a fact or a note is part of it. One after a name is not."""
    if not (cut and whole.free_words):
        return False
    start = len(words) - len(whole.free_words)
    if cut.kind == BEFORE:
        return cut.at >= start
    if words[start - 1] in NAMING:
        return cut.at <= start or (cut.kind == AFTER and words[cut.at] not in _REASONS)
    ends_plainly = cut.kind == WITHDRAWN or words[cut.at] in _REASONS
    return cut.at > start or not ends_plainly


def _with_whom(request: Words, remark: Words, book: Phrasebook) -> Words:
    """The "him" of "Tom feels better, so heal him two" is Tom."""
    names = names_in(remark, book)
    at = next((at for at, word in enumerate(request) if PRONOUNS.get(word) == THEM), None)
    if at is None or len(names) != 1:
        return request
    if any(name.values == names[0].values for name in names_in(request, book)):
        return request
    *given, last = remark[names[0].start : names[0].end]
    last = last.removesuffix("'s") + "'s" * (request[at] in _OWNING or request[at].endswith("'s"))
    return (*request[:at], *given, last, *request[at + 1 :])


def _cost_of_dropping(remark: Words, request: Meaning, book: Phrasebook) -> float:
    own = sentence_meanings(remark, book)[0]
    is_plain = own.is_plain and own.chance >= PLAINLY_ONE and own.commands != request.commands
    has_a_doer = any(PLAYER in filling.mention.values for filling in own.way)
    if is_plain and (has_a_doer or all(own.name != given.name for given in request.commands)):
        return DROPS_AN_ACTION
    numbers = (m for m in mentions_in(remark, book) if m.firm and NUMBER in m.values)
    return DROPS_A_NUMBER if any(m.values[NUMBER] != 1 for m in numbers) else 1.0
