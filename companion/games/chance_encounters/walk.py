"""Walking the traits: the location's, the lead's, and any other main character's who is involved.

Each verdict is an action of its own, so a walk survives an argument, an undo or a power cut.
"""

from dataclasses import replace
from typing import cast

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import (
    ME,
    Question,
    by_place,
    how_many,
    numbered,
    one_of,
    which_player,
)
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import wording
from companion.games.chance_encounters.challenges import check_pools_are_open, invite_backers
from companion.games.chance_encounters.scenes import set_scene_at
from companion.prose import capital, spell
from rules.chance_encounters import lore, traits
from rules.chance_encounters.challenges import the_challenge
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import Side
from rules.chance_encounters.story import MASK, MOST_LOCATION_TRAITS, TRAITS, Story, Trait
from rules.players import Player
from rules.refusal import Refusal

PATIENCE = 25.0  # seconds; whether a trait matters is worth an argument
TAPS = "Tap once for first, twice for second, three times for neither."
VERDICTS = {1: "First", 2: "Second", 0: "Neither"}


@handler
def walk_traits(turn: Turn[Story]) -> None:
    check_pools_are_open(turn)
    if not is_walking(turn.state):
        count = _location_traits(turn)
        lead = turn.state.storyteller or turn.who(None, "Whose dilemma is it?")
        if turn.state.challenge and any(turn.state.challenge.trait_dice):
            turn.say("Counting the trait dice afresh.")
        turn.state = traits.start_walk(turn.state, count, lead)
        turn.did("starting on the traits")
        turn.tip("For each trait, say first, second or neither, or tap one, two or three.")
    turn.then(command("next_trait"))


@handler
def involve(turn: Turn[Story], player: Player) -> None:
    check_pools_are_open(turn)
    turn.state = traits.involve(turn.state, player)
    turn.did(f"involving {turn.name(player)}")
    turn.then(command("next_trait"))


@handler
def next_trait(turn: Turn[Story]) -> None:
    challenge = the_challenge(turn.state)
    if challenge.to_judge:
        text = f"{capital(trait_name(turn, challenge.to_judge[0]))}?"
        numbers = (("one", 1), ("two", 2), ("three", 0))
        question = Question(text, "verdict", numbers, taps=(1, 2, 0), patience=PATIENCE)
        if not challenge.judged:
            question = replace(question, tap_hint=TAPS)
        return turn.then(command("choose_side", verdict=turn.ask(question)))
    if set(turn.table.present) - traits.walked(challenge):
        text = "Is another main character involved?"
        hint = "Tap once if yours is, twice for no."
        question = Question(text, "another", taps=(ME, False), tap_hint=hint, patience=PATIENCE)
        if other := turn.ask(question):
            return involve(turn, str(turn.ask(which_player("Whose?")) if other is True else other))
    return end_walk(turn)


@handler
def choose_side(turn: Turn[Story], verdict: int) -> None:
    """First, second or neither, for the trait at hand or else for the speaker's story die."""
    challenge = the_challenge(turn.state)
    if not challenge.to_judge:
        return turn.then(command("back", side=verdict) if verdict else command("withdraw"))
    trait, side = challenge.to_judge[0], cast(Side | None, verdict or None)
    if trait.owner and traits.allies_of_mask(challenge, side):
        _learn_mask(turn, trait.owner)
    turn.state = traits.judge(turn.state, side)
    turn.did(f"the verdict on {trait_name(turn, trait)}")
    no_die = side and the_challenge(turn.state).trait_dice == challenge.trait_dice
    turn.say("The mask and its trait share one die." if no_die else f"{VERDICTS[verdict]}.")
    return turn.then(command("next_trait"))


@handler
def end_walk(turn: Turn[Story]) -> None:
    turn.state = traits.end_walk(turn.state)
    turn.did(turn.label or "finishing the traits")
    turn.say(wording.pools(turn, the_challenge(turn.state)))
    turn.guide("Say roll challenge when you're ready.")
    invite_backers(turn)


def is_walking(story: Story) -> bool:
    return bool(story.challenge and story.challenge.walking)


def trait_name(view: View[Story], trait: Trait) -> str:
    story, number = view.state, spell(trait.index + 1)
    if trait.owner is None:
        known = [] if story.location is None else list(story.traits_of(story.location).values())
        note = known[trait.index].note if trait.index < len(known) else ""
        return f"the location: {note}" if note else f"the location's trait {number}"
    sheet, name = story.character_of(trait.owner), view.name(trait.owner)
    if trait.index == MASK:
        return f"{name}'s mask: {sheet.mask}" if sheet.mask else f"{name}'s mask"
    note = sheet.traits[trait.index]
    return f"{name}: {note}" if note else f"{name}'s trait {number}"


def _location_traits(turn: Turn[Story]) -> int:
    """How many traits this scene's location has, asking for whatever is not known."""
    story = turn.state
    if story.location is None and (places := story.standing(Purchase.LOCATION)):
        labels = [*(wording.location(story, index) for index in places), "somewhere else"]
        options = {place.spoken or f"location {spell(i + 1)}": i for i, place in places.items()}
        question = one_of(f"Where are we? {numbered(labels)}", {**options, "somewhere else": -1})
        if (index := cast(int, turn.ask(question))) >= 0:
            set_scene_at(turn, index)
            story = turn.state
    if story.location is not None and (known := story.traits_of(story.location)):
        return len(known)
    count = cast(int, turn.ask(how_many("How many traits has the location?")))
    if count > MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    if story.location is not None:
        turn.state = lore.count_traits(story, story.location, count)
    return count


def _learn_mask(turn: Turn[Story], player: Player) -> None:
    if turn.state.character_of(player).masked_trait is None:
        text = f"Which trait does {turn.name(player)}'s mask cover, one to {spell(TRAITS)}?"
        numbers = {f"trait {spell(n + 1)}": n for n in range(TRAITS)}
        question = one_of(text, numbers)
        options = question.options + by_place(range(TRAITS))
        covered = turn.ask(replace(question, options=options, patience=PATIENCE))
        turn.state = lore.mask(turn.state, player, cast(int, covered))
