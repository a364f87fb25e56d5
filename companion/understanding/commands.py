"""Clauses as commands: who "he" is, what is carried over, and one command for each person."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import cast

from companion.command import EVERYONE, ME, THEM, UNSAID, WORDS, Command, Value, parts_of
from companion.phrases.choices import FREE_WORDS
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.clauses import COUNT, Clause, Run
from companion.understanding.mentions import Mention, slots_for_people
from companion.understanding.wordings import glossary_of

THE_OTHERS = "(the others)"  # everyone who is not named in the sentence


def commands_in(
    clauses: Sequence[Clause], mentions: Sequence[Mention], book: Phrasebook
) -> Iterator[tuple[Command, Words]]:
    """Each with its free words, if any. What it has no place for becomes unexplained."""
    for before, clause in zip([None, *clauses], clauses, strict=False):
        if before and clause.goes_on:
            _carry_over(before, clause, book)
        _say_who(clause, before, mentions, book)
        yield from _commands(clause, mentions, book)


def nearest_pattern(patterns: Sequence[Pattern], slots: Mapping[str, Value]) -> Pattern | None:
    """The one with a place for most of these slots, that wants fewest others."""

    def distance(pattern: Pattern) -> tuple[int, int]:
        names = {*pattern.phrase.slots, *(slot.name for slot in pattern.slots)}
        return len(slots.keys() - names), len(names - slots.keys())

    agreeing = (p for p in patterns if all(slots.get(k) == v for k, v in p.phrase.slots.items()))
    return min(agreeing, key=distance, default=None)


def _whom(clause: Clause, book: Phrasebook) -> list[Value]:
    """The people that a clause is about."""
    slots = slots_for_people(clause.intent.command, book)
    return next(filter(None, (clause.slots.get(slot.name) for slot in slots)), [])


def _carry_over(before: Clause, clause: Clause, book: Phrasebook) -> None:
    """As in "Tom heals two and attacks", or "Tom takes two damage, and so does Alice"."""
    name = clause.intent.command
    doer = next((slot.name for slot in slots_for_people(name, book)), None)
    if doer and clause.slots.get(doer) and clause.intent == before.intent:
        clause.runs = clause.runs or before.runs
    if doer and not clause.slots.get(doer):
        clause.slots[doer], clause.excepted = list(_whom(before, book)), before.excepted
    if name == before.intent.command:
        for slot, values in before.slots.items():
            clause.slots[slot] = clause.slots.get(slot) or list(values)


def _say_who(
    clause: Clause, before: Clause | None, mentions: Sequence[Mention], book: Phrasebook
) -> None:
    """Pronouns stand for whoever the sentence names, and exceptions come out of "everyone"."""
    slots = slots_for_people(clause.intent.command, book)
    if slots and not _whom(clause, book):
        _look_for_a_group(clause, slots[0], mentions, book)
    taken = {value for values in clause.slots.values() for value in values}
    for slot in slots:
        named = dict.fromkeys(
            m.value for m in mentions if m.choices == slot.choices and not m.is_loose
        )
        others = [who for who in named if who not in taken]
        last = [who for who in (_whom(before, book) if before else []) if who not in taken]
        meant: dict[Value, Sequence[Value]] = {
            THEM: last or (others if len(others) == 1 else [UNSAID if others else THEM]),
            EVERYONE: _all_but(clause.excepted, book) if clause.excepted else [EVERYONE],
            THE_OTHERS: _all_but(list(named), book) if named else [UNSAID],
        }
        values = clause.slots.get(slot.name, [])
        if both := [who for who in values if who in named]:
            values = [who for who in values if who not in (THEM, UNSAID)]  # "Tom, he takes two"
            if EVERYONE in values:
                _has_no_place_for(both, clause, mentions)
        if values:
            clause.slots[slot.name] = [each for who in values for each in meant.get(who, [who])]
    if clause.excepted and not taken & {EVERYONE, THE_OTHERS} and not clause.goes_on:
        _has_no_place_for(clause.excepted, clause, mentions)


def _look_for_a_group(
    clause: Clause, doer: Slot, mentions: Sequence[Mention], book: Phrasebook
) -> None:
    """With nobody named, a command is the speaker's, or everyone's. A group may say otherwise."""
    groups = [m for m in mentions if m.start in clause.places and len(m.places) > 1]
    if clause.places.start and any(group.value == THE_OTHERS for group in groups):
        clause.slots[doer.name] = [THE_OTHERS]
    elif clause.excepted:
        clause.slots[doer.name] = [EVERYONE]
    elif book.changes_the_game(clause.intent.command) and not doer.repeats:
        _has_no_place_for([EVERYONE, THE_OTHERS], clause, groups)


def _all_but(left_out: Sequence[Value], book: Phrasebook) -> list[Value]:
    present = book.lists["present"].values.values()
    return [player for player in present if player not in left_out] or [UNSAID]


def _commands(
    clause: Clause, mentions: Sequence[Mention], book: Phrasebook
) -> Iterator[tuple[Command, Words]]:
    """A slot that holds one person or thing, and was given several, makes a command for each."""
    name, given = _as_a_group(clause, book)
    choices: dict[str, Sequence[Value]] = {}
    people = {slot.name for slot in slots_for_people(name, book)}
    several = {slot for slot, values in given.items() if len(set(values)) > 1}
    for slot, values in given.items():
        distinct = list(dict.fromkeys(values))
        if any(found.repeats for found in book.slots_of(name).get(slot, ())):
            choices[slot] = [cast(Value, tuple(_flat(distinct if slot in people else values)))]
        elif slot not in people and (isinstance(distinct[0], int) or several != {slot}):
            _has_no_place_for(distinct[1:], clause, mentions)
            choices[slot] = distinct[:1]
            clause.is_crowded |= bool(distinct[1:])
        else:
            choices[slot] = distinct
    runs: Sequence[Run | None] = clause.runs
    for chosen, run in product(product(*choices.values()), runs or [None]):
        slots = {**dict(zip(choices, chosen, strict=True)), **dict(clause.intent.fixed)}
        slots |= {run.slot: run.value} if run else {}
        if run and run.counted is not None:
            slots.setdefault(COUNT, run.counted)
        yield _completed(name, slots, book), run.words if run and run.value == WORDS else ()


def _flat(values: Sequence[Value]) -> Iterator[Value]:
    return (part for value in values for part in parts_of(value))


def _as_a_group(clause: Clause, book: Phrasebook) -> tuple[str, dict[str, list[Value]]]:
    """Some things are another command when several do them: a group check is not several checks."""
    name, slots = clause.intent.command, {k: v for k, v in clause.slots.items() if v}
    group = glossary_of(book.source).together.get(name, name)
    if group not in glossary_of(book.source).together.values():
        return name, slots
    whom, own = _whom(clause, book), slots_for_people(name, book)[0].name
    rest = {slot: values for slot, values in slots.items() if slot != own}
    is_several = len(set(whom)) > 1 or EVERYONE in whom
    if not is_several or not rest.keys() <= book.slots_of(group).keys():
        return name, slots
    return group, rest | (
        {} if whom == [EVERYONE] else {slots_for_people(group, book)[0].name: whom}
    )


def _has_no_place_for(values: Sequence[Value], clause: Clause, mentions: Sequence[Mention]) -> None:
    found = (m for m in mentions if m.start in clause.places and m.value in values)
    clause.unexplained.update(at for mention in found for at in mention.places)


def _completed(name: str, slots: dict[str, Value], book: Phrasebook) -> Command:
    """With `UNSAID` in each slot that it cannot do without."""
    patterns = book.patterns_for(name)
    if pattern := nearest_pattern(patterns, slots := _without_needless(patterns, slots, book)):
        for slot in (slot for slot in pattern.slots if slot.choices != FREE_WORDS):
            # The count in "add a goblin" goes without saying.
            unsaid = book.lists[slot.choices].values.get(("a",), UNSAID)
            slots.setdefault(slot.name, (UNSAID,) if slot.repeats else unsaid)
        slots = {**pattern.phrase.slots, **slots}
    return Command(name, slots)


def _without_needless(
    patterns: Sequence[Pattern], slots: dict[str, Value], book: Phrasebook
) -> dict[str, Value]:
    """Without a "me" that the phrase leaves unsaid, or an "everyone" who are only asked about."""
    for_me = set(glossary_of(book.source).pronouns[ME].split(", "))

    def speaks_of_me(pattern: Pattern, others: Mapping[str, Value]) -> bool:
        names = {*pattern.phrase.slots, *(slot.name for slot in pattern.slots)}
        return names == others.keys() and not for_me.isdisjoint(pattern.parts)

    for name, value in slots.items():
        others = {key: other for key, other in slots.items() if key != name}
        is_me = value == ME and any(speaks_of_me(pattern, others) for pattern in patterns)
        if is_me or (value == EVERYONE and all(p.phrase.harmless for p in patterns)):
            return others
    return slots
