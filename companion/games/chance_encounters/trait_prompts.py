"""Which traits a walk asks about next, and in what words."""

from itertools import groupby, takewhile

from companion.game_api.question import ORDINALS, Question
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import trait_names
from companion.games.chance_encounters.masks import PATIENCE
from companion.games.chance_encounters.names import name, stakes
from companion.prose import capital, counted, spell
from rules.chance_encounters.challenges import the_challenge
from rules.chance_encounters.story import MASK, Story, Trait


def trait_name(view: View[Story], trait: Trait) -> str:
    note, number = trait_names.note_of(view.state, trait), spell(trait.index + 1)
    who = name(view, trait.owner) if trait.owner else "the location"
    if trait.owner and trait.index == MASK:
        return f"{who}'s mask: {note}" if note else f"{who}'s mask"
    return f"{who}: {note}" if note else f"{who}'s trait {number}"


def short_name(story: Story, trait: Trait) -> str:
    if trait.owner and trait.index == MASK:
        return "the mask"
    return trait_names.note_of(story, trait) or f"trait {spell(trait.index + 1)}"


def which_side(view: View[Story], text: str, answers: str) -> Question:
    options = (("one", 1), ("two", 2), ("three", 0), *stakes(view).items())
    return Question(text, answers, options, (1, 2, 0), patience=PATIENCE)


def leads_the_walk(turn: Turn[Story]) -> bool:
    """A challenge whose sides have names is asked about in as few questions as will do."""
    return turn.can_hear and any(turn.state.stakes)


def traits_at_hand(turn: Turn[Story]) -> tuple[Trait, ...]:
    """What is left of one character's traits, or of the location's. If led, of both together."""
    waiting = the_challenge(turn.state).to_judge
    first = of_one_owner(waiting)
    is_joined = leads_the_walk(turn) and not any(trait.owner for trait in first)
    return first + of_one_owner(waiting[len(first) :]) * is_joined


def of_one_owner(waiting: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(takewhile(lambda trait: trait.owner == waiting[0].owner, waiting))


def prompt_for(turn: Turn[Story], asked: tuple[Trait, ...]) -> str:
    if len(asked) == 1:
        return f"{capital(trait_name(turn, asked[0]))}?"
    lists = ". ".join(_listed(turn, [*own]) for _, own in groupby(asked, lambda t: t.owner))
    return f"{lists}. Which count, and for which side?" if leads_the_walk(turn) else f"{lists}?"


def _listed(view: View[Story], own: list[Trait]) -> str:
    story, first = view.state, own[0]
    if first.owner:
        whose, notes = name(view, first.owner), story.character_of(first.owner).traits
    else:
        known = {} if story.location is None else story.traits_of(story.location)
        whose, notes = "the location", tuple(trait.note for trait in known.values())
    numbers = [trait.index for trait in own if not (trait.owner and trait.index == MASK)]
    mask = ", and mask" * (len(numbers) < len(own))
    if not any(notes):
        which = "last " * bool(first.index) + counted(len(numbers), "trait").removeprefix("one ")
        return capital(f"{whose}'s {which}{mask}")
    said = (
        notes[n] if notes[n:] and notes[n] else f"the unnamed {ORDINALS[n]} trait" for n in numbers
    )
    return capital(f"{whose}: {'; '.join(said)}{'; and mask' * bool(mask)}")
