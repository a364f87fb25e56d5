"""The part of a spoken answer that is worth keeping, without the "um, I think" around it."""

import re
from typing import Any

from companion.game_api.free_text import part_of
from companion.game_api.turn import View

# "Well" and "right" need their comma, for "well read" and "right hand man".
_HEMMING = (
    r"(?:(?:hi|hey|hello|u+m+|u+h+|e+r+m?|h+m+|oh|ok|okay|alright|yeah"
    r"|let's see|let me think)[,.!\u2026]* "
    r"|(?:well|right|so|yes|no|sure|sorry|wait|actually)[,.!]+ |so (?=i |my |he|she|his |the)"
    r"|(?:i think|i guess|i suppose|i'd say|maybe|how about|let's say|(?:let's|i'll) go with"
    r"|i'll (?:take|say|have|pick)),? )*"
)
_TRAILING = r"(?:,? (?:i think|i guess|i suppose|please)|, (?:maybe|obviously|probably))*[.!?]*"
# "She's", "he will be", "I'd like to play" and the like.
SOMEBODY_IS = (
    r"(?:(?:i|he|she|they|it|the character|my (?:character|guy|girl|man|woman))"
    r"(?:(?:'m|'s|'re| am| is| are)(?: (?:going to|gonna) (?:be|play)| playing)?"
    r"|(?:'ll| will|'d| would| wants? to|(?:'d| would) like to)? (?:be|play))|can i (?:be|play)) "
)
_CALLED = r".*?\b(?:name(?:'s| is| will be)|called|named|call (?:me|him|her|them)|goes by) "
END_OF_A_NAME = (
    r"(?:[,;:!]|(?<!\bmr)(?<!\bmrs)(?<!\bms)(?<!\bdr)(?<!\bst)(?<!\b\w)\.| -| \u2014"
    r"|(?= (?:and (?:i|he|she|they|his|her|their|my)\b|(?:an?|who|is|she's|he's) )))"
)
_CORRECTIONS = (
    r"not (?P<wrong>.+?)(?:,| but) (?:but |i said |it's )?(?P<right>.+?)",
    r"(?:i said |i meant |it's |(?:it|that) should be )?(?P<right>.+?),? not (?P<wrong>.+?)",
    r"(?:change|replace|swap) (?:the trait )?(?P<wrong>.+?) (?:to|with|for) (?P<right>.+?)",
    r"(?P<wrong>.+?) should be (?P<right>.+?)",
)


def gist(view: View[Any], note: str, opening: str = "") -> str:
    """`opening` is a pattern for more that may come first, such as "her role is"."""
    words = _words(view, note)
    pattern = rf"{_HEMMING}(?:{opening})?{_HEMMING}(.+?){_TRAILING}"
    found = re.fullmatch(pattern, words, re.IGNORECASE)
    return cut(view, note, *found.span(1)) if found else note


def is_about_the_name(view: View[Any], note: str) -> bool:
    """As "no, his name is Dmitri" is, whatever was asked for."""
    opening = r"(?:(?:his|her|their|my|the) name(?:'s| is)|(?:he|she)(?:'s| is) called) "
    return bool(re.match(_HEMMING + opening, _words(view, note), re.IGNORECASE))


def from_the_name(view: View[Any], note: str) -> str:
    """`Mira, a scout`, for "um, she's called Mira, a scout"."""
    return gist(view, note, f"(?:{_CALLED}|{SOMEBODY_IS}|this is )?(?:just |only )?")


def description_before(view: View[Any], note: str) -> tuple[str, str]:
    """`a scout` and `a scout called Mira`, for "she's a scout called Mira". Or else nothing."""
    found = re.search(r"\b(an? .+?),? (?:called|named) .+", _words(view, note), re.IGNORECASE)
    return (cut(view, note, *found.span(1)), cut(view, note, *found.span())) if found else ("", "")


def a_players_name(view: View[Any], note: str) -> str:
    """`Mira`, for "hi, Mira here" or "no, my name is just Mira"."""
    name = name_and_more(view, note)[0]
    return pieces_between(view, name, r" (?:here|speaking)$")[0]


def name_and_more(view: View[Any], note: str) -> tuple[str, str]:
    """Likewise, `Mira` and `a scout`."""
    name, more = divided(view, from_the_name(view, note), END_OF_A_NAME)
    return name, more and gist(view, more, "and ")


def one_for_another(view: View[Any], note: str) -> tuple[str, str]:
    """The wrong words and the right note, of "not gold, cold" or "change gold to cold"."""
    for pattern in _CORRECTIONS:
        if found := re.fullmatch(rf"{_HEMMING}{pattern}[.!]?", _words(view, note), re.IGNORECASE):
            return found["wrong"], cut(view, note, *found.span("right"))
    return "", ""


def divided(view: View[Any], note: str, joint: str) -> tuple[str, str]:
    """What comes before the first joint, and what comes after it, if there is one."""
    words = _words(view, note)
    found = re.fullmatch(rf"(.+?)(?:{joint}) +(.+)", words, re.IGNORECASE)
    return (
        (cut(view, note, *found.span(1)), cut(view, note, *found.span(2))) if found else (note, "")
    )


def pieces_between(view: View[Any], note: str, joint: str) -> list[str]:
    words = _words(view, note)
    joints = re.finditer(joint, words, re.IGNORECASE)
    edges = [0, *(edge for found in joints for edge in found.span()), len(words)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [cut(view, note, start, end) for start, end in spans if start < end] or [note]


def cut(view: View[Any], note: str, start: int, end: int) -> str:
    """A note that loses nothing stays whole, so that its recording is what is played."""
    if (start, end) == (0, len(view.words_in(note))):
        return note
    return part_of(note, start, end) if start < end else ""


def _words(view: View[Any], note: str) -> str:
    return view.words_in(note).replace("\u2019", "'")
