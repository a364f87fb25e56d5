"""Verdicts on traits, out of a whole sentence: "she's proud, which makes her walk away"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from companion.command import Value
from companion.game_api.sentences import (
    PLAIN_WORDS,
    Found,
    Label,
    Thing,
    found_in,
    labelled,
    stems_of,
    telling_words_in,
)
from companion.game_api.turn import View
from companion.games.chance_encounters import names, replies, trait_names
from companion.phrases.words import Words, words_of
from rules.chance_encounters.challenges import the_challenge
from rules.chance_encounters.story import MASK, Story, Trait
from rules.players import Player

NEITHER = 0
IN_A_WORD = {1: "first", 2: "second", NEITHER: "neither"}

_SIDES = {
    1: "first, side one, option one, the former",
    2: "second, side two, option two, the latter",
    NEITHER: "neither, irrelevant, not relevant, isn't relevant, aren't relevant, neutral, "
    "shouldn't count, skip, ignore, "
    "doesn't count, don't count, does not count, do not count, doesn't matter, don't matter, "
    "does not matter, do not matter, doesn't apply, don't apply, does not apply, do not apply, "
    "doesn't come into it, don't come into it, no effect, no difference, counts for nothing",
}
_THE_REST = "the rest, the others, everything, everything else, all the rest, all of them, them all"
_NO_MORE = "nothing else, none of them, none of those, none of these, none of the, only, that's it"
_THE_OTHER_SIDE = "against it, against that, the other way, the other side"
_THE_PLACE = "the location, the place, the setting"
# These are about a story die, or take back what was said.
_NO_VERDICT = re.compile(
    r"\b(spends?|backs|(i|i'll|to) back|(my|story) (die|dice)|never mind|forget|scratch|cancel)\b"
)
_POINTING = frozenset("for to toward towards on side helps supports favours favors".split())
_LIKEWISE = ("so does", "so is", "so do", "same for", "as well", "likewise")
# Bare verdicts are taken in order only if nothing else is said beside them.
_BESIDE_A_VERDICT = PLAIN_WORDS | set(
    """side sides option goes go counts count toward towards say think guess i'd it's that's um uh
    pushes push put definitely probably please""".split()
)


@dataclass(frozen=True)
class _Term:
    """What some words may stand for."""

    traits: tuple[Trait, ...] = ()  # any one of these
    place: bool = False  # all of the location's
    side: int | None = None
    is_a_stake: bool = False  # the side was named by what happens in it
    player: Player | None = None
    the_rest: bool = False
    no_more: bool = False
    is_the_other: bool = False  # side, than the last that was named


def verdicts_in(
    view: View[Story], asked: Sequence[Trait], words: Words, *, is_all: bool = False
) -> Value | None:
    """Each trait's key and its side, or else bare verdicts, for the traits as they were `asked`.

    If a sentence `is_all` that they will say, then naming a few traits passes over the others.
    """
    if _NO_VERDICT.search(" ".join(words)):
        return None
    words += ("it",) * (words[-1:] == ("against",))
    found = list(_settled(view, asked, words, found_in(words, _terms(view))))
    if not any(each.value.traits or each.value.place for each in found):
        return _in_order(words, found)
    pairs = labelled(_things_and_sides(view, words, found))
    sides = [side for _, side in pairs if side is not None]
    likewise = sides[-1] if sides and found_in(words, dict.fromkeys(_LIKEWISE, True)) else None
    pairs = [(trait, likewise if side is None else side) for trait, side in pairs]
    judged = {t: side for t, side in pairs if isinstance(t, Trait) and side is not None}
    judged |= {t: NEITHER for each in found if _is_excepted(words, each) for t in each.value.traits}
    rest = next((side for t, side in pairs if isinstance(t, _Term)), None)
    is_clear = all(None not in pair for pair in pairs)
    has_said_enough = is_all and len(judged) > 1 and any(t.owner for t in judged if t in asked)
    if rest is None and is_clear and (has_said_enough or any(f.value.no_more for f in found)):
        rest = NEITHER
    if rest is not None:
        is_of_the_place = not any(trait.owner for trait in judged)
        others = (t for t in asked if t not in judged and not (is_of_the_place and t.owner))
        judged |= dict.fromkeys(others, rest)
    said = (part for t, side in judged.items() for part in (trait_names.key_of(t), str(side)))
    return tuple(said) or None


def side_in(view: View[Story], words: Words) -> int | None:
    """By what happens in it, as in "I back him owning up"."""
    sides = {3 - f.value if f.is_denied else f.value for f in found_in(words, _stakes(view))}
    return sides.pop() if len(sides) == 1 else None


def _in_order(words: Words, found: Sequence[Found[_Term]]) -> Value | None:
    if "skip" in words:  # "skip the rest" ends the whole walk
        return None
    if stakes := {each.value.side for each in found if each.value.is_a_stake}:
        sides = {each.value.side for each in found} - {None}
        verdicts = [IN_A_WORD[side] for side in stakes if side is not None]
        if len(sides) > 1:
            return None
    else:
        used = {at for each in found for at in range(each.start, each.end)}
        if not _BESIDE_A_VERDICT.issuperset(w for at, w in enumerate(words) if at not in used):
            return None
        verdicts = [IN_A_WORD[f.value.side] for f in found if f.value.side is not None]
    if any(each.value.no_more for each in found):
        return (*verdicts, f"all {IN_A_WORD[NEITHER]}")
    if verdicts and (any(each.value.the_rest for each in found) or "all" in words):
        verdicts[-1] = f"all {verdicts[-1]}"
    elif "both" in words:
        verdicts += verdicts[-1:]
    return tuple(verdicts) or None


def _things_and_sides(
    view: View[Story], words: Words, found: Sequence[Found[_Term]]
) -> Iterator[Thing[Trait | _Term] | Label[int]]:
    """A side that is named twice over, as in "first, so she stays", is named once."""
    challenge = the_challenge(view.state)
    named = {trait for each in found for trait in each.value.traits}
    place = [t for t in (*challenge.judged, *challenge.to_judge) if not t.owner]
    telling = (
        f for f in found if not (f.value.player or f.value.no_more or _is_excepted(words, f))
    )
    for side, run in groupby(telling, lambda each: each.value.side):
        if side is not None:
            yield Label(side)
            continue
        for term in (each.value for each in run):
            whole_place = place if term.place and named.isdisjoint(place) else []
            for trait in (*whole_place, *term.traits):
                yield Thing(replace(trait, side=None))
            if term.the_rest:
                yield Thing(term)


def _is_excepted(words: Words, found: Found[_Term]) -> bool:
    before = words[max(0, found.start - 3) : found.start]
    return bool(found.value.traits) and ("except" in before or before[-2:] == ("but", "not"))


def _settled(
    view: View[Story], asked: Sequence[Trait], words: Words, found: Sequence[Found[_Term]]
) -> Iterator[Found[_Term]]:
    """With one meaning each. Words that two characters' traits share are the last named one's."""
    whose: Player | None = None
    last: Found[_Term] | None = None
    last_side = 1
    for each in found:
        term = _Term(side=3 - last_side) if each.value.is_the_other else each.value
        whose = term.player or whose
        follows_a_trait = bool(last and last.value.traits)
        if term.traits and not (term.side and follows_a_trait):
            fitting = sorted(
                term.traits, key=lambda t: (t.owner != (whose or t.owner), t not in asked)
            )
            term = _Term(traits=(fitting[0],))
            whose = fitting[0].owner or whose
        elif term.side is not None:
            if words[each.start - 1 : each.end] == ("a", "second"):
                continue
            if term.is_a_stake and not _names_a_side(view, words, each):
                continue
            is_too = last is not None and words[last.start - 1] == "too" and words[last.end] == "to"
            is_turned = term.side != NEITHER and each.is_denied != is_too
            side = 3 - term.side if is_turned else term.side
            term, last_side = _Term(side=side, is_a_stake=term.is_a_stake), side or last_side
        last = replace(each, value=term)
        yield last


def _names_a_side(view: View[Story], words: Words, stake: Found[_Term]) -> bool:
    """A side's verb does, but its other words may come up anyway: "she is proud of the house"."""
    own = {word for name in names.players(view) for word in words_of(name)}
    said = (telling_words_in(view.words_in(note)) for note in view.state.stakes)
    verbs = stems_of([next((word for word in each if word not in own), "") for each in said])
    is_pointed_at = not _POINTING.isdisjoint(words[max(0, stake.start - 4) : stake.start])
    return is_pointed_at or stems_of(words)[stake.start] in verbs


def _terms(view: View[Story]) -> dict[str, _Term]:
    """By their stems. A trait outranks a side, and its whole words outrank another's part."""
    story = view.state
    terms: dict[Words, tuple[str, _Term]] = {}

    def add(said: str, term: _Term) -> None:
        if stems := stems_of(words_of(said)):
            first, old = terms.setdefault(stems, (said, term))
            if old.traits and (term.traits or term.is_a_stake):
                both = tuple(dict.fromkeys((*old.traits, *term.traits)))
                terms[stems] = first, replace(term, traits=both)

    for side, ways in _SIDES.items():
        for said in ways.split(", "):
            add(said, _Term(side=side))
    for ways, term in ((_THE_REST, _Term(the_rest=True)), (_NO_MORE, _Term(no_more=True))):
        for said in ways.split(", "):
            add(said, term)
    for said in _THE_OTHER_SIDE.split(", "):
        add(said, _Term(is_the_other=True))
    for said, player in names.players(view).items():
        add(said, _Term(player=player))
    here = "" if story.location is None else view.words_in(replies.location(story, story.location))
    for said in (*_THE_PLACE.split(", "), here, *telling_words_in(here)):
        add(said, _Term(place=True))
    for trait in trait_names.within_reach(view):
        own = view.words_in(trait_names.note_of(story, trait))
        is_mask = trait.owner and trait.index == MASK
        for said in ("mask", own) if is_mask else (own, *telling_words_in(own)):
            add(said, _Term(traits=(replace(trait, side=None),)))
    for said, side in _stakes(view).items():
        add(said, _Term(side=side, is_a_stake=True))
    return dict(terms.values())


def _stakes(view: View[Story]) -> dict[str, int]:
    """The words that only one side has. One that its own side denies is the other's."""
    first, second = (words_of(view.words_in(note)) for note in view.state.stakes)
    return {
        words[found.start]: 3 - side if found.is_denied else side
        for side, words, others in ((1, first, second), (2, second, first))
        for found in found_in(words, dict.fromkeys(telling_words_in(" ".join(words)), True))
        if stems_of(words)[found.start] not in stems_of(others)
    }
