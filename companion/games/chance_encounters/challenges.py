"""Opening, backing and rolling a challenge."""

from dataclasses import replace
from typing import cast

from companion.command import command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import how_many
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import wording
from companion.games.chance_encounters.spending import POOLS_ARE_FIXED
from companion.games.chance_encounters.wording import SIDE, house_rules, left
from companion.prose import capital, counted, listed, percent, spelt
from rules.chance_encounters import challenges
from rules.chance_encounters.odds import first_side_wins
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES, Side
from rules.chance_encounters.story import Phase, Roll, Story
from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal


@handler
def roll(
    turn: Turn[Story], first: int | None = None, second: int | None = None, fresh: bool = False
) -> None:
    before = turn.state.challenge
    fresh |= before is None or before.walking
    if not _set_dice(turn, first, second):
        return turn.then(command("roll", fresh=fresh))
    challenge = challenges.the_challenge(turn.state)
    # Players get a last chance to back a side that they have not yet heard about.
    news = fresh or (0 in challenges.pools(challenge, house_rules(turn)) and challenge != before)
    if news and _could_be_backed(turn):
        turn.say(f"{wording.pools(turn, challenge)} Tap to back a side, then say roll challenge.")
        return invite_backers(turn)
    return turn.then(command("throw_challenge"))


@saved_handler("throw_challenge")
def throw_challenge(turn: Turn[Story]) -> None:
    def throw(side: Side, dice: int, ties: int) -> Faces:
        if ties and side == 1 and turn.table.real_dice:
            turn.say("A complete tie, so throw again.")
        return turn.throw(dice, SIDE[side], id=f"side-{side}")

    before, rules = turn.state, house_rules(turn)
    first, second = challenges.pools(challenges.the_challenge(before), rules)
    if turn.table.real_dice and bool(first) != bool(second):
        turn.state = challenges.walk_over(before, 1 if first else 2)
    else:
        turn.state = challenges.roll(before, rules, throw)
    result = cast(Roll, turn.state.last_roll)
    turn.did("the roll")
    turn.say(wording.verdict(result.verdict))
    turn.record(_backers(turn, before) + wording.verdict(result.verdict), result.sides)
    if before.phase.is_solo:
        turn.remind(f"By the book, {before.phase} have no challenge.")
    elif before.phase is Phase.STORY and before.storyteller and before.rolls_this_scene:
        turn.remind("By the book, a scene has just one challenge.")


@handler
def new_challenge(turn: Turn[Story], first: int | None = None, second: int | None = None) -> None:
    check_pools_are_open(turn)
    if (old := turn.state.challenge) and first is None:
        turn.state = replace(turn.state, challenge=replace(old, trait_dice=(None, None)))
    count_sides(turn, first, second)


@handler
def count_sides(turn: Turn[Story], first: int | None = None, second: int | None = None) -> None:
    if _set_dice(turn, first, second):
        _read_pools(turn)
    else:
        turn.then(command("count_sides"))


@handler
def set_side(turn: Turn[Story], side: Side, dice: int) -> None:
    check_pools_are_open(turn)
    turn.state = challenges.set_trait_dice(
        turn.state, *((dice, None) if side == 1 else (None, dice))
    )
    turn.did(f"the {SIDE[side]}'s dice")
    _read_pools(turn)


@handler
def change_side(turn: Turn[Story], side: Side, sign: int, dice: int) -> None:
    was = challenges.the_challenge(turn.state).trait_dice[side - 1] or 0
    if was + sign * dice < 0:
        raise Declined(f"The {SIDE[side]} has only {counted(was, 'trait die', 'trait dice')}.")
    set_side(turn, side, was + sign * dice)


@handler
def back(turn: Turn[Story], side: Side, player: Player | None = None) -> None:
    check_pools_are_open(turn)
    challenges.the_challenge(turn.state)
    player, before = turn.who(player, "Who backs it?"), turn.state
    turn.state = challenges.back(before, player, side, house_rules(turn))
    name = turn.name(player)
    turn.did(f"{name} backing the {SIDE[side]}")
    if turn.state.dice_of(player) == before.dice_of(player):
        turn.say(f"{name} moves to the {SIDE[side]}.")
    else:
        turn.say(f"{name} backs the {SIDE[side]}, {left(turn, player)}.")
    turn.say(wording.pools(turn, challenges.the_challenge(turn.state)))


@handler
def withdraw(turn: Turn[Story], player: Player | None = None) -> None:
    check_pools_are_open(turn)
    player = turn.who(player, "Who withdraws?")
    turn.state = challenges.withdraw(turn.state, player)
    name, has = turn.name(player), wording.amount(turn.state.dice_of(player))
    turn.did(f"{name} withdrawing")
    turn.say(f"{name} withdraws, and has {has}.")
    turn.say(wording.pools(turn, challenges.the_challenge(turn.state)))


@handler
def too_many_taps(turn: Turn[Story]) -> None:
    raise Declined("One tap is for the first side, two for the second, and three to stay out.")


@handler
def drop_challenge(turn: Turn[Story]) -> None:
    before = turn.state
    turn.state = challenges.drop(before)
    turn.did("dropping the challenge")
    turn.say("Challenge dropped.")
    turn.say(wording.refunds(turn, before))


@handler
def odds(turn: Turn[Story]) -> None:
    if challenge := turn.state.challenge:
        if None in challenge.trait_dice:
            raise Declined("Give both sides their dice first.")
        first, second = challenges.pools(challenge, house_rules(turn))
    elif last := turn.state.last_roll:
        first, second = map(len, last.sides)
    else:
        raise Refusal(Reason.NO_CHALLENGE)
    if not (first or second):
        raise Declined("There are no dice to give odds on.")
    chance = first_side_wins(first, second)
    which = "" if challenge else "On that last roll, "
    if first == second:
        turn.say(capital(f"{which}even odds."))
    else:
        favourite = SIDE[1 if first > second else 2]
        turn.say(capital(f"{which}{percent(max(chance, 1 - chance))} for the {favourite}."))


@handler
def read_the_dice(turn: Turn[Story]) -> None:
    for side, faces in zip(SIDES, _last_roll(turn).sides, strict=True):
        turn.say(f"{capital(SIDE[side])}: {spelt(sorted(faces)) or 'no dice thrown'}.")


@handler
def why(turn: Turn[Story]) -> None:
    last = _last_roll(turn)
    verdict, loser = last.verdict, SIDE[wording.other(last.verdict.winner)]
    if last.ties:
        turn.say("A complete tie was thrown again in full, as the book says.")
    if verdict.cancelled:
        turn.say(f"Both had {listed(map(wording.a_set, verdict.cancelled))}, so those cancel.")
    if verdict.winning and verdict.losing:
        ours, theirs = wording.a_set(verdict.winning), wording.a_set(verdict.losing)
        rule = "most of a kind" if verdict.winning.size > verdict.losing.size else "the higher face"
        turn.say(f"The {SIDE[verdict.winner]} had {ours}, and the {loser} {theirs}.")
        turn.say(f"By the book, {rule} wins.")
    else:
        turn.say(f"The {loser} {'ran out of' if verdict.cancelled else 'had no'} dice, and loses.")
        turn.say("That's a ruling: the book doesn't say.")


def check_pools_are_open(turn: Turn[Story]) -> None:
    if turn.throw_wanted:
        raise Declined(POOLS_ARE_FIXED)


def invite_backers(turn: Turn[Story]) -> None:
    if _could_be_backed(turn):
        turn.tap_tip("One tap backs the first side, two the second, and three withdraws.")


def _set_dice(turn: Turn[Story], first: int | None, second: int | None) -> bool:
    """Whether both sides now have their trait dice.

    It asks for one side at most, so that the answer is kept even if the next question lapses.
    """
    was = turn.state.challenge
    dice = list(was.trait_dice if was and first is None else (first, second))
    if None in dice:
        side = dice.index(None) + 1
        answer = turn.ask(how_many(f"How many dice for the {SIDE[side]}?", answers="pools"))
        if isinstance(answer, tuple):
            dice = list(cast(Faces, answer))
        else:
            dice[side - 1] = int(answer)
    if not was or was.walking or was.trait_dice != tuple(dice):
        check_pools_are_open(turn)
        turn.state = challenges.set_trait_dice(turn.state, *dice)
        turn.did("the challenge's dice" if was else "the challenge")
    if None in dice:
        turn.say(wording.pools(turn, challenges.the_challenge(turn.state)))
    return None not in dice


def _read_pools(turn: Turn[Story]) -> None:
    turn.say(wording.pools(turn, challenges.the_challenge(turn.state)))
    invite_backers(turn)


def _could_be_backed(turn: Turn[Story]) -> bool:
    return any(challenges.could_back(turn.state, p, house_rules(turn)) for p in turn.table.present)


def _backers(turn: Turn[Story], story: Story) -> str:
    told = ""
    for side in SIDES:
        backings = challenges.the_challenge(story).backings
        if names := {
            turn.name(b.player): None for b in backings if b.side == side and not b.countered
        }:
            told += f"{listed(names)} backed the {SIDE[side]}. "
    return told


def _last_roll(turn: Turn[Story]) -> Roll:
    if turn.state.last_roll is None:
        raise Declined("Nothing has been rolled yet.")
    return turn.state.last_roll
