"""Finding the parts of one breath of free words. A recording is still played whole."""

import re

from companion.game_api.free_text import part_of
from companion.game_api.turn import View
from rules.chance_encounters.story import Story

AS_ONE_TRAIT = "I kept that as one trait. Unless they are typed with commas, give them one by one."


def parts(view: View[Story], note: str, pattern: str) -> list[str]:
    """The note's words for each of the pattern's groups, if all of them fit it."""
    found = re.fullmatch(pattern, view.words_in(note), re.IGNORECASE)
    return [part_of(note, *found.span(n + 1)) for n in range(found.re.groups)] if found else []


def items(view: View[Story], note: str) -> list[str]:
    """A list's. With no commas, "and" may be within one, as in "torn between pride and love"."""
    words = view.words_in(note).rstrip(".")
    if not re.search("[,;]", words):
        return parts(view, note, r"(\S+) and (\S+?)\.?") or [note]
    last_and = "" if re.search("[,;] and ", words) else r"| and (?!.*(?:[,;]| and ))"
    joints = re.finditer(rf"\s*[,;]\s*(?:and )?{last_and}", words)
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(words)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [part_of(note, start, end) for start, end in spans if start < end] or [note]


def place_and_traits(view: View[Story], note: str) -> tuple[str, str]:
    """As in "the pier with the trait lonely", or "the pier, and it is lonely"."""
    joint = r"(?:with|which has|that has) (?:the|a) traits?:?|(?:and it|which)(?: is|'s)"
    place, traits = parts(view, note, rf"(.+?),? (?:{joint}) (.+)") or (note, "")
    return place, traits


def both_sides(view: View[Story], note: str) -> list[str]:
    """The first side's words, if they run on into the second's with no whole phrase after "and"."""
    named = r"(?:the )?second (?:side|option|outcome)|(?:side|option) (?:two|2)"
    joint = rf"[,;.]? (?:and )?(?:{named})|(?:[,;.]|,? and) the (?:second|other)(?: one| side)?"
    return parts(view, note, rf"(.+?)(?:{joint}) (?:is|was|will be|means) (?:that )?(.+)")
