"""Walking the traits: the location's, the lead's, and any other main character's who is involved.

Each breath of verdicts is an action of its own, so a walk survives an argument, an undo or a power
cut. It reads out a whole character's traits, until the table answers for them one at a time.
"""

from dataclasses import replace
from itertools import groupby, takewhile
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
from companion.game_api.sentences import named_in, the_one_named
from companion.game_api.turn import Declined, Turn, View
from companion.games.chance_encounters import names, replies, trait_names
from companion.games.chance_encounters.challenges import (
    check_pools_are_open,
    could_be_backed,
    invite_backers,
)
from companion.games.chance_encounters.masks import PATIENCE, learn_mask, settle_masks
from companion.games.chance_encounters.names import name, stakes
from companion.games.chance_encounters.scenes import set_scene_at
from companion.games.chance_encounters.verdicts import verdicts_in
from companion.phrases.words import Words
from companion.prose import capital, counted, listed, sentence, spell
from rules.chance_encounters import lore, traits
from rules.chance_encounters.challenges import the_challenge, with_challenge
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES, Side
from rules.chance_encounters.story import MASK, MOST_LOCATION_TRAITS, Story, Trait
from rules.players import Player
from rules.refusal import Refusal

TAPS = "Tap once for first, twice for second, three times for neither."
VERDICTS = {1: "First", 2: "Second", 0: "Neither"}
_SIDES = {said.lower(): verdict for verdict, said in VERDICTS.items()}
_NEXT = command("next_trait")
_ALL = "all "  # as in "all neither", for the rest of one character's traits
_HOW = "Say a trait and its side, or first, second or neither for each in turn."
_SO_MANY_TRAITS = {
    **dict.fromkeys(("no traits", "has none", "hasn't got any", "doesn't have any"), 0),
    **{f"{spell(n)} traits": n for n in range(1, MOST_LOCATION_TRAITS + 1)},
}
PLAY_IT_OUT = "Play it out. When the choice can't wait, say: settle the challenge."
_LATER = "(later)"
_NOT_YET = ("not yet", "later", "not now", "play it out", "play the scene")
_JUDGING = ("judge_trait", "choose_side", "choose_sides", "skip_traits", "withdrawn", "hang_on")
INVOLVING = ("involve", "walk_traits", "come_back")  # what "Carl is here too" may be taken for
_HOW_MANY = {
    **dict.fromkeys(("everyone", "everybody", "all of us", "all of them"), EVERYONE),
    **dict.fromkeys(("nobody", "no one", "none", "alone", "just her", "just him", "just me"), ""),
}


@handler
def walk_traits(
    turn: Turn[Story],
    player: Player = "",
    players: tuple[Player, ...] = (),
    alone: bool = False,
    elsewhere: bool = False,
) -> None:
    check_pools_are_open(turn)
    verdicts: tuple[Value, ...] = ()
    if not is_walking(turn.state):
        if not elsewhere:
            _ask_where(turn)
        count, verdicts = _location_traits(turn)
        lead = turn.state.storyteller or turn.who(None, "Whose dilemma is it?")
        if turn.state.challenge and any(turn.state.challenge.trait_dice):
            turn.say("Counting the trait dice afresh.")
        turn.state = traits.start_walk(turn.state, count, lead)
        turn.did("starting on the traits")
        if not (verdicts or _is_led(turn)):
            turn.tip("Say first, second or neither for each.")
    if (players := tuple(filter(None, (player, *players)))) or alone:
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
        is_led = _is_led(turn)
        asked = (
            _at_hand(turn) if is_led or (turn.can_hear and not singly) else challenge.to_judge[:1]
        )
        question = _which_side(turn, _prompt(turn, asked), "verdict")

        def read(words: Words) -> Value | None:
            said = verdicts_in(turn, asked, words, is_all=is_led)
            return _LATER if not said and is_led and is_not_yet(words) else said

        question = replace(
            question,
            tap_hint="" if challenge.judged else TAPS,
            read=read,
            outranks=_JUDGING,
            advice=_HOW if asked[1:] else "Say first, second or neither.",
        )
        named, *verdict = parts_of(answer := turn.ask(question))
        if answer == _LATER:
            return _put_off(turn)
        if trait_names.is_key(named) and verdict[1:]:
            return turn.then(command("judge_traits", said=tuple(map(str, parts_of(answer)))))
        if trait_names.is_key(named):
            side = {"verdict": int(str(verdict[0]))} if verdict else {}
            return turn.then(command("judge_trait", named_trait=named, **side))
        if isinstance(answer, tuple):
            return turn.then(command("choose_sides", verdicts=answer))
        return turn.then(command("choose_side", verdict=answer))
    others = tuple(p for p in turn.table.present if p not in traits.walked(challenge))
    has_company = _is_led(turn) and len(traits.walked(challenge)) > 1
    if others and not (challenge.all_involved or has_company):
        text = "Is another main character involved?"
        hint = "Tap once if yours is, twice for no."
        question = Question(text, "another", taps=(ME, False), tap_hint=hint, patience=PATIENCE)

        def who(words: Words) -> Value | None:
            named = involved_in(turn, words)
            return named if named is None else named or False

        if answer := turn.ask(replace(question, read=who, outranks=INVOLVING)):
            answer = turn.ask(which_player("Whose?")) if answer is True else answer
            named = others if answer == EVERYONE else tuple(map(str, parts_of(answer)))
            _involve(turn, named, and_no_more=_is_led(turn) or len(named) > 1)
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
    was_alone = (
        trait.owner is None and not challenge.judged and not _of_one_owner(challenge.to_judge)[1:]
    )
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
        if not the_challenge(turn.state).to_judge:
            turn.state = before
            turn.say(f"That's too many for {counted(len(waiting), 'trait')}.")
            return turn.then(_NEXT)
        side = cast(Side | None, _SIDES[said.removeprefix(_ALL)] or None)
        for _ in _at_hand(turn) if said.startswith(_ALL) else range(1):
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
        verdict = cast(
            int, turn.ask(_which_side(turn, f"{capital(called)}. Which side?", "one_verdict"))
        )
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
    at_hand = _at_hand(turn)
    judged = {trait_names.trait_for(k): int(v) for k, v in zip(said[::2], said[1::2], strict=False)}
    if said[-1].startswith(_ALL):
        judged |= {t: _SIDES[said[-1].removeprefix(_ALL)] for t in at_hand if t not in judged}
    for trait, verdict in judged.items():
        _judge(turn, trait, verdict)
    turn.did("the verdicts on those traits")
    for side in SIDES:
        if own := [_called(turn.state, trait) for trait, its in judged.items() if its == side]:
            turn.say(sentence(f"{VERDICTS[side]}: {'; '.join(own)}"))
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
    turn.say(replies.pools(turn, the_challenge(turn.state)))
    if briefly:
        turn.guide("Back a side, or roll." if could_be_backed(turn) else "Roll when ready.")
    else:
        turn.guide("Say roll challenge when you're ready.")
        invite_backers(turn)


def resume_walk(turn: Turn[Story]) -> None:
    if turn.state.challenge and turn.state.challenge.to_judge and not turn.throw_wanted:
        turn.then(_NEXT)


def involved_in(view: View[Story], words: Words) -> tuple[Player, ...] | None:
    """The other main characters that a sentence names. None if it says nothing of that."""
    others = tuple(p for p in view.table.present if p != view.state.storyteller)
    named = named_in(words, {**names.players(view), **_HOW_MANY})
    if players := tuple(p for p in others if p in named or EVERYONE in named):
        return players
    has_no_traits = view.state.storyteller in named or named_in(
        words, names.in_play(view)["character"]
    )
    is_all = has_no_traits and {"just", "only"} & set(words)
    return () if "" in named or is_all else None


def places_by_name(view: View[Story]) -> dict[str, Value]:
    """Each location's number, and 0 for any other place."""
    return {**names.in_play(view)["location"], "somewhere else": 0, "elsewhere": 0}


def is_not_yet(words: Words) -> bool:
    return bool(named_in(words, dict.fromkeys(_NOT_YET, True)))


def is_walking(story: Story) -> bool:
    return bool(story.challenge and story.challenge.walking)


def trait_name(view: View[Story], trait: Trait) -> str:
    note, number = trait_names.note_of(view.state, trait), spell(trait.index + 1)
    who = name(view, trait.owner) if trait.owner else "the location"
    if trait.owner and trait.index == MASK:
        return f"{who}'s mask: {note}" if note else f"{who}'s mask"
    return f"{who}: {note}" if note else f"{who}'s trait {number}"


def _put_off(turn: Turn[Story]) -> None:
    """If nothing is counted yet the challenge closes, so that taps still spend."""
    challenge = the_challenge(turn.state)
    if not (challenge.judged or challenge.backings):
        turn.state = replace(turn.state, challenge=None)
        turn.did("putting off the traits")
    turn.say(PLAY_IT_OUT)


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


def _is_led(turn: Turn[Story]) -> bool:
    """A challenge whose sides have names is asked about in as few questions as will do."""
    return turn.can_hear and any(turn.state.stakes)


def _at_hand(turn: Turn[Story]) -> tuple[Trait, ...]:
    """What is left of one character's traits, or of the location's. If led, of both together."""
    waiting = the_challenge(turn.state).to_judge
    first = _of_one_owner(waiting)
    is_joined = _is_led(turn) and not any(trait.owner for trait in first)
    return first + _of_one_owner(waiting[len(first) :]) * is_joined


def _of_one_owner(waiting: tuple[Trait, ...]) -> tuple[Trait, ...]:
    return tuple(takewhile(lambda trait: trait.owner == waiting[0].owner, waiting))


def _called(story: Story, trait: Trait) -> str:
    if trait.owner and trait.index == MASK:
        return "the mask"
    return trait_names.note_of(story, trait) or f"trait {spell(trait.index + 1)}"


def _prompt(turn: Turn[Story], asked: tuple[Trait, ...]) -> str:
    if len(asked) == 1:
        return f"{capital(trait_name(turn, asked[0]))}?"
    lists = ". ".join(_listed(turn, [*own]) for _, own in groupby(asked, lambda t: t.owner))
    return f"{lists}. Which count, and for which side?" if _is_led(turn) else f"{lists}?"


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


def _involve(turn: Turn[Story], players: tuple[Player, ...], *, and_no_more: bool) -> None:
    for player in players:
        if player not in traits.walked(the_challenge(turn.state)):
            turn.state = traits.involve(turn.state, player)
    challenge = replace(the_challenge(turn.state), all_involved=and_no_more)
    turn.state = replace(turn.state, challenge=challenge)
    turn.did(turn.label or f"involving {listed(map(turn.name, players))}")


def _location_traits(turn: Turn[Story]) -> tuple[int, tuple[Value, ...]]:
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


def _ask_where(turn: Turn[Story]) -> None:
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
