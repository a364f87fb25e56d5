"""Walking the traits: the location's, the lead's, and any other main character's who is involved.

Each breath of verdicts is an action of its own, so a walk survives an argument, an undo or a power
cut. It reads out a whole character's traits, until the table answers for them one at a time.
"""

from dataclasses import replace
from typing import cast

from companion.command import EVERYONE, Value, command, parts_of
from companion.game_api.game import handler
from companion.game_api.question import ME, Question, which_player
from companion.game_api.sentences import named_in
from companion.game_api.turn import Declined, Turn, View
from companion.games.chance_encounters import names, replies, trait_names
from companion.games.chance_encounters.challenges import (
    check_pools_are_open,
    could_be_backed,
    invite_backers,
)
from companion.games.chance_encounters.masks import PATIENCE, settle_masks
from companion.games.chance_encounters.trait_prompts import (
    leads_the_walk,
    prompt_for,
    traits_at_hand,
    which_side,
)
from companion.games.chance_encounters.verdicts import verdicts_in
from companion.games.chance_encounters.whereabouts import ask_where, location_traits
from companion.phrases.words import Words
from companion.prose import listed
from rules.chance_encounters import traits
from rules.chance_encounters.challenges import the_challenge
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Story
from rules.players import Player
from rules.refusal import Refusal

TAPS = "Tap once for first, twice for second, three times for neither."
NEXT_TRAIT = command("next_trait")
_HOW = "Say a trait and its side, or first, second or neither for each in turn."
PLAY_IT_OUT = "Play it out. When the choice can't wait, say: settle the challenge."
NONE_WAITING = "No traits are waiting. Say: walk the traits."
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
            ask_where(turn)
        count, verdicts = location_traits(turn)
        lead = turn.state.storyteller or turn.who(None, "Whose dilemma is it?")
        if turn.state.challenge and any(turn.state.challenge.trait_dice):
            turn.say("Counting the trait dice afresh.")
        turn.state = traits.start_walk(turn.state, count, lead)
        turn.did("starting on the traits")
        if not (verdicts or leads_the_walk(turn)):
            turn.tip("Say first, second or neither for each.")
    if (players := tuple(filter(None, (player, *players)))) or alone:
        _involve(turn, players, and_no_more=True)
    turn.then(command("choose_sides", verdicts=cast(Value, verdicts)) if verdicts else NEXT_TRAIT)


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
    return turn.then(NEXT_TRAIT)


@handler
def next_trait(turn: Turn[Story], singly: bool = False) -> None:
    challenge = the_challenge(turn.state)
    if challenge.to_judge:
        is_led = leads_the_walk(turn)
        asked = (
            traits_at_hand(turn)
            if is_led or (turn.can_hear and not singly)
            else challenge.to_judge[:1]
        )
        question = which_side(turn, prompt_for(turn, asked), "verdict")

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
    has_company = leads_the_walk(turn) and len(traits.walked(challenge)) > 1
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
            _involve(turn, named, and_no_more=leads_the_walk(turn) or len(named) > 1)
            return turn.then(command("next_trait", singly=singly))
    return end_walk(turn, briefly=turn.can_hear and not singly)


@handler
def skip_traits(turn: Turn[Story]) -> None:
    if not is_walking(turn.state):
        raise Declined(NONE_WAITING)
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
        turn.then(NEXT_TRAIT)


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


def is_not_yet(words: Words) -> bool:
    return bool(named_in(words, dict.fromkeys(_NOT_YET, True)))


def is_walking(story: Story) -> bool:
    return bool(story.challenge and story.challenge.walking)


def _put_off(turn: Turn[Story]) -> None:
    """If nothing is counted yet the challenge closes, so that taps still spend."""
    challenge = the_challenge(turn.state)
    if not (challenge.judged or challenge.backings):
        turn.state = replace(turn.state, challenge=None)
        turn.did("putting off the traits")
    turn.say(PLAY_IT_OUT)


def _involve(turn: Turn[Story], players: tuple[Player, ...], *, and_no_more: bool) -> None:
    for player in players:
        if player not in traits.walked(the_challenge(turn.state)):
            turn.state = traits.involve(turn.state, player)
    challenge = replace(the_challenge(turn.state), all_involved=and_no_more)
    turn.state = replace(turn.state, challenge=challenge)
    turn.did(turn.label or f"involving {listed(map(turn.name, players))}")
