"""Items being bought, used up and handed over."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from companion.game_api.game import handler
from companion.game_api.question import how_many
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_replies, chronicle, naming
from companion.games.storynite.extras import let_lapse
from companion.games.storynite.healing import heal
from companion.games.storynite.nouns import MONEY, plural, some
from companion.games.storynite.replies import all_do, all_of, name, names
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite import belongings, harbors
from rules.storynite.adventure import Adventure
from rules.storynite.characters import MOST_OF_AN_ITEM, Boon, Kind, within
from rules.storynite.checks import Source
from rules.storynite.guide import Ware
from rules.storynite.health import check_awake

_REMEDIES = ("bandage", "elixir", "healing", "herb", "medicine", "potion", "salve")


@handler
def hand_over(
    turn: Turn[Adventure],
    boon: str,
    to: Player,
    player: Player | None = None,
    count: int | None = None,
) -> None:
    player = turn.who(player, "Who gives it?")
    giver, taker = capital(name(turn, player)), name(turn, to)
    boon = asking.held(turn, player, boon)
    if on_paper := turn.state.card(player).boon_called(boon) is None:
        _check_nobody_has(turn, boon, player)
        turn.state = belongings.gain(turn.state, player, Boon(Kind.ITEM, boon, count=count or 1))
    index = asking.boon_on(turn, player, boon, "", 0)
    held = turn.state.card(player).boons[index]
    if held.kind is not Kind.ITEM:
        raise Declined("A status can't be handed over.")
    count = _how_many(turn, held, count)
    turn.state = belongings.hand_over(turn.state, player, to, index, count)
    what = some(held.name, count)
    turn.did(f"giving {taker} {what}")
    turn.say(f"{giver} gives {taker} {what}{_left(turn, player, held.name)}.")
    if on_paper:
        turn.say(f"It wasn't on {name(turn, player)}'s card.")
    turn.aside(f"{giver} gave {taker} {what}.")
    if count == held.count:
        let_lapse(turn, player, held.name, Source.BOON)


@handler
def buy_item(
    turn: Turn[Adventure],
    price: int,
    money: str = "gold",
    player: Player | None = None,
    item: str = "",
    note: str = "",
    count: int = 1,
    each: bool = False,
    heals: int = 0,
    defense: int = 0,
) -> None:
    """What the harbor has for sale does what the guide says, whatever price is agreed."""
    player = turn.who(player, "Who buys it?")
    if not (item := item or naming.item_name(turn, note, count)):
        raise Declined("Say what is bought, and for how much.")
    ware = ware_called(turn, item)
    bought = replace(ware.item if ware else Boon(Kind.ITEM, item), count=count)
    bought = replace(bought, heals=heals or bought.heals, defense=defense or bought.defense)
    price = within(price * (count if each else 1), 1, MOST_OF_AN_ITEM)
    money, card = asking.held(turn, player, money), turn.state.card(player)
    who, what, cost = name(turn, player), some(bought.name, count), some(money, price)
    purse, has = card.boon_called(money), belongings.count_of(card, money)
    if purse is None or has < price:
        raise Declined(f"That costs {cost}, and {who} has {spell(has) if has else 'none'}.")
    paid = belongings.lose(turn.state, player, purse, price)
    turn.state = belongings.gain(paid, player, bought)
    turn.did(f"{who} buying {what}")
    effect = card_replies.boon_effect(bought)
    described = f"{what}{effect}{',' * bool(effect)}"
    turn.say(capital(f"{who} buys {described} for {cost}{_left(turn, player, money)}."))
    chronicle.tell(turn, capital(f"{who} bought {what} for {cost}."), routine=True)


@handler
def sell_item(
    turn: Turn[Adventure],
    boon: str,
    price: int,
    money: str = "gold",
    player: Player | None = None,
    count: int | None = None,
    each: bool = False,
) -> None:
    player = turn.who(player, "Who sells it?")
    index = asking.boon_on(turn, player, boon, "", 0)
    sold, money = turn.state.card(player).boons[index], asking.held(turn, player, money)
    count = _how_many(turn, sold, count)
    paid = Boon(Kind.ITEM, money, count=price * (count if each else 1))
    turn.state = belongings.gain(belongings.lose(turn.state, player, index, count), player, paid)
    who, deal = name(turn, player), f"{some(sold.name, count)} for {some(money, paid.count)}"
    turn.did(f"{who} selling {some(sold.name, count)}")
    turn.say(capital(f"{who} sells {deal}{_in_all(turn, player, paid)}."))
    turn.aside(capital(f"{who} sold {deal}."))
    if count == sold.count:
        let_lapse(turn, player, sold.name, Source.BOON)


@handler
def list_wares(turn: Turn[Adventure]) -> None:
    offers = (
        f"{some(w.item.name, 1)}{card_replies.boon_effect(w.item)}: {some(w.money, w.price)}."
        for w in harbors.for_sale(turn.state)
    )
    otherwise = "I have no price list here. The game master names the prices."
    turn.say(" ".join(map(capital, offers)) or otherwise)


@handler
def spend_item(
    turn: Turn[Adventure],
    boon: str,
    player: Player | None = None,
    count: int | None = None,
    to: Player | None = None,
) -> None:
    """One that heals does so, for its owner or for the player that it is used on."""
    player = turn.who(player)
    card = turn.state.card(player)
    if (index := card.boon_called(asking.held(turn, player, boon))) is None:
        raise Declined(capital(f"{name(turn, player)} has {some(boon, 0)}."))
    held = card.boons[index]
    is_a_remedy = any(asking.names_like(turn, kind, [held.name]) for kind in _REMEDIES)
    if to and is_a_remedy and not held.heals:
        heal(turn, to, healer=player, boon=held.name)  # which asks how much
        return
    if to and not held.heals:
        raise Declined(f"I don't know what {some(held.name, 1)} does. Say who heals, and how much.")
    count = 1 if held.heals and count is None else _how_many(turn, held, count)
    verb = ("spends", "spent") if boon in MONEY else ("uses up", "used up")
    part_with(turn, player, index, count, verb)
    if held.heals:
        check_awake(turn.state, player)
        heal(turn, to or player, held.heals * count, healer=player)
        turn.did(f"{name(turn, player)} using {some(held.name, count)}")
    elif is_a_remedy and card.health < card.full_health:
        turn.tip("If that heals, the game master says how much.")


@handler
def who_has(turn: Turn[Adventure], boon: str) -> None:
    held = {seat.player: _holding(turn, seat.player, boon) for seat in turn.table.seats}
    owners = [f"{name(turn, player)} has {what}" for player, what in held.items() if what]
    turn.say(capital(f"{listed(owners) or f'nobody has any {plural(boon)}'}."))


@handler
def count_items(turn: Turn[Adventure], boon: str = "", player: Player | None = None) -> None:
    """Of one kind, or else all that they carry."""
    player = turn.who(player)
    card = turn.state.card(player)
    carried = [
        some(held.name, held.count) if held.name else card_replies.boon_name(card, index)
        for index, held in enumerate(card.boons)
        if held.kind is Kind.ITEM
    ]
    has = (_holding(turn, player, boon) or some(boon, 0)) if boon else listed(carried) or "no items"
    turn.say(capital(f"{name(turn, player)} has {has}."))


def ware_called(turn: Turn[Adventure], item: str) -> Ware | None:
    """By its whole name, or else by a part, as "potion" is of "healing potion"."""
    wares = {ware.item.name: ware for ware in harbors.for_sale(turn.state)}
    fitting = [item] if item in wares else asking.names_like(turn, item, wares)
    return wares[asking.which_item(turn, fitting)] if fitting else None


def gain(turn: Turn[Adventure], players: Sequence[Player], item: Boon, crafted: bool) -> None:
    for player in players:
        turn.state = belongings.gain(turn.state, player, item)
    who, what = all_of(turn, players), some(item.name, item.count)
    deed = f"{'crafts' if crafted else 'gets'} {what}{card_replies.boon_effect(item)}"
    in_all = "" if players[1:] else _in_all(turn, players[0], item)
    turn.did(f"{who} getting {what}")
    turn.say(capital(f"{all_do(turn, players, deed)}{in_all}."))
    chronicle.tell(turn, capital(f"{who} {'crafted' if crafted else 'got'} {what}."), routine=True)


def part_with(
    turn: Turn[Adventure], player: Player, index: int, count: int | None, verb: tuple[str, str]
) -> None:
    """`verb` is in the present tense and the past."""
    card = turn.state.card(player)
    held = card.boons[index]
    turn.state = belongings.lose(turn.state, player, index, count)
    counted = held.name and held.kind is Kind.ITEM
    what = some(held.name, count or held.count) if counted else card_replies.boon_name(card, index)
    who = name(turn, player)
    turn.did(f"{who} parting with {what}")
    turn.say(capital(f"{who} {verb[0]} {what}{_left(turn, player, held.name)}."))
    turn.aside(capital(f"{who} {verb[1]} {what}."))


def _holding(turn: Turn[Adventure], player: Player, item: str) -> str:
    card, found = turn.state.card(player), asking.items_like(turn, player, item)
    return listed(some(each, belongings.count_of(card, each)) for each in found)


def _how_many(turn: Turn[Adventure], held: Boon, count: int | None) -> int:
    if count is None and held.count > 1:
        return cast(int, turn.ask(how_many(f"How many, of {some(held.name, held.count)}?")))
    return 1 if count is None else count


def _in_all(turn: Turn[Adventure], player: Player, gained: Boon) -> str:
    count = belongings.count_of(turn.state.card(player), gained.name)
    return f", and has {spell(count)}" if count > gained.count else ""


def _left(turn: Turn[Adventure], player: Player, item: str) -> str:
    count = belongings.count_of(turn.state.card(player), item)
    return f", and has {spell(count)} left" if count else ""


def _check_nobody_has(turn: Turn[Adventure], item: str, giver: Player) -> None:
    """What is on no card may be on paper, but what is on another's must not be doubled."""
    seats = turn.table.seats
    if owners := [s.player for s in seats if asking.items_like(turn, s.player, item)]:
        does = "do" if owners[1:] else "does"
        said = f"{name(turn, giver)} doesn't have that; {names(turn, owners)} {does}."
        raise Declined(capital(said))
