"""Story dice: buying and counting."""

import re
from collections.abc import Iterator

from companion.command import command
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.question import numbered, one_of, yes_or_no
from companion.game_api.seats import COLOURS, NOBODY_SEATED
from companion.game_api.turn import Declined, Turn
from companion.games.chance_encounters import cutting, names, replies
from companion.games.chance_encounters.chronicle import about, tell_purchase
from companion.games.chance_encounters.names import name
from companion.games.chance_encounters.replies import PURCHASES, left
from companion.games.chance_encounters.scenes import check_present
from companion.phrases.words import words_of
from companion.prose import capital, listed, sentence, spell
from rules.chance_encounters import lore, story_dice
from rules.chance_encounters.chart import CHART, RELATIONSHIPS, Purchase
from rules.chance_encounters.reasons import Reason
from rules.chance_encounters.story import Story, Thing
from rules.players import Player
from rules.refusal import Refusal

POOLS_ARE_FIXED = "The pools are fixed for this throw. Finish it, or say: cancel the throw."
KINDS_OF_TIE = ("between side characters", "with a main character", "between main characters")
GROUPS = {
    "relationship": RELATIONSHIPS,
    "character": (Purchase.NEW_CHARACTER, Purchase.EXISTING_CHARACTER),
    "everything": tuple(CHART),
}
_FREE_IN_SETUP = (Purchase.NEW_CHARACTER, Purchase.FACT, Purchase.LOCATION, *RELATIONSHIPS)
_NEEDS_NO_NOTE = (Purchase.BACKING, Purchase.ENTRANCE, Purchase.EXISTING_CHARACTER)


@handler
def buy(
    turn: Turn[Story],
    purchase: Purchase,
    player: Player | None = None,
    note: str = "",
    dice: int | None = None,
) -> None:
    if note and turn.state.phase.is_setup and purchase in _FREE_IN_SETUP:
        return _add_while_setting_up(turn, purchase, standing_for(note, PURCHASES[purchase]))
    story_dice.check_shop_is_open(turn.state, purchase)
    if purchase is Purchase.FACT and note:
        _check_subject(turn, note)
    note, traits = (
        cutting.place_and_traits(turn, note) if purchase is Purchase.LOCATION else (note, [])
    )
    player, note = spender(turn, player), standing_for(note, PURCHASES[purchase])
    kept = name(turn, player) if purchase is Purchase.ENTRANCE else note
    turn.state = story_dice.buy(turn.state, player, purchase, kept)
    _check_offer(turn, dice)
    _read_back(turn, player, PURCHASES[purchase], note)
    if purchase is Purchase.ENTRANCE and note:
        turn.record(sentence(note))
    if traits:
        turn.say("I left its trait out, as that costs one more. Say: add a location trait.")
    elif purchase is Purchase.LOCATION:
        turn.remind("It has no traits yet. Anyone can spend on a location trait, up to three.")
    return invite_note(turn, purchase, turn.state.open_spends[-1].index)


@handler
def introduce(turn: Turn[Story], player: Player | None = None, note: str = "") -> None:
    buy(turn, Purchase.NEW_CHARACTER, player, note)


@handler
def spend(turn: Turn[Story], dice: int, player: Player | None = None, note: str = "") -> None:
    player = spender(turn, player)
    turn.state = story_dice.spend(turn.state, player, dice)
    index = turn.state.open_spends[-1].index
    turn.did(f"{name(turn, player)} spending {spell(dice)}")
    turn.say(f"{capital(name(turn, player))} spends {spell(dice)}, {left(turn, player)}.")
    if note := standing_for(note, PURCHASES[Purchase.NARRATED]):
        turn.state = lore.amend(turn.state, Purchase.NARRATED, index, note=note)
        _read_note(turn, Purchase.NARRATED, note)
    tell_purchase(turn, Purchase.NARRATED, index)
    invite_note(turn, Purchase.NARRATED, index)


@handler
def call_purchase(turn: Turn[Story], kind: str, note: str = "", twist: int | None = None) -> None:
    """Say what the latest taps bought: the speaker's own, if there are any."""
    before = turn.state
    twists = before.standing(Purchase.NARRATED)
    own = [i for i, t in twists.items() if t.buyer == turn.speaker and t.scene == before.scene]
    last = before.open_spends[-1] if before.open_spends else None
    if twist is None and last and last.purchase == kind and note and last.stands:
        return note_purchase(
            turn, last.purchase, last.index, standing_for(note, PURCHASES[last.purchase])
        )
    if not twists:
        raise Declined("Nothing that was bought by taps is waiting to be called something.")
    twist = max(own or twists) if twist is None else twist
    buyer = str(twists[twist].buyer)
    purchase = _which_tie(turn, buyer) if kind == "relationship" else Purchase(kind)
    index, note = len(before.all_of(purchase)), standing_for(note, PURCHASES[purchase])
    turn.state = story_dice.call(before, twist, purchase)
    if note:
        turn.state = lore.amend(turn.state, purchase, index, note=note)
    who = name(turn, buyer)
    turn.did(f"calling {who}'s spend {PURCHASES[purchase]}")
    turn.say(f"{capital(who)}'s spend is {PURCHASES[purchase]}.")
    _read_note(turn, purchase, turn.state.all_of(purchase)[index].note)
    if (more := before.dice_of(buyer) - turn.state.dice_of(buyer)) > 0:
        turn.say(f"That costs {spell(more)} more, {left(turn, buyer)}.")
    turn.say(replies.refunds(turn, before))
    turn.record("", about=about(Purchase.NARRATED, twist))
    tell_purchase(turn, purchase, index)
    return invite_note(turn, purchase, index)


@handler
def word_purchase(
    turn: Turn[Story], bought: str, player: Player | None = None, note: str = ""
) -> None:
    """The words of what is paid for already: the latest that has none, or else the latest."""
    kinds = RELATIONSHIPS if bought == "relationship" else (Purchase(bought),)
    story, buyer = turn.state, player or turn.speaker
    found = [
        (not thing.note, thing.order, kind, index)
        for kind in {*kinds, Purchase.NARRATED}
        for index, thing in story.standing(kind).items()
        if thing.buyer and buyer in (None, thing.buyer)
        if not thing.note or (kind in kinds and thing.scene == story.scene)
    ]
    if not found:
        raise Declined("Nothing like that is waiting for its words. Spend on it first.")
    *_, kind, index = max(found, key=lambda each: (each[0], each[2] in kinds, each[1]))
    if note and Purchase.FACT in kinds:
        _check_subject(turn, note)
    if kind not in kinds:  # it was paid for by taps
        return call_purchase(turn, bought, note, twist=index)
    if not note:
        again = command("note_purchase", purchase=kind, index=index)
        return turn.offer("Hold and say it.", PURCHASES[kind], again)
    note_purchase(turn, kind, index, note := standing_for(note, PURCHASES[kind]))
    return turn.say(sentence(note))


@handler
def buy_relationship(
    turn: Turn[Story],
    player: Player | None = None,
    note: str = "",
    one: Player | int | None = None,
    other: Player | int | None = None,
    dice: int | None = None,
) -> None:
    """`one` and `other` are main characters' players, or side characters' numbers."""
    pair = [each for each in (one, other) if each is not None]
    if pair and one == other:
        raise Declined("A relationship takes two different characters.")
    if pair:
        words = standing_for(note, "a relationship")
        note = ": ".join(filter(None, [listed(_called(turn, each) for each in pair), words]))
    if note and turn.state.phase.is_setup:  # it is free, so its kind is of no account
        return buy(turn, Purchase.MIXED_RELATIONSHIP, player, note)
    story_dice.check_shop_is_open(turn.state, RELATIONSHIPS[0])
    player = spender(turn, player)
    tied = pair or names.characters_in(turn, note)
    mains = sum(isinstance(each, str) for each in tied)
    kind = RELATIONSHIPS[mains] if len(tied) == 2 else _which_tie(turn, player)
    return buy(turn, kind, player, note, dice)


@handler
def buy_fact_about(turn: Turn[Story], subject: Player, player: Player | None = None) -> None:
    raise Refusal(Reason.FACT_ABOUT_MAIN_CHARACTER)


@handler
def bring_in(
    turn: Turn[Story], guest: Player, player: Player | None = None, dice: int | None = None
) -> None:
    player = spender(turn, player or turn.speaker or turn.state.storyteller or guest)
    if guest == player:
        return buy(turn, Purchase.ENTRANCE, player, dice=dice)
    turn.state = story_dice.bring_in(turn.state, player, guest, name(turn, guest))
    return _read_back(turn, player, f"{name(turn, guest)}'s entrance")


@handler
def bring_back(
    turn: Turn[Story], character: int, player: Player | None = None, dice: int | None = None
) -> None:
    who, player = _called(turn, character), spender(turn, player)
    turn.state = story_dice.buy(turn.state, player, Purchase.EXISTING_CHARACTER, who)
    _check_offer(turn, dice)
    _read_back(turn, player, f"the return of {who}")


@handler
def record_purchase(turn: Turn[Story]) -> None:
    spends = turn.state.open_spends
    if not spends or spends[-1].purchase is Purchase.BACKING or not spends[-1].stands:
        raise Declined("Ask for that straight after a purchase.")
    last = spends[-1]
    kind, index = last.purchase, last.index
    if turn.speaker not in (None, last.player):  # somebody may have got in just after them
        kind, index = next(_unrecorded(turn.state, turn.speaker), (kind, index))
    again = command("note_purchase", purchase=kind, index=index)
    turn.offer("Hold and say it.", PURCHASES[kind], again)


@handler
def note_purchase(turn: Turn[Story], purchase: Purchase, index: int, note: str) -> None:
    turn.state = lore.amend(turn.state, purchase, index, note=note)
    turn.did(f"the recording of {PURCHASES[purchase]}")
    turn.say("Recorded.")
    _point_out_likeness(turn, purchase, note)
    tell_purchase(turn, purchase, index)


@handler
def count(turn: Turn[Story], player: Player | None = None) -> None:
    if player:
        turn.say(replies.count(turn, player))
    elif turn.table.seats:
        turn.say(replies.counts(turn, [seat.player for seat in turn.table.seats]))
    else:
        turn.say(NOBODY_SEATED)


@handler
def set_count(turn: Turn[Story], player: Player, dice: int) -> None:
    turn.state = story_dice.set_count(turn.state, player, dice)
    turn.did(f"setting {turn.name(player)} to {spell(dice)}")
    turn.say(replies.count(turn, player))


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


def spender(turn: Turn[Story], player: Player | None, question: str = "Who is spending?") -> Player:
    check_present(turn, player := turn.who(player, question))
    return player


def invite_note(turn: Turn[Story], kind: Purchase, index: int) -> None:
    bought = turn.state.all_of(kind)[index]
    if kind not in _NEEDS_NO_NOTE and not bought.note:
        noting = command("note_purchase", purchase=kind, index=index)
        turn.invite(PURCHASES[kind], noting, to=bought.buyer)


def _unrecorded(story: Story, buyer: Player | None) -> Iterator[tuple[Purchase, int]]:
    """This scene's purchases; of each kind, the latest first."""
    for kind in Purchase:
        for index, thing in reversed(story.standing(kind).items()):
            is_theirs = (thing.buyer, thing.scene) == (buyer, story.scene)
            if is_theirs and not thing.note and kind not in _NEEDS_NO_NOTE:
                yield kind, index


def _add_while_setting_up(turn: Turn[Story], kind: Purchase, note: str) -> None:
    if kind is Purchase.LOCATION:
        return turn.then(command("add_location", note=note))
    turn.state = lore.add(turn.state, kind, Thing(note))
    turn.did(f"the {replies.SHORT_PURCHASES[kind]}")
    turn.say(f"{capital(replies.SHORT_PURCHASES[kind])}, free while setting up.")
    return _read_note(turn, kind, note)


def _read_back(turn: Turn[Story], player: Player, what: str, note: str = "") -> None:
    last, who = turn.state.open_spends[-1], name(turn, player)
    turn.did(f"{who} buying {what}")
    if last.dice_for:
        turn.say(f"{capital(who)} spends {spell(last.dice_for)} on {what}, {left(turn, player)}.")
    else:
        turn.say(f"{capital(what)}, free for the storyteller.")
    _read_note(turn, last.purchase, note)
    tell_purchase(turn, last.purchase, last.index)


def _read_note(turn: Turn[Story], kind: Purchase, note: str) -> None:
    if note:
        turn.say(sentence(note))
        _point_out_likeness(turn, kind, note)


def _point_out_likeness(turn: Turn[Story], kind: Purchase, note: str) -> None:
    if kind in (Purchase.LOCATION, Purchase.NEW_CHARACTER):
        names.point_out_likeness(turn, note)


def _called(turn: Turn[Story], character: Player | int) -> str:
    if isinstance(character, str):
        return name(turn, character)
    index = lore.numbered(turn.state, Purchase.NEW_CHARACTER, character)
    return turn.state.all_of(Purchase.NEW_CHARACTER)[index].note or f"character {spell(character)}"


def _check_offer(turn: Turn[Story], dice: int | None) -> None:
    """Nobody pays more than they said without being asked, or gets less, as with "two facts"."""
    made = turn.state.open_spends[-1]
    if dice is not None and made.dice_for not in (0, dice):
        text = f"That costs {spell(made.dice_for)}, not {spell(dice)}. Go ahead?"
        if not turn.ask(yes_or_no(text, of=made.player)):
            raise Declined("Nothing is spent.")


def _check_subject(turn: Turn[Story], fact: str) -> None:
    """Only a plain "Carl is…" is refused. Whether any other is about him is for the table."""
    subject, *rest = re.split(r" (?:is|was|has|had) ", " ".join(words_of(turn.words_in(fact))))
    named = (said for said in names.players(turn) if said not in COLOURS)
    if rest and words_of(subject) in map(words_of, named):
        raise Refusal(Reason.FACT_ABOUT_MAIN_CHARACTER)


def _which_tie(turn: Turn[Story], player: Player) -> Purchase:
    kinds = dict(zip(KINDS_OF_TIE, RELATIONSHIPS, strict=True))
    text = f"{turn.name(player)}, which kind? {numbered(KINDS_OF_TIE)}"
    return Purchase(str(turn.ask(one_of(text, kinds, of=player, answers="tie"))))
