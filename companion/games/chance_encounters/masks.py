"""Asking which trait a mask covers, once, and only when a die depends on it."""

from dataclasses import replace
from typing import cast

from companion.command import parts_of
from companion.game_api.question import Question, by_place, one_of
from companion.game_api.sentences import the_one_named
from companion.game_api.turn import Turn, View
from companion.games.chance_encounters import trait_names
from companion.games.chance_encounters.names import name
from companion.prose import listed, spell
from rules.chance_encounters import traits
from rules.chance_encounters.story import TRAITS, Story
from rules.players import Player

PATIENCE = 25.0  # seconds; whether a trait matters is worth an argument


def learn_mask(turn: Turn[Story], player: Player) -> None:
    if turn.state.character_of(player).masked_trait is None:
        text = f"Which trait does {name(turn, player)}'s mask cover, one to {spell(TRAITS)}?"
        covered = turn.ask(which_trait(turn, player, text))
        turn.state = traits.learn_mask(turn.state, player, cast(int, covered))


def which_trait(view: View[Story], player: Player, text: str) -> Question:
    """Answered with its index."""
    question = one_of(text, {f"trait {spell(n + 1)}": n for n in range(TRAITS)})
    own = view.state.character_of(player).traits
    by_name = trait_names.answers_for(view, dict(enumerate(own)))
    options = (*question.options, *by_place(range(TRAITS)), *by_name.items())
    by_number = {said: n for said, n in options if " " in said}  # "the last", and not "one"
    read = the_one_named(trait_names.in_a_sentence(view, own) | by_number)
    return replace(
        question, options=options, patience=PATIENCE, read=read, outranks=("mask_trait",)
    )


def settle_masks(turn: Turn[Story]) -> None:
    """All that a walk has left in doubt, in one question. Any not answered are asked again."""
    while len(owners := list(traits.masks_in_doubt(turn.state))) > 1:
        text = f"Which trait number does each mask cover: {listed(name(turn, p) for p in owners)}?"
        taps = tuple(range(1, TRAITS + 1))
        question = Question(text, "masked", taps=taps, tap_hint="Tap each.", patience=PATIENCE)
        if len(numbers := parts_of(turn.ask(question))) <= len(owners):
            for player, number in zip(owners, numbers, strict=False):
                turn.state = traits.learn_mask(turn.state, player, cast(int, number) - 1)
    for player in owners:
        learn_mask(turn, player)
