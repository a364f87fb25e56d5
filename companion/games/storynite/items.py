"""Items changing hands, and statuses coming and going."""

from typing import cast

from companion.game_api.game import handler
from companion.game_api.question import how_many
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, card_wording, story
from companion.games.storynite.nouns import plural, some
from companion.games.storynite.wording import name, names
from companion.prose import capital, listed, spell
from rules.players import Player
from rules.storynite import belongings
from rules.storynite.adventure import Adventure
from rules.storynite.characters import Boon, Kind, Skill
from rules.storynite.checks import Fighter

MONEY = ("coin", "copper", "credit", "dollar", "gold", "money", "silver")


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
    if on_paper := turn.state.card(player).boon_called(boon) is None:
        _check_nobody_has(turn, boon, player)
        turn.state = belongings.gain(turn.state, player, Boon(Kind.ITEM, boon, count=count or 1))
    index = asking.boon_on(turn.state.card(player), player, boon, "", 0)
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
    turn.record(f"{giver} gave {taker} {what}.")


@handler
def spend_item(
    turn: Turn[Adventure], boon: str, player: Player | None = None, count: int | None = None
) -> None:
    player = turn.who(player)
    card = turn.state.card(player)
    if (index := card.boon_called(boon)) is None:
        raise Declined(capital(f"{name(turn, player)} has {some(boon, 0)}."))
    count = _how_many(turn, card.boons[index], count)
    part_with(
        turn, player, index, count, ("spends", "spent") if boon in MONEY else ("uses up", "used up")
    )


@handler
def set_status(
    turn: Turn[Adventure],
    status: str,
    fighter: Fighter | None = None,
    duration: Kind = Kind.TEMPORARY,
    sign: int = 1,
    amount: int = 0,
    skill: Skill | None = None,
) -> None:
    fighters, boon = asking.all_known(turn, [fighter]), Boon(duration, status, sign * amount, skill)
    for each in fighters:
        turn.state = belongings.gain(turn.state, each, boon)
    who, lasting = names(turn, fighters), duration is Kind.PERMANENT
    effect = card_wording.boon_effect(boon) if amount or lasting else ""
    turn.did(f"{who} being {status}")
    turn.say(capital(f"{who} {'are' if fighters[1:] else 'is'} {status}{effect}."))
    if not lasting:
        turn.tip("A status lasts the scenario, or until you say: no longer.")
    story.tell(turn, capital(f"{who} became {status}."))


@handler
def end_status(turn: Turn[Adventure], status: str, fighter: Fighter | None = None) -> None:
    fighter = asking.known(turn, fighter)
    who = capital(name(turn, fighter))
    if (index := turn.state.card(fighter).boon_called(status)) is None:
        raise Declined(f"{who} isn't {status}.")
    turn.state = belongings.lose(turn.state, fighter, index)
    turn.did(f"{name(turn, fighter)} no longer being {status}")
    turn.say(f"{who} is no longer {status}.")
    turn.record(f"{who} was no longer {status}.")


@handler
def who_has(turn: Turn[Adventure], boon: str) -> None:
    held = {
        s.player: belongings.count_of(turn.state.card(s.player), boon) for s in turn.table.seats
    }
    owners = [f"{name(turn, p)} has {some(boon, count)}" for p, count in held.items() if count]
    turn.say(capital(f"{listed(owners) or f'nobody has any {plural(boon)}'}."))


@handler
def count_items(turn: Turn[Adventure], boon: str = "", player: Player | None = None) -> None:
    """Of one kind, or else all that they carry."""
    player = turn.who(player)
    card = turn.state.card(player)
    carried = [
        some(held.name, held.count) if held.name else card_wording.boon_name(card, index)
        for index, held in enumerate(card.boons)
        if held.kind is Kind.ITEM
    ]
    has = some(boon, belongings.count_of(card, boon)) if boon else listed(carried) or "no items"
    turn.say(capital(f"{name(turn, player)} has {has}."))


def gain(turn: Turn[Adventure], player: Player, item: Boon, crafted: bool) -> None:
    turn.state = belongings.gain(turn.state, player, item)
    who, what = capital(name(turn, player)), some(item.name, item.count)
    count = belongings.count_of(turn.state.card(player), item.name)
    in_all = f", and has {spell(count)}" if count > item.count else ""
    turn.did(f"{name(turn, player)} getting {what}")
    turn.say(
        f"{who} {'crafts' if crafted else 'gets'} {what}{card_wording.boon_effect(item)}{in_all}."
    )
    story.tell(turn, f"{who} {'crafted' if crafted else 'got'} {what}.")


def part_with(
    turn: Turn[Adventure], player: Player, index: int, count: int | None, verb: tuple[str, str]
) -> None:
    """`verb` is in the present tense and the past."""
    card = turn.state.card(player)
    held = card.boons[index]
    turn.state = belongings.lose(turn.state, player, index, count)
    counted = held.name and held.kind is Kind.ITEM
    what = some(held.name, count or held.count) if counted else card_wording.boon_name(card, index)
    who = name(turn, player)
    turn.did(f"{who} parting with {what}")
    turn.say(capital(f"{who} {verb[0]} {what}{_left(turn, player, held.name)}."))
    turn.record(capital(f"{who} {verb[1]} {what}."))


def _how_many(turn: Turn[Adventure], held: Boon, count: int | None) -> int:
    if count is None and held.count > 1:
        return cast(int, turn.ask(how_many(f"How many, of {some(held.name, held.count)}?")))
    return 1 if count is None else count


def _left(turn: Turn[Adventure], player: Player, item: str) -> str:
    count = belongings.count_of(turn.state.card(player), item)
    return f", and has {spell(count)} left" if count else ""


def _check_nobody_has(turn: Turn[Adventure], item: str, giver: Player) -> None:
    """What is on no card may be on paper, but what is on another's must not be doubled."""
    seats = turn.table.seats
    if owners := [s.player for s in seats if belongings.count_of(turn.state.card(s.player), item)]:
        does = "do" if owners[1:] else "does"
        said = f"{name(turn, giver)} doesn't have that; {names(turn, owners)} {does}."
        raise Declined(capital(said))
