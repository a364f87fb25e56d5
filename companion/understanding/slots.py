"""Which mention fills which of a command's slots, and which slots are still to be asked for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from companion.command import EVERYONE, ME, UNSAID, Command, Value
from companion.phrases.choices import FREE_WORDS
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.understanding.features import Sentence
from companion.understanding.mentions import PRONOUNS, Mention
from companion.understanding.model import Model
from companion.understanding.wordings import Intent

WAYS_KEPT = 12


@dataclass(frozen=True)
class Filling:
    slot: Slot
    mention: Mention

    @property
    def value(self) -> Value:
        return self.mention.values[self.slot.choices]

    def features(self, command: str, sentence: Sentence) -> list[str]:
        kind = f"{self.slot.choices} {self.mention.kinds[0]} {self.mention.firm}"
        views = (kind, f"{self.slot.name} {self.mention.firm}", f"{command} {self.slot.name}")
        around = sentence.around(self.mention)
        return [f"{view}|{seen}" for view in views for seen in around] + [f"{views[2]} {kind}"]


Way = tuple[Filling, ...]


def fillings(intent: Intent, sentence: Sentence, book: Phrasebook) -> Iterator[Filling]:
    """Every way that one mention could fill one slot."""
    slots, fixed = book.slots_of(intent.command), dict(intent.fixed)
    takes_words = any(slot.choices == FREE_WORDS for found in slots.values() for slot in found)
    for mention in [*sentence.mentions, *(sentence.endings if takes_words else ())]:
        for name in (name for name in slots if name not in fixed):
            if slot := next((s for s in slots[name] if s.choices in mention.values), None):
                yield Filling(slot, mention)


def ways_to_fill(
    intent: Intent, sentence: Sentence, book: Phrasebook, model: Model
) -> list[tuple[Way, float]]:
    """The likeliest, with their shares of the probability."""
    ways: list[tuple[Way, float]] = [((), 0.0)]
    for filling in fillings(intent, sentence, book):
        fit = model.fit(filling.features(intent.command, sentence))
        ways += [((*way, filling), score + fit) for way, score in ways if _has_room(way, filling)]
        ways = sorted(ways, key=lambda way: -way[1])[:WAYS_KEPT]
    odds = [math.exp(score - ways[0][1]) for _, score in ways]
    return [(way, share / sum(odds)) for (way, _), share in zip(ways, odds, strict=True)]


def command_of(intent: Intent, way: Way, book: Phrasebook) -> Command:
    """With `UNSAID` in each slot that it cannot do without."""
    slots = dict(intent.fixed)
    for filling in way:
        name = filling.slot.name
        earlier = cast(tuple[Value, ...], slots.get(name, ()))
        slots[name] = (
            cast(Value, (*earlier, filling.value)) if filling.slot.repeats else filling.value
        )
    patterns = book.patterns_for(intent.command)
    if pattern := nearest_pattern(patterns, slots := _without_needless(patterns, slots)):
        for slot in (slot for slot in pattern.slots if slot.choices != FREE_WORDS):
            # The count in "add a goblin" goes without saying.
            unsaid = book.lists[slot.choices].values.get(("a",), UNSAID)
            slots.setdefault(slot.name, (UNSAID,) if slot.repeats else unsaid)
        slots = {**pattern.phrase.slots, **slots}
    return Command(intent.command, slots)


def nearest_pattern(patterns: Sequence[Pattern], slots: Mapping[str, Value]) -> Pattern | None:
    """The one with a place for most of these slots, that wants fewest others."""

    def distance(pattern: Pattern) -> tuple[int, int]:
        fixed = pattern.phrase.slots
        names = {*fixed, *(slot.name for slot in pattern.slots)}
        return len(slots.keys() - names), len(names - slots.keys())

    agreeing = (p for p in patterns if all(slots.get(k) == v for k, v in p.phrase.slots.items()))
    return min(agreeing, key=distance, default=None)


def _without_needless(patterns: Sequence[Pattern], slots: dict[str, Value]) -> dict[str, Value]:
    """Without a "me" that the phrase leaves unsaid, or an "everyone" who are only asked about."""
    for name, value in slots.items():
        others = {key: other for key, other in slots.items() if key != name}
        is_me = value == ME and any(_speaks_of_me(pattern, others) for pattern in patterns)
        if is_me or (value == EVERYONE and all(p.phrase.harmless for p in patterns)):
            return others
    return slots


def _speaks_of_me(pattern: Pattern, slots: Mapping[str, Value]) -> bool:
    names = {*pattern.phrase.slots, *(slot.name for slot in pattern.slots)}
    return names == slots.keys() and any(PRONOUNS.get(str(part)) == ME for part in pattern.parts)


def _has_room(way: Way, new: Filling) -> bool:
    taken = any(old.slot.name == new.slot.name and not new.slot.repeats for old in way)
    return not taken and not any(old.mention.overlaps(new.mention) for old in way)
