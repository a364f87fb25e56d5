"""Countering a spend, and raising against a counter."""

from companion.game_api.game import handler
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import replies, spending
from companion.games.chance_encounters.chronicle import tell_purchase
from companion.games.chance_encounters.names import name
from companion.games.chance_encounters.replies import left
from companion.prose import capital, spell
from rules.chance_encounters import counters
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Spend, Story
from rules.players import Player
from rules.refusal import Refusal


@handler
def counter(
    turn: Turn[Story],
    player: Player | None = None,
    dice: int | None = None,
    whole_location: bool = False,
    spender: Player | None = None,
) -> None:
    _check_not_throwing(turn)
    before = counters.aim_at_location(turn.state) if whole_location else turn.state
    if not before.open_spends or spender not in (None, before.open_spends[-1].player):
        raise Refusal(Reason.NOTHING_TO_COUNTER)
    player = spending.spender(turn, player, "Who counters?")
    turn.state = counters.counter(before, player, replies.house_rules(turn), dice)
    who, target = capital(name(turn, player)), turn.state.open_spends[-1]
    paid = spell(before.dice_of(player) - turn.state.dice_of(player))
    turn.did(f"{name(turn, player)}'s counter")
    if target.stands:
        short = spell(target.dice_for - target.dice_against)
        turn.say(f"{who} puts {paid} against it, {left(turn, player)}; {short} to go.")
        return
    turn.say(f"{who} counters {replies.spend(turn, target)} for {paid}, {left(turn, player)}.")
    turn.say(replies.refunds(turn, before))
    _settle(turn, target, f"{turn.name(player)} countered it")


@handler
def split_counter(turn: Turn[Story], players: tuple[Player, ...]) -> None:
    """As evenly as their dice allow."""
    if not turn.house_rule("escalating_counters"):
        raise Declined("One player pays for a whole counter, unless escalating counters are on.")
    if not turn.state.open_spends:
        raise Refusal(Reason.NOTHING_TO_COUNTER)
    target, shares = turn.state.open_spends[-1], dict.fromkeys(players, 0)
    for _ in range(max(target.dice_for - target.dice_against, 1)):
        able = [player for player, share in shares.items() if share < turn.state.dice_of(player)]
        shares[min(able or shares, key=shares.__getitem__)] += 1
    for player, share in shares.items():
        if share:
            counter(turn, player, share)
    turn.did("the shared counter")


@handler
def raise_bid(turn: Turn[Story], player: Player | None = None, dice: int | None = None) -> None:
    _check_not_throwing(turn)
    player, before = spending.spender(turn, player, "Who raises?"), turn.state
    turn.state = counters.raise_bid(before, player, replies.house_rules(turn), dice)
    who, target = capital(name(turn, player)), turn.state.open_spends[-1]
    fate = "stands" if target.stands else "is still countered"
    turn.did(f"{name(turn, player)}'s raise")
    turn.say(f"{who} raises to {spell(target.dice_for)}, {left(turn, player)}.")
    turn.say(f"{capital(replies.spend(turn, target))} {fate}.")
    _settle(turn, target, "" if target.stands else "it was countered")


def _settle(turn: Turn[Story], spend: Spend, fate: str) -> None:
    if spend.purchase is not Purchase.BACKING:
        tell_purchase(turn, spend.purchase, spend.index, fate)
    elif turn.state.challenge:
        turn.say(replies.pools(turn, turn.state.challenge))


def _check_not_throwing(turn: Turn[Story]) -> None:
    spends = turn.state.open_spends
    if turn.throw_wanted and spends and spends[-1].purchase is Purchase.BACKING:
        raise Declined(spending.POOLS_ARE_FIXED)
