"""What the table has made up: main characters, locations, and whatever was bought."""

from dataclasses import replace
from typing import Any

from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, TRAITS, Event, Story, Thing
from rules.players import Player
from rules.refusal import Refusal


def add(story: Story, kind: Purchase, thing: Thing) -> Story:
    if thing.location is not None and len(story.traits_of(thing.location)) >= MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    thing = replace(thing, order=_next_in_order(story))
    return replace(story, things={**story.things, kind: (*story.all_of(kind), thing)})


def add_event(story: Story, event: Event) -> Story:
    """In place of an earlier one that was about the same thing."""
    for at, old in enumerate(story.events):
        if event.about and old.about == event.about:
            events = (*story.events[:at], replace(event, order=old.order), *story.events[at + 1 :])
            return replace(story, events=events)
    return replace(story, events=(*story.events, replace(event, order=_next_in_order(story))))


def numbered(story: Story, kind: Purchase, number: int) -> int:
    """The index of a location or a side character, from its `number_of`."""
    standing = list(story.standing(kind))
    if not 0 < number <= len(standing):
        is_place = kind is Purchase.LOCATION
        raise Refusal(Reason.NO_SUCH_LOCATION if is_place else Reason.NO_SUCH_CHARACTER)
    return standing[number - 1]


def forget(story: Story, kind: Purchase, index: int) -> Story:
    """Nothing is refunded, and nothing is left to counter."""
    story = replace(amend(story, kind, index, countered=True), open_spends=())
    is_here = kind is Purchase.LOCATION and story.location == index
    return replace(story, location=None) if is_here else story


def amend(story: Story, kind: Purchase, index: int, **changes: Any) -> Story:
    things = list(story.all_of(kind))
    things[index] = replace(things[index], **changes)
    return replace(story, things={**story.things, kind: tuple(things)})


def newest_location(story: Story) -> int:
    if not (locations := story.standing(Purchase.LOCATION)):
        raise Refusal(Reason.NO_NEW_LOCATION)
    return max(locations)


def count_traits(story: Story, location: int, count: int) -> Story:
    """Give a location this many traits, blank where they are kept on paper."""
    if count > MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    for extra in list(story.traits_of(location))[count:]:
        story = amend(story, Purchase.LOCATION_TRAIT, extra, countered=True)
    while len(story.traits_of(location)) < count:
        story = add(story, Purchase.LOCATION_TRAIT, Thing(location=location))
    return story


def set_scene_at(story: Story, location: int) -> Story:
    if location not in story.standing(Purchase.LOCATION):
        raise Refusal(Reason.NO_SUCH_LOCATION)
    return replace(story, location=location)


def describe(story: Story, player: Player, **details: Any) -> Story:
    character = replace(story.character_of(player), **details)
    return replace(story, characters={**story.characters, player: character})


def set_trait(story: Story, player: Player, index: int, note: str) -> Story:
    traits = list(story.character_of(player).traits)
    traits[trait_index(index)] = note
    return describe(story, player, traits=tuple(traits))


def mask(story: Story, player: Player, index: int) -> Story:
    return describe(story, player, masked_trait=trait_index(index))


def trait_index(index: int) -> int:
    if not 0 <= index < TRAITS:
        raise Refusal(Reason.NO_SUCH_TRAIT)
    return index


def _next_in_order(story: Story) -> int:
    return len(story.events) + sum(map(len, story.things.values())) + 1
