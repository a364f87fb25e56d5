"""Counting a trait for one side, the other or neither."""

from dataclasses import replace
from typing import cast

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import trait_names
from companion.games.chance_encounters.challenges import check_pools_are_open
from companion.games.chance_encounters.masks import learn_mask
from companion.games.chance_encounters.trait_prompts import (
    of_one_owner,
    short_name,
    trait_name,
    traits_at_hand,
    which_side,
)
from companion.games.chance_encounters.walk import NEXT_TRAIT, NONE_WAITING, end_walk
from companion.prose import capital, counted, sentence, spell
from rules.chance_encounters import traits
from rules.chance_encounters.challenges import the_challenge, with_challenge
from rules.chance_encounters.sets import SIDES, Side
from rules.chance_encounters.story import Story, Trait

VERDICTS = {1: "First", 2: "Second", 0: "Neither"}
_SIDES = {said.lower(): verdict for verdict, said in VERDICTS.items()}
_ALL = "all "  # as in "all neither", for the rest of one character's traits


@handler
def choose_side(turn: Turn[Story], verdict: int) -> None:
    """First, second or neither, for the trait at hand or else for the speaker's story die."""
    challenge = the_challenge(turn.state)
    if not challenge.to_judge:
        return turn.then(command("back", side=verdict) if verdict else command("withdraw"))
    trait, side = challenge.to_judge[0], cast(Side | None, verdict or None)
    if trait.owner and traits.allies_of_mask(challenge, side):
        learn_mask(turn, trait.owner)
    turn.state = traits.judge(turn.state, side)
    turn.did(f"the verdict on {trait_name(turn, trait)}")
    no_die = side and the_challenge(turn.state).trait_dice == challenge.trait_dice
    turn.say("The mask and its trait share one die." if no_die else f"{VERDICTS[verdict]}.")
    was_alone = (
        trait.owner is None and not challenge.judged and not of_one_owner(challenge.to_judge)[1:]
    )
    return turn.then(command("next_trait", singly=not was_alone))


@handler
def choose_sides(turn: Turn[Story], verdicts: tuple[str, ...]) -> None:
    """Several verdicts in one breath, for the traits in the order that they were read out."""
    before = turn.state
    if len(verdicts) == 1 and verdicts[0] in _SIDES:
        return choose_side(turn, _SIDES[verdicts[0]])
    if not (waiting := the_challenge(before).to_judge):
        raise Declined(NONE_WAITING)
    for said in verdicts:
        if not the_challenge(turn.state).to_judge:
            turn.state = before
            turn.say(f"That's too many for {counted(len(waiting), 'trait')}.")
            return turn.then(NEXT_TRAIT)
        side = cast(Side | None, _SIDES[said.removeprefix(_ALL)] or None)
        for _ in traits_at_hand(turn) if said.startswith(_ALL) else range(1):
            turn.state = traits.judge(turn.state, side)
    owner = waiting[0].owner
    turn.did(f"the verdicts on {turn.name(owner) if owner else 'the location'}'s traits")
    _say_the_score(turn)
    return turn.then(NEXT_TRAIT)


@handler
def judge_trait(turn: Turn[Story], named_trait: str, verdict: int | None = None) -> None:
    """Any trait, in or after a walk. Naming another character's involves them."""
    check_pools_are_open(turn)
    trait, was = trait_names.trait_for(named_trait), the_challenge(turn.state)
    called = trait_name(turn, trait)
    if verdict is None:
        verdict = cast(
            int, turn.ask(which_side(turn, f"{capital(called)}. Which side?", "one_verdict"))
        )
    _judge(turn, trait, verdict)
    turn.did(f"the verdict on {called}")
    turn.say(f"{capital(called)}, {VERDICTS[verdict].lower()}.")
    if was.walking:
        return turn.then(NEXT_TRAIT)
    # A mask may be in doubt again, which only the end of a walk settles.
    turn.state = with_challenge(turn.state, replace(the_challenge(turn.state), walking=True))
    return end_walk(turn, briefly=True)


@handler
def judge_traits(turn: Turn[Story], said: tuple[str, ...]) -> None:
    """Several traits, each followed by its verdict, and perhaps one verdict for all the rest."""
    check_pools_are_open(turn)
    at_hand = traits_at_hand(turn)
    judged = {trait_names.trait_for(k): int(v) for k, v in zip(said[::2], said[1::2], strict=False)}
    if said[-1].startswith(_ALL):
        judged |= {t: _SIDES[said[-1].removeprefix(_ALL)] for t in at_hand if t not in judged}
    for trait, verdict in judged.items():
        _judge(turn, trait, verdict)
    turn.did("the verdicts on those traits")
    for side in SIDES:
        if own := [short_name(turn.state, trait) for trait, its in judged.items() if its == side]:
            turn.say(sentence(f"{VERDICTS[side]}: {'; '.join(own)}"))
    _say_the_score(turn)
    turn.then(NEXT_TRAIT)


def _judge(turn: Turn[Story], trait: Trait, verdict: int) -> None:
    challenge = the_challenge(turn.state)
    if trait.owner and trait.owner not in traits.walked(challenge) and challenge.walking:
        turn.state = traits.involve(turn.state, trait.owner)
    turn.state = traits.judge(turn.state, cast(Side | None, verdict or None), trait)


def _say_the_score(turn: Turn[Story]) -> None:
    """Unless the walk is over, as its end reads the pools."""
    challenge = the_challenge(turn.state)
    is_last = not challenge.to_judge and (
        challenge.all_involved or traits.walked(challenge).issuperset(turn.table.present)
    )
    if not is_last:
        turn.say(f"{capital(' against '.join(spell(n or 0) for n in challenge.trait_dice))}.")
