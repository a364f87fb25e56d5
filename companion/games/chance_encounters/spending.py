"""Story dice: buying, countering and counting."""

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import numbered, one_of
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import wording
from companion.games.chance_encounters.wording import PURCHASES, amount, left
from companion.prose import capital, sentence, spell
from rules.chance_encounters import counters, lore, story_dice
from rules.chance_encounters.chart import CHART, RELATIONSHIPS, Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Spend, Story
from rules.players import Player
from rules.refusal import Refusal

POOLS_ARE_FIXED = "The pools are fixed for this throw. Finish it, or say: cancel the throw."
KINDS_OF_TIE = ("between side characters", "with a main character", "between main characters")
GROUPS = {
    "relationship": RELATIONSHIPS,
    "character": (Purchase.NEW_CHARACTER, Purchase.EXISTING_CHARACTER),
    "everything": tuple(CHART),
}
_NEEDS_NO_NOTE = (Purchase.BACKING, Purchase.ENTRANCE, Purchase.EXISTING_CHARACTER)


@handler
def buy(turn: Turn[Story], purchase: Purchase, player: Player | None = None) -> None:
    story_dice.check_shop_is_open(turn.state, purchase)
    player = turn.who(player, "Who is spending?")
    turn.state = story_dice.buy(turn.state, player, purchase)
    _read_back(turn, player, PURCHASES[purchase])
    if purchase is Purchase.LOCATION:
        turn.remind("It has no traits yet. Anyone can spend on a location trait, up to three.")
    _invite_note(turn)


@handler
def spend(turn: Turn[Story], dice: int, player: Player | None = None) -> None:
    player = turn.who(player, "Who is spending?")
    turn.state = story_dice.spend(turn.state, player, dice)
    name = turn.name(player)
    turn.did(f"{name} spending {spell(dice)}")
    turn.say(f"{name} spends {spell(dice)}, {left(turn, player)}.")
    turn.record(f"{name} spent {wording.dice(dice)} on a twist.")
    _invite_note(turn)


@handler
def buy_relationship(turn: Turn[Story], player: Player | None = None) -> None:
    story_dice.check_shop_is_open(turn.state, RELATIONSHIPS[0])
    player = turn.who(player, "Who is spending?")
    kinds = dict(zip(KINDS_OF_TIE, RELATIONSHIPS, strict=True))
    text = f"{turn.name(player)}, which kind? {numbered(KINDS_OF_TIE)}"
    question = one_of(text, kinds, of=player, answers="tie")
    buy(turn, Purchase(str(turn.ask(question))), player)


@handler
def buy_fact_about(turn: Turn[Story], subject: Player, player: Player | None = None) -> None:
    raise Refusal(Reason.FACT_ABOUT_MAIN_CHARACTER)


@handler
def bring_in(turn: Turn[Story], guest: Player, player: Player | None = None) -> None:
    player = player or turn.speaker or turn.state.storyteller or guest
    turn.state = story_dice.bring_in(turn.state, player, guest)
    _read_back(turn, player, f"{turn.name(guest)}'s entrance")


@handler
def bring_back(turn: Turn[Story], character: int, player: Player | None = None) -> None:
    cast = turn.state.standing(Purchase.NEW_CHARACTER)
    if character - 1 not in cast:
        raise Refusal(Reason.NO_SUCH_CHARACTER)
    player = turn.who(player, "Who is spending?")
    who = cast[character - 1].note or f"character {spell(character)}"
    turn.state = story_dice.buy(turn.state, player, Purchase.EXISTING_CHARACTER, who)
    _read_back(turn, player, f"the return of {who}")


@handler
def record_purchase(turn: Turn[Story]) -> None:
    spends = turn.state.open_spends
    if not spends or spends[-1].purchase is Purchase.BACKING or not spends[-1].stands:
        raise Declined("Ask for that straight after a purchase.")
    last = spends[-1]
    again = command("note_purchase", purchase=last.purchase, index=last.index)
    turn.offer("Hold and say it.", PURCHASES[last.purchase], again)


@handler
def note_purchase(turn: Turn[Story], purchase: Purchase, index: int, note: str) -> None:
    turn.state = lore.amend(turn.state, purchase, index, note=note)
    turn.did(f"the recording of {PURCHASES[purchase]}")
    turn.say("Recorded.")
    turn.record(f"\u201c{note}\u201d")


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
    player = turn.who(player, "Who counters?")
    turn.state = counters.counter(before, player, wording.house_rules(turn), dice)
    name, target = turn.name(player), turn.state.open_spends[-1]
    paid = before.dice_of(player) - turn.state.dice_of(player)
    turn.did(f"{name}'s counter")
    if target.stands:
        short = spell(target.dice_for - target.dice_against)
        turn.say(f"{name} puts {spell(paid)} against it, {left(turn, player)}; {short} to go.")
        return
    turn.say(f"{name} counters {_its_name(turn, target)} for {spell(paid)}, {left(turn, player)}.")
    turn.record(f"{name} countered {_its_name(turn, target)}.")
    turn.say(wording.refunds(turn, before))
    _read_pools(turn, target)


@handler
def raise_bid(turn: Turn[Story], player: Player | None = None, dice: int | None = None) -> None:
    _check_not_throwing(turn)
    player, before = turn.who(player, "Who raises?"), turn.state
    turn.state = counters.raise_bid(before, player, wording.house_rules(turn), dice)
    name, target = turn.name(player), turn.state.open_spends[-1]
    fate = "stands" if target.stands else "is still countered"
    turn.did(f"{name}'s raise")
    turn.say(f"{name} raises to {spell(target.dice_for)}, {left(turn, player)}.")
    turn.say(f"{capital(_its_name(turn, target))} {fate}.")
    turn.record(f"{name} raised, and {_its_name(turn, target)} {fate}.")
    _read_pools(turn, target)


@handler
def count(turn: Turn[Story], player: Player | None = None) -> None:
    if player:
        turn.say(wording.count(turn, player))
    elif turn.table.seats:
        turn.say(wording.counts(turn, [seat.player for seat in turn.table.seats]))
    else:
        turn.say(NOBODY_SEATED)


@handler
def set_count(turn: Turn[Story], player: Player, dice: int) -> None:
    turn.state = story_dice.set_count(turn.state, player, dice)
    turn.did(f"setting {turn.name(player)} to {spell(dice)}")
    turn.say(wording.count(turn, player))


@handler
def change_count(turn: Turn[Story], player: Player, sign: int, dice: int) -> None:
    change = story_dice.earn if sign > 0 else story_dice.pay
    set_count(turn, player, change(turn.state, player, dice).dice_of(player))


@handler
def price(turn: Turn[Story], thing: str = "everything") -> None:
    if thing == "counter":
        turn.say("A counter costs the same as the spend that it cancels.")
    elif thing in GROUPS:
        for kind in GROUPS[thing]:
            price(turn, kind)
    else:
        tellers, others = CHART[Purchase(thing)]
        who = " for anyone" if tellers == others else ", or nothing for the storyteller"
        turn.say(f"{capital(PURCHASES[Purchase(thing)])} costs {spell(others)}{who}.")
        if thing == Purchase.LOCATION:
            turn.say(f"Each trait is {spell(CHART[Purchase.LOCATION_TRAIT].anyone_else)} more.")


def _read_back(turn: Turn[Story], player: Player, what: str) -> None:
    last, name = turn.state.open_spends[-1], turn.name(player)
    cost = last.dice_for
    turn.did(f"{name} buying {what}")
    if cost:
        turn.say(f"{name} spends {spell(cost)} on {what}, {left(turn, player)}.")
        turn.record(sentence(f"{name} spent {wording.dice(cost)} on {what}"))
    else:
        has = amount(turn.state.dice_of(player))
        turn.say(f"{capital(what)}, free for the storyteller; {name} has {has}.")
        turn.record(sentence(f"{name} added {what}"))


def _invite_note(turn: Turn[Story]) -> None:
    last = turn.state.open_spends[-1]
    if last.purchase not in _NEEDS_NO_NOTE:
        noting = command("note_purchase", purchase=last.purchase, index=last.index)
        turn.invite(PURCHASES[last.purchase], noting, to=last.player)


def _its_name(turn: Turn[Story], spend: Spend) -> str:
    return f"{turn.name(spend.player)}'s {wording.SHORT_PURCHASES[spend.purchase]}"


def _read_pools(turn: Turn[Story], spend: Spend) -> None:
    if spend.purchase is Purchase.BACKING and turn.state.challenge:
        turn.say(wording.pools(turn, turn.state.challenge))


def _check_not_throwing(turn: Turn[Story]) -> None:
    spends = turn.state.open_spends
    if turn.throw_wanted and spends and spends[-1].purchase is Purchase.BACKING:
        raise Declined(POOLS_ARE_FIXED)
