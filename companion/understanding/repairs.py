"""Hesitations, courtesies and second thoughts, which come off before a sentence is understood."""

import re

from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.mentions import NUMBER, mentions_in

HESITATIONS = frozenset("um umm uh uhh er erm ah hmm mm [unk]".split())

_OPENING = re.compile(
    r"^((ok|okay|so|right|alright|all right|well|hey|oh|and|now|please|just"
    r"|(can|could|would|will) (you|we)|let's|go ahead and) )+"
)
_CLOSING = re.compile(r"( (please|thanks|thank you|for (me|us)))+$")
_WITHDRAWAL = re.compile(
    r"(?<!\bto)(?<!\band)(?<!\bi)(?<!'ll) ((no|wait|actually|oh|sorry) )*"
    r"(never ?mind|(just|only) (kidding|joking)|maybe not"
    r"|(forget|scratch|cancel|ignore|scrap|strike) (it|that|i said (it|that|anything))"
    r"|(wait|actually|oh|hang on|hold on|on second thoughts?) (no|don't|forget)|no (wait|don't))"
    r"( (sorry|please|actually|that|it|then))*$"
)
# A bare "no" is too common to mark a correction, unless a name, a number or a last word follows.
_SECOND_THOUGHT = re.compile(
    r"(?<= )((no|nope|wait|sorry|oops|actually|i mean|i meant|make (that|it)|or rather|rather"
    r"|correction|scratch that|hang on|hold on|oh|(i )?beg your pardon|pardon me|i tell a lie"
    r"|my (bad|mistake)|or was it) )+"
)
_MISGIVING = re.compile(
    r"\b(never ?mind|(forget|scratch|scrap) (it|that|i)|don't bother|hold off|second thoughts?)\b"
    r"|\b(no wait|wait no|actually no|(no|know) sorry|leave it)\b"
    r"|\b(wait|no|nope|actually|hang on|hold on)$"
)
_LIKE_NO = {"know", "note", "notes", "nope"}  # as it is heard just before a number
_SLIGHT = {"the", "a", "an", "it's", "that's", "for", "to", "on", "just", "only", "as"}


def without_hesitations(words: Words) -> Words:
    return tuple(word for word in words if word not in HESITATIONS)


def without_courtesies(words: Words) -> Words:
    return tuple(_CLOSING.sub("", " ".join(without_opening(words))).split())


def without_opening(words: Words) -> Words:
    return tuple(_OPENING.sub("", " ".join(words)).split())


def before_withdrawal(words: Words) -> Words:
    """What came before a closing "never mind". Nothing, if there is none."""
    said = " ".join(words)
    return tuple(said[: found.start()].split()) if (found := _WITHDRAWAL.search(said)) else ()


def has_misgivings(words: Words) -> bool:
    """Whether there is a sign, after the opening, that it was being taken back."""
    return bool(_MISGIVING.search(" ".join(without_opening(words)[2:])))


def second_thought(words: Words) -> tuple[Words, Words] | None:
    """What came before the last "no wait" or "I mean", and what came after."""
    said = " ".join(words)
    if not (marks := list(_SECOND_THOUGHT.finditer(said))):
        return None
    return tuple(said[: marks[-1].start()].split()), tuple(said[marks[-1].end() :].split())


def mended(words: Words, book: Phrasebook) -> Words:
    """With "three, no wait, four damage" as "four damage"."""
    heard, words = words, _with_no_between_numbers(words, book)
    if not (parts := second_thought(words)):
        return heard
    before, after = mended(parts[0], book), _said_once(parts[1])
    bare_no = words[len(parts[0]) : -len(parts[1])] in (("no",), ("nope",))
    for new in sorted(mentions_in(after, book), key=lambda mention: not mention.firm):
        is_plain = new.firm or not bare_no or new.end == len(after)
        is_lead_in = _SLIGHT.union(() if bare_no else before[1:]).issuperset(after[: new.start])
        if not (is_lead_in and is_plain) or new.is_loose or after[new.end - 1] in _SLIGHT:
            continue
        alike = (m for m in mentions_in(before, book) if m.values.keys() & new.values.keys())
        olds = [m for m in reversed(list(alike)) if m.firm == new.firm and not m.is_loose]
        said_again = after[new.end :]
        # "Four against two, no, four against three" starts again from the first number.
        in_step = (m for m in olds if before[m.end : m.end + 1] == said_again[:1])
        if old := next(in_step, None) or next(iter(olds), None):
            kept = before[old.end :]
            rest = said_again if said_again[:1] == kept[:1] else kept + said_again
            return before[: old.start] + after[new.start : new.end] + (rest or kept)
    return heard


def _said_once(words: Words) -> Words:
    """People often repeat a correction: "no, four, yes, four"."""
    return words[:1] if len(set(words) - {"yes", "yeah"}) == 1 and len(words) <= 3 else words


def _with_no_between_numbers(words: Words, book: Phrasebook) -> Words:
    if _LIKE_NO.isdisjoint(words):
        return words
    numbers = [m for m in mentions_in(words, book) if m.firm and NUMBER in m.values]
    between = {number.start - 1 for number in numbers[1:]}
    return tuple("no" if at in between and w in _LIKE_NO else w for at, w in enumerate(words))
