"""Walking the traits: the location's, the lead's, and any other main character's who is involved.

Each breath of verdicts is an action of its own, so a walk survives an argument, an undo or a power
cut. It reads out a whole character's traits, until the table answers for them one at a time.
"""

from dataclasses import replace
from itertools import takewhile
from typing import cast

from companion.command import EVERYONE, Value, command, parts_of
from companion.game_api.game import handler
from companion.game_api.question import (
    ME,
    ORDINALS,
    Question,
    by_place,
    how_many,
    numbered,
    one_of,
    which_player,
)
from companion.game_api.turn import Declined, Turn, View
from companion.games.chance_encounters import trait_names, wording
from companion.games.chance_encounters.challenges import (
    check_pools_are_open,
    could_be_backed,
    invite_backers,
)
from companion.games.chance_encounters.masks import PATIENCE, learn_mask, settle_masks
from companion.games.chance_encounters.names import name, stakes
from companion.games.chance_encounters.scenes import set_scene_at
from companion.prose import capital, counted, listed, spell
from rules.chance_encounters import lore, traits
from rules.chance_encounters.challenges import the_challenge, with_challenge
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import Side
from rules.chance_encounters.story import MASK, MOST_LOCATION_TRAITS, Challenge, Story, Trait
from rules.players import Player
from rules.refusal import Refusal

TAPS = "Tap once for first, twice for second, three times for neither."
VERDICTS = {1: "First", 2: "Second", 0: "Neither"}
_SIDES = {said.lower(): verdict for verdict, said in VERDICTS.items()}
_NEXT = command("next_trait")
_ALL = "all "  # as in "all neither", for the rest of one character's traits


@handler
def walk_traits(turn: Turn[Story], player: Player = "", players: tuple[Player, ...] = ()) -> None:
    check_pools_are_open(turn)
    verdicts: tuple[Value, ...] = ()
    if not is_walking(turn.state):
        count, verdicts = _location_traits(turn)
        lead = turn.state.storyteller or turn.who(None, "Whose dilemma is it?")
        if turn.state.challenge and any(turn.state.challenge.trait_dice):
            turn.say("Counting the trait dice afresh.")
        turn.state = traits.start_walk(turn.state, count, lead)
        turn.did("starting on the traits")
        if not verdicts:
            turn.tip("Say first, second or neither for each.")
    if players := tuple(filter(None, (player, *players))):
        _involve(turn, players, and_no_more=True)
    turn.then(command("choose_sides", verdicts=cast(Value, verdicts)) if verdicts else _NEXT)


@handler
def involve(turn: Turn[Story], player: Player = "", players: tuple[Player, ...] = ()) -> None:
    players = tuple(filter(None, (player, *players)))
    if not turn.state.challenge:
        if turn.state.phase.is_setup and turn.state.characters and not turn.state.rolls:
            raise Declined("We're still setting up. For a challenge anyway, say: walk the traits.")
        return turn.then(command("walk_traits", players=players))
    check_pools_are_open(turn)
    if traits.walked(turn.state.challenge).issuperset(players):
        raise Refusal(Reason.ALREADY_WALKED, player=players[0])
    _involve(turn, players, and_no_more=len(players) > 1)
    return turn.then(_NEXT)


@handler
def next_trait(turn: Turn[Story], singly: bool = False) -> None:
    challenge = the_challenge(turn.state)
    if challenge.to_judge:
        whole = turn.can_hear and not singly
        asked = _at_hand(challenge) if whole else challenge.to_judge[:1]
        question = _which_side(turn, _prompt(turn, asked), "verdict")
        if not challenge.judged:
            question = replace(question, tap_hint=TAPS)
        named, *verdict = parts_of(answer := turn.ask(question))
        if trait_names.is_key(named) and verdict[1:]:
            return turn.then(command("judge_traits", said=tuple(map(str, parts_of(answer)))))
        if trait_names.is_key(named):
            side = {"verdict": verdict[0]} if verdict else {}
            return turn.then(command("judge_trait", named_trait=named, **side))
        if isinstance(answer, tuple):
            return turn.then(command("choose_sides", verdicts=answer))
        return turn.then(command("choose_side", verdict=answer))
    others = tuple(p for p in turn.table.present if p not in traits.walked(challenge))
    if others and not challenge.all_involved:
        text = "Is another main character involved?"
        hint = "Tap once if yours is, twice for no."
        question = Question(text, "another", taps=(ME, False), tap_hint=hint, patience=PATIENCE)
        if answer := turn.ask(question):
            answer = turn.ask(which_player("Whose?")) if answer is True else answer
            named = others if answer == EVERYONE else tuple(map(str, parts_of(answer)))
            is_led = turn.can_hear and all(turn.state.stakes)  # and so is asked only once
            _involve(turn, named, and_no_more=is_led or len(named) > 1)
            return turn.then(command("next_trait", singly=singly))
    return end_walk(turn, briefly=turn.can_hear and not singly)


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
    was_alone = trait.owner is None and not challenge.judged and len(_at_hand(challenge)) == 1
    return turn.then(command("next_trait", singly=not was_alone))


@handler
def choose_sides(turn: Turn[Story], verdicts: tuple[str, ...]) -> None:
    """Several verdicts in one breath, for the traits in the order that they were read out."""
    before = turn.state
    if len(verdicts) == 1 and verdicts[0] in _SIDES:
        return choose_side(turn, _SIDES[verdicts[0]])
    if not (waiting := the_challenge(before).to_judge):
        raise Declined("No traits are waiting. Say: walk the traits.")
    for said in verdicts:
        if not (challenge := the_challenge(turn.state)).to_judge:
            turn.state = before
            turn.say(f"That's too many for {counted(len(waiting), 'trait')}.")
            return turn.then(_NEXT)
        side = cast(Side | None, _SIDES[said.removeprefix(_ALL)] or None)
        for _ in _at_hand(challenge) if said.startswith(_ALL) else range(1):
            turn.state = traits.judge(turn.state, side)
    owner = waiting[0].owner
    turn.did(f"the verdicts on {turn.name(owner) if owner else 'the location'}'s traits")
    _say_the_score(turn)
    return turn.then(_NEXT)


@handler
def judge_trait(turn: Turn[Story], named_trait: str, verdict: int | None = None) -> None:
    """Any trait, in or after a walk. Naming another character's involves them."""
    check_pools_are_open(turn)
    trait, was = trait_names.trait_for(named_trait), the_challenge(turn.state)
    called = trait_name(turn, trait)
    if verdict is None:
        verdict = cast(int, turn.ask(_which_side(turn, f"{capital(called)}?", "one_verdict")))
    _judge(turn, trait, verdict)
    turn.did(f"the verdict on {called}")
    turn.say(f"{capital(called)}, {VERDICTS[verdict].lower()}.")
    if was.walking:
        return turn.then(_NEXT)
    # A mask may be in doubt again, which only the end of a walk settles.
    turn.state = with_challenge(turn.state, replace(the_challenge(turn.state), walking=True))
    return end_walk(turn, briefly=True)


@handler
def judge_traits(turn: Turn[Story], said: tuple[str, ...]) -> None:
    """Several traits, each followed by its verdict, and perhaps one verdict for all the rest."""
    check_pools_are_open(turn)
    at_hand = _at_hand(the_challenge(turn.state))
    for key, verdict in zip(said[::2], said[1::2], strict=False):
        _judge(turn, trait_names.trait_for(key), int(verdict))
    if said[-1].startswith(_ALL):
        for trait in (t for t in the_challenge(turn.state).to_judge if t in at_hand):
            _judge(turn, trait, _SIDES[said[-1].removeprefix(_ALL)])
    turn.did("the verdicts on those traits")
    _say_the_score(turn)
    turn.then(_NEXT)


@handler
def skip_traits(turn: Turn[Story]) -> None:
    if not is_walking(turn.state):
        raise Declined("No traits are waiting. Say: walk the traits.")
    end_walk(turn, briefly=True)


@handler
def end_walk(turn: Turn[Story], briefly: bool = False) -> None:
    settle_masks(turn)
    turn.state = traits.end_walk(turn.state)
    turn.did(turn.label or "finishing the traits")
    turn.say(wording.pools(turn, the_challenge(turn.state)))
    if briefly:
        turn.guide("Back a side, or roll." if could_be_backed(turn) else "Roll when ready.")
    else:
        turn.guide("Say roll challenge when you're ready.")
        invite_backers(turn)


def resume_walk(turn: Turn[Story]) -> None:
    if turn.state.challenge and turn.state.challenge.to_judge and not turn.throw_wanted:
        turn.then(_NEXT)


def is_walking(story: Story) -> bool:
    return bool(story.challenge and story.challenge.walking)


def trait_name(view: View[Story], trait: Trait) -> str:
    note, number = trait_names.note_of(view.state, trait), spell(trait.index + 1)
    who = name(view, trait.owner) if trait.owner else "the location"
    if trait.owner and trait.index == MASK:
        return f"{who}'s mask: {note}" if note else f"{who}'s mask"
    return f"{who}: {note}" if note else f"{who}'s trait {number}"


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


def _which_side(view: View[Story], text: str, answers: str) -> Question:
    options = (("one", 1), ("two", 2), ("three", 0), *stakes(view).items())
    return Question(text, answers, options, (1, 2, 0), patience=PATIENCE)


def _at_hand(challenge: Challenge) -> tuple[Trait, ...]:
    """What is left of one character's traits, or of the location's."""
    return tuple(takewhile(lambda t: t.owner == challenge.to_judge[0].owner, challenge.to_judge))


def _prompt(view: View[Story], asked: tuple[Trait, ...]) -> str:
    story, first = view.state, asked[0]
    if len(asked) == 1:
        return f"{capital(trait_name(view, first))}?"
    if first.owner:
        whose, notes = name(view, first.owner), story.character_of(first.owner).traits
    else:
        known = {} if story.location is None else story.traits_of(story.location)
        whose, notes = "the location", tuple(trait.note for trait in known.values())
    numbers = [trait.index for trait in asked if not (trait.owner and trait.index == MASK)]
    mask = ", and mask" * (len(numbers) < len(asked))
    if not any(notes):
        which = "last " * bool(first.index) + counted(len(numbers), "trait").removeprefix("one ")
        return capital(f"{whose}'s {which}{mask}?")
    said = (
        notes[n] if notes[n:] and notes[n] else f"the unnamed {ORDINALS[n]} trait" for n in numbers
    )
    return capital(f"{whose}: {'; '.join(said)}{'; and mask' * bool(mask)}?")


def _involve(turn: Turn[Story], players: tuple[Player, ...], *, and_no_more: bool) -> None:
    for player in players:
        if player not in traits.walked(the_challenge(turn.state)):
            turn.state = traits.involve(turn.state, player)
    challenge = replace(the_challenge(turn.state), all_involved=and_no_more)
    turn.state = replace(turn.state, challenge=challenge)
    turn.did(turn.label or f"involving {listed(map(turn.name, players))}")


def _location_traits(turn: Turn[Story]) -> tuple[int, tuple[Value, ...]]:
    """How many traits this scene's location has, and their verdicts if the table gave those."""
    _ask_where(turn)
    story = turn.state
    if story.location is not None and (known := story.traits_of(story.location)):
        return len(known), ()
    question = how_many("How many traits has the location?", answers="location_traits")
    answer = turn.ask(question)
    while isinstance(answer, tuple) and len(answer) < 2:  # more likely a slip than a lone trait
        answer = turn.ask(question)
    count, verdicts = (len(answer), answer) if isinstance(answer, tuple) else (int(answer), ())
    if count > MOST_LOCATION_TRAITS:
        raise Refusal(Reason.TOO_MANY_LOCATION_TRAITS)
    if story.location is not None:
        turn.state = lore.count_traits(story, story.location, count)
    return count, verdicts


def _ask_where(turn: Turn[Story]) -> None:
    story = turn.state
    if story.location is None and (places := list(story.standing(Purchase.LOCATION))):
        labels = [*(wording.location(story, index) for index in places), "somewhere else"]
        options = {f"location {spell(n)}": n for n in range(1, len(places) + 1)}
        text = f"Where are we? {numbered(labels)}"
        question = one_of(text, {**options, "somewhere else": 0}, answers="where")
        question = replace(question, options=question.options + by_place(question.taps))
        if number := int(cast(int, turn.ask(question))):
            set_scene_at(turn, places[number - 1])
