"""What a walk must first know of the location: which it is, and how many traits it has."""

from dataclasses import replace
from typing import cast

from companion.command import Value
from companion.game_api.question import by_place, how_many, numbered, one_of
from companion.game_api.sentences import the_one_named
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import names, replies
from companion.games.chance_encounters.scenes import set_scene_at
from companion.prose import spell
from rules.chance_encounters import lore
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, Story
from rules.refusal import Refusal

_SO_MANY_TRAITS = {
    **dict.fromkeys(("no traits", "has none", "hasn't got any", "doesn't have any"), 0),
    **{f"{spell(n)} traits": n for n in range(1, MOST_LOCATION_TRAITS + 1)},
}


def ask_where(turn: Turn[Story]) -> None:
    story = turn.state
    if story.location is None and (places := list(story.standing(Purchase.LOCATION))):
        labels = [*(replies.location(story, index) for index in places), "somewhere else"]
        options = {f"location {spell(n)}": n for n in range(1, len(places) + 1)}
        text = f"Where are we? {numbered(labels)}"
        question = one_of(text, {**options, "somewhere else": 0}, answers="where")
        question = replace(question, options=question.options + by_place(question.taps))
        read = the_one_named(places_by_name(turn))
        question = replace(question, read=read, outranks=("set_location",))
        if number := int(cast(int, turn.ask(question))):
            set_scene_at(turn, places[number - 1])


def location_traits(turn: Turn[Story]) -> tuple[int, tuple[Value, ...]]:
    """How many traits this scene's location has, and their verdicts if the table gave those."""
    story = turn.state
    if story.location is not None and (known := story.traits_of(story.location)):
        return len(known), ()
    question = how_many("How many traits has the location?", answers="location_traits")
    question = replace(question, options=(("none", 0),), read=the_one_named(_SO_MANY_TRAITS))
    answer = turn.ask(question)
    while isinstance(answer, tuple) and len(answer) < 2:  # more likely a slip than a lone trait
        answer = turn.ask(question)
    count, verdicts = (len(answer), answer) if isinstance(answer, tuple) else (int(answer), ())
    if count > MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    if story.location is not None:
        turn.state = lore.count_traits(story, story.location, count)
    return count, verdicts


def places_by_name(view: View[Story]) -> dict[str, Value]:
    """Each location's number, and 0 for any other place."""
    return {**names.in_play(view)["location"], "somewhere else": 0, "elsewhere": 0}
