"""The story's people and places, each with a page of the keepsake."""

from collections.abc import Iterator

from companion.game_api.game import Page, character_page
from companion.game_api.turn import View
from companion.games.chance_encounters import replies
from companion.prose import capital
from rules.chance_encounters.chart import RELATIONSHIPS, Purchase
from rules.chance_encounters.story import Story


def subjects(view: View[Story]) -> Iterator[Page]:
    """What nobody put in words has no page."""
    story = view.state
    for seat in view.table.seats:
        own = story.character_of(seat.player).name
        yield character_page(seat.name, own, replies.character(story, seat.player))
    for who in story.standing(Purchase.NEW_CHARACTER).values():
        if who.note:
            by = [f"Brought in by {view.name(who.buyer)}"] if who.buyer else []
            yield Page(who.note, by, called=[who.note])
    for index, place in story.standing(Purchase.LOCATION).items():
        if place.note:
            moods = [capital(trait.note) for trait in story.traits_of(index).values() if trait.note]
            yield Page(place.note, moods, called=[place.note])
    # These were never bought, so no scene tells of them.
    things = (t for kind in (Purchase.FACT, *RELATIONSHIPS) for t in story.standing(kind).values())
    if given := [capital(thing.note) for thing in things if thing.note and not thing.buyer]:
        yield Page("Known from the start", given)
