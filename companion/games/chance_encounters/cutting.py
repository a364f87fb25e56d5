"""Finding the parts of one breath of free words. A recording is still played whole."""

import re

from companion.game_api.free_text import part_of
from companion.game_api.gist import SOMEBODY_IS, cut, gist, pieces_between
from companion.game_api.sentences import PLAIN_WORDS
from companion.game_api.turn import View
from rules.chance_encounters.story import TRAITS, Story

AS_ONE_TRAIT = "I kept that as one trait."
_BETWEEN_TRAITS = r"(?:[,;.] (?:and |but )?| and | but )"
_BEFORE_A_TRAIT = (
    r"(?:and |but )?(?:(?:(?:the|his|her|their|my) )?(?:good|bad)(?: ones?| traits?| side)?"
    rf"(?::| is| are) |on the (?:good|bad) side )?(?:{SOMEBODY_IS})?(?:also )?"
)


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
    return pieces_between(view, cut(view, note, 0, len(words)), rf"\s*[,;]\s*(?:and )?{last_and}")


def traits(view: View[Story], note: str, wanted: int) -> list[str]:
    """The first way to cut them that gives as many as are wanted, or else as a list is cut."""
    loosely = pieces_between(view, note, _BETWEEN_TRAITS)
    words = pieces_between(view, note, r",? (?:and |but )?")
    are_all_telling = PLAIN_WORDS.isdisjoint(view.words_in(word).lower() for word in words)
    ways = [items(view, note), loosely, words * (are_all_telling and wanted == TRAITS)]
    exact = (way for way in ways if len(way) == wanted)
    said = next(
        exact,
        loosely if re.search(f"[,;]| but | and {SOMEBODY_IS}", view.words_in(note)) else ways[0],
    )
    return [gist(view, trait, _BEFORE_A_TRAIT) for trait in said]


def place_and_traits(view: View[Story], note: str) -> tuple[str, list[str]]:
    """As in "the pier with the trait lonely", or "the pier, and it is lonely"."""
    joint = (
        r"(?:with|which has|that has) (?:the |a |two |three )?traits?:?|(?:and it|which)(?: is|'s)"
    )
    if not (found := parts(view, note, rf"(.+?),? (?:{joint}) (.+)")):
        return note, []
    are_several = " traits" in view.words_in(note)
    return found[0], several(view, found[1]) if are_several else items(view, found[1])


def several(view: View[Story], note: str) -> list[str]:
    """A list that is known to have more than one item, so that a lone "and" is a joint."""
    said = items(view, note)
    return said if said[1:] else pieces_between(view, note, " and ")


def both_sides(view: View[Story], note: str) -> list[str]:
    """The first side's words, if they run on into the second's with no whole phrase after "and"."""
    named = r"(?:the )?second (?:side|option|outcome)|(?:side|option) (?:two|2)"
    joint = rf"[,;.]? (?:and )?(?:{named})|(?:[,;.]|,? and) the (?:second|other)(?: one| side)?"
    return parts(view, note, rf"(.+?)(?:{joint}) (?:is|was|will be|means) (?:that )?(.+)")
