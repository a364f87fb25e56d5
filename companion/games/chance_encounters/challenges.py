"""Opening, backing and rolling a challenge."""

from dataclasses import replace
from typing import cast

from companion.command import UNSAID, command
from companion.game_api.game import handler, saved_handler
from companion.game_api.question import how_many, yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.chronicle import tell_roll
from companion.games.chance_encounters.masks import settle_masks
from companion.games.chance_encounters.names import name
from companion.games.chance_encounters.replies import SIDE, house_rules, left
from companion.games.chance_encounters.spending import POOLS_ARE_FIXED, spender
from companion.prose import capital, counted, sentence, spell
from rules.chance_encounters import challenges
from rules.chance_encounters.sets import SIDES, Side, compare
from rules.chance_encounters.story import Challenge, Phase, Roll, Story
from rules.dice import FACES, Faces
from rules.players import Player


@handler
def roll(
    turn: Turn[Story], first: int | None = None, second: int | None = None, fresh: bool = False
) -> None:
    if first is None:
        settle_masks(turn)
    before = turn.state.challenge
    if (
        first is None
        and before
        and before.to_judge
        and not before.judged
        and any(turn.state.stakes)
    ):
        return turn.then(command("next_trait"))  # there is nothing to roll yet
    # At the end of a walk that was led, the table has just heard the count.
    is_counted = before and not before.to_judge and any(turn.state.stakes)
    fresh |= before is None or (before.walking and not is_counted)
    if not _set_dice(turn, first, second):
        return turn.then(command("roll", fresh=fresh))
    challenge = challenges.the_challenge(turn.state)
    # Players get a last chance to back a side that they have not yet heard about.
    news = fresh or (0 in challenges.pools(challenge, house_rules(turn)) and challenge != before)
    if news and could_be_backed(turn):
        turn.say(replies.pools(turn, challenge))
        turn.say("Not rolled yet." if before and before.walking else "")
        turn.say("Tap to back a side, then say roll challenge.")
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
    _announce(turn, before)


@handler
def rolled_faces(turn: Turn[Story], first: Faces, second: Faces) -> None:
    """Both sides' real dice, thrown without being asked for."""
    if not set(first + second) <= set(FACES):
        raise Declined("A die shows one to six.")
    thrown, challenge = (len(first), len(second)), turn.state.challenge
    if challenge and not challenge.walking and None not in challenge.trait_dice:
        if thrown != challenges.pools(challenge, house_rules(turn)):
            got = f"That was {replies.dice(thrown[0])} against {spell(thrown[1])}"
            raise Declined(f"{got}, and the pools are: {replies.pools(turn, challenge)}")
    else:
        backed = Challenge(backings=challenge.backings if challenge else ())
        dice = (max(thrown[side - 1] - challenges.stacked(backed, side), 0) for side in SIDES)
        turn.state = challenges.set_trait_dice(turn.state, *dice)
    if not compare(first, second):
        raise Declined("A complete tie, so throw again.")
    before, turn.rolled = turn.state, True
    faces = {1: first, 2: second}
    turn.state = challenges.roll(before, house_rules(turn), lambda side, *_: faces[side])
    _announce(turn, before)


@handler
def roll_again(turn: Turn[Story]) -> None:
    story = turn.state
    if story.challenge or not (story.last_roll and story.rolls_this_scene):
        return turn.then(command("roll"))
    if not all(story.last_roll.sides):
        raise Declined("That was unopposed, so it would come out the same.")
    if not turn.ask(yes_or_no("By the book, a result is binding. Roll the same dice anyway?")):
        return turn.say("The result stands.")
    turn.state = challenges.reopen(story, story.last_roll)
    turn.did("rolling again")
    return turn.then(command("throw_challenge"))


@handler
def new_challenge(
    turn: Turn[Story], first: int | None = None, second: int | None = None, described: bool = False
) -> None:
    """Sides `described` in passing, as in "two for lying, one for leaving", stay unnamed."""
    check_pools_are_open(turn)
    if (old := turn.state.challenge) and first is None:
        turn.state = replace(turn.state, challenge=replace(old, trait_dice=(None, None)))
    count_sides(turn, first, second)
    if described and not any(turn.state.stakes):
        turn.say("I kept only the dice. To name a side, say: the first side is.")


@handler
def even_challenge(turn: Turn[Story], dice: int, rolls: bool = False) -> None:
    (roll if rolls else new_challenge)(turn, dice, dice)


@handler
def count_sides(turn: Turn[Story], first: int | None = None, second: int | None = None) -> None:
    if _set_dice(turn, first, second):
        _read_pools(turn)
    else:
        turn.then(command("count_sides"))


@handler
def set_side(turn: Turn[Story], side: Side, dice: int) -> None:
    check_pools_are_open(turn)
    if not turn.state.challenge:
        is_another = turn.state.rolls_this_scene and not any(turn.state.stakes)
        turn.say(
            "The last roll stands, so this is a new challenge." if is_another else "New challenge."
        )
    _say_what_is_skipped(turn)
    turn.state = challenges.set_trait_dice(
        turn.state, *((dice, None) if side == 1 else (None, dice))
    )
    turn.did(f"the {SIDE[side]}'s dice")
    _read_pools(turn)


@handler
def change_side(turn: Turn[Story], side: Side, sign: int, dice: int) -> None:
    set_side(turn, side, _changed(turn.state, side, sign * dice))


@handler
def add_bonus(turn: Turn[Story], sign: int, amount: int) -> None:
    check_pools_are_open(turn)
    turn.then(command("change_side", side=UNSAID, sign=sign, dice=amount))


@handler
def change_both_sides(turn: Turn[Story], sign: int, dice: int) -> None:
    first, second = (_changed(turn.state, side, sign * dice) for side in SIDES)
    check_pools_are_open(turn)
    _say_what_is_skipped(turn)
    turn.state = challenges.set_trait_dice(turn.state, first, second)
    turn.did("both sides' dice")
    _read_pools(turn)


def could_be_backed(turn: Turn[Story]) -> bool:
    return any(challenges.could_back(turn.state, p, house_rules(turn)) for p in turn.table.present)


def _changed(story: Story, side: Side, by: int) -> int:
    opens_one = by > 0 and not story.challenge
    was = 0 if opens_one else challenges.the_challenge(story).trait_dice[side - 1] or 0
    if was + by < 0:
        raise Declined(f"The {SIDE[side]} has only {counted(was, 'trait die', 'trait dice')}.")
    return was + by


@handler
def back(turn: Turn[Story], side: Side, player: Player | None = None) -> None:
    check_pools_are_open(turn)
    _open_if_named(turn)
    challenges.the_challenge(turn.state)
    player, before = spender(turn, player, "Who backs it?"), turn.state
    turn.state = challenges.back(before, player, side, house_rules(turn))
    who = capital(name(turn, player))
    turn.did(f"{name(turn, player)} backing the {SIDE[side]}")
    if turn.state.dice_of(player) == before.dice_of(player):
        turn.say(f"{who} moves to the {SIDE[side]}.")
    else:
        turn.say(f"{who} backs the {SIDE[side]}, {left(turn, player)}.")
    turn.say(replies.pools(turn, challenges.the_challenge(turn.state)))
    if challenges.the_challenge(turn.state).to_judge and any(turn.state.stakes):
        turn.afterwards = command("next_trait")


@handler
def meant_side(turn: Turn[Story], player: Player, side: Side) -> None:
    """A plain correction is of the last action, which may be somebody else's backing."""
    story = turn.state
    latest = story.challenge or (story.last_roll if story.rolls_this_scene else None)
    backings = [b for b in latest.backings if b.side and not b.countered] if latest else []
    own = {b.side for b in backings if b.player == player}
    if not backings:  # so it was a trait's verdict, or a side's dice
        return turn.then(command("correct", side=side))
    if own == {side}:
        return turn.say(f"{capital(name(turn, player))}'s die is on the {SIDE[side]} already.")
    if not story.challenge:
        raise Declined("That is rolled. To change a die, undo the roll first.")
    if not own:
        raise Declined(f"{capital(name(turn, player))} hasn't backed a side.")
    return back(turn, side, player)


@handler
def withdraw(turn: Turn[Story], player: Player | None = None) -> None:
    check_pools_are_open(turn)
    player = turn.who(player, "Who withdraws?")
    turn.state = challenges.withdraw(turn.state, player)
    has = replies.amount(turn.state.dice_of(player))
    turn.did(f"{name(turn, player)} withdrawing")
    turn.say(f"{capital(name(turn, player))} withdraws, and has {has}.")
    turn.say(replies.pools(turn, challenges.the_challenge(turn.state)))


@handler
def too_many_taps(turn: Turn[Story]) -> None:
    raise Declined("One tap is for the first side, two for the second, and three to stay out.")


@handler
def drop_challenge(turn: Turn[Story]) -> None:
    _open_if_named(turn)
    before = turn.state
    turn.state = challenges.drop(before)
    turn.did("dropping the challenge")
    turn.say("Challenge dropped.")
    turn.say(replies.refunds(turn, before))


def check_pools_are_open(turn: Turn[Story]) -> None:
    if turn.throw_wanted:
        raise Declined(POOLS_ARE_FIXED)


def invite_backers(turn: Turn[Story]) -> None:
    if could_be_backed(turn):
        turn.tap_tip("One tap backs the first side, two the second, and three withdraws.")


def _announce(turn: Turn[Story], before: Story) -> None:
    result = cast(Roll, turn.state.last_roll)
    turn.did("the roll")
    if outcome := replies.outcome(result):
        turn.say(sentence(outcome))
    turn.say(replies.verdict(result.verdict))
    tell_roll(turn, result)
    if before.phase.is_solo:
        turn.remind(f"By the book, {before.phase} have no challenge.")
    elif before.phase is Phase.STORY and before.storyteller and before.rolls_this_scene:
        turn.remind("By the book, a scene has just one challenge.")


def _open_if_named(turn: Turn[Story]) -> None:
    """Naming the sides opens no challenge, so that taps still spend while the scene is played."""
    if any(turn.state.stakes) and not turn.state.challenge:
        turn.state = challenges.with_challenge(turn.state, Challenge())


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
        _say_what_is_skipped(turn)
        turn.state = challenges.set_trait_dice(turn.state, *dice)
        turn.did("the challenge's dice" if was else "the challenge")
    if None in dice:
        turn.say(replies.pools(turn, challenges.the_challenge(turn.state)))
    return None not in dice


def _say_what_is_skipped(turn: Turn[Story]) -> None:
    if turn.state.challenge and turn.state.challenge.to_judge:
        turn.say("Skipping the rest of the traits.")


def _read_pools(turn: Turn[Story]) -> None:
    turn.say(replies.pools(turn, challenges.the_challenge(turn.state)))
    invite_backers(turn)
