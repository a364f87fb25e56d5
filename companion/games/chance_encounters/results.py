"""A roll's odds beforehand, and its dice and reasons afterwards."""

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import replies
from companion.games.chance_encounters.replies import SIDE, house_rules
from companion.prose import capital, listed, percent, sentence, spelt
from rules.chance_encounters import challenges
from rules.chance_encounters.odds import first_side_wins
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.sets import SIDES
from rules.chance_encounters.story import Roll, Story
from rules.refusal import Refusal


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
    verdict, loser = last.verdict, SIDE[replies.other(last.verdict.winner)]
    if won := last.stakes[verdict.winner - 1]:
        turn.say(sentence(f"The {SIDE[verdict.winner]} won: {won}"))
    elif lost := last.stakes[2 - verdict.winner]:
        turn.say(sentence(f"The {loser} lost: {lost}"))
    if last.ties:
        turn.say("A complete tie was thrown again in full, as the book says.")
    if verdict.cancelled:
        turn.say(f"Both had {listed(map(replies.a_set, verdict.cancelled))}, so those cancel.")
    if verdict.winning and verdict.losing:
        ours, theirs = replies.a_set(verdict.winning), replies.a_set(verdict.losing)
        rule = "most of a kind" if verdict.winning.size > verdict.losing.size else "the higher face"
        turn.say(f"The {SIDE[verdict.winner]} had {ours}, and the {loser} {theirs}.")
        turn.say(f"By the book, {rule} wins.")
    else:
        turn.say(f"The {loser} {'ran out of' if verdict.cancelled else 'had no'} dice, and loses.")
        turn.say("That's a ruling: the book doesn't say.")


def _last_roll(turn: Turn[Story]) -> Roll:
    if turn.state.last_roll is None:
        raise Declined("Nothing has been rolled yet.")
    return turn.state.last_roll
