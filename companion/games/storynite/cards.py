"""Filling in character cards as play goes, and reading them back."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.gist import divided
from companion.game_api.own_names import own_name
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Turn
from companion.games.storynite import asking, card_replies, chronicle, items, lists, naming
from companion.games.storynite.extras import let_lapse
from companion.games.storynite.replies import name
from companion.prose import capital, listed, sentence, spell
from rules.players import Player
from rules.storynite import belongings, campaign, harbors
from rules.storynite.adventure import Adventure
from rules.storynite.characters import (
    Boon,
    Build,
    Character,
    Condition,
    Kind,
    Level,
    Skill,
    Talent,
    within,
)

_BETWEEN_ITEMS = r"(?:,|,? and)(?= (?:an?|the) )"  # as in "a rope, a spyglass and the map"


@handler
def set_level(
    turn: Turn[Adventure], level: Level, skills: tuple[Skill, ...], player: Player | None = None
) -> None:
    player = turn.who(player)
    if len(skills) == 1 and _is_training(turn, player, skills[0], level):
        turn.then(command("train_skill", skill=skills[0], player=player))
        return
    card = turn.state.card(player)
    for skill in skills:
        card = card.with_level(skill, level)
    write(
        turn, player, card, f"is {card_replies.a_level(level)} in {listed(dict.fromkeys(skills))}"
    )
    if turn.state.scenario == 1 and turn.state.exceeds_spread(player):
        turn.remind(_spread(turn.state))


@handler
def finish_card(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player)
    card = replace(turn.state.card(player), rest_untrained=True)
    write(turn, player, card, "is untrained in the rest")


@handler
def set_build(
    turn: Turn[Adventure], build: Build, player: Player | None = None, unnamed: bool = False
) -> None:
    """`unnamed` if a name came with it, and could not be taken."""
    player = turn.who(player)
    card = replace(turn.state.card(player).with_build(build), build_chosen=True)
    write(turn, player, card, f"is a {build}", card_replies.statistics(card))
    if unnamed:
        record_detail(turn, "name", player)


@handler
def set_role(
    turn: Turn[Adventure],
    player: Player | None = None,
    role: str = "",
    skill: Skill | None = None,
    note: str = "",
) -> None:
    player, role = turn.who(player), role or own_name(turn, note, "a role")
    if not (role or skill):
        record_detail(turn, "role", player)
        return
    card = turn.state.card(player)
    card = replace(card, role=role or card.role, primary_skill=skill or card.primary_skill)
    parts = [role and f"is the {role}", skill and f"has {skill} as primary skill"]
    write(turn, player, card, listed(filter(None, parts)))
    if not card.primary_skill:
        turn.tip("A role has a primary skill. Say: has primary skill, after the player's name.")


@handler
def give_item(
    turn: Turn[Adventure],
    player: Player | None = None,
    crafted: bool = False,
    bought: bool = False,
    others: tuple[Player, ...] = (),
    **boon: Any,
) -> None:
    if crafted and not turn.state.at_harbor:
        turn.remind("By the book, items are crafted at a Safe Harbor.")
    player, count = turn.who(player), boon.pop("count", None)
    if note := boon.pop("note", ""):
        note, more = divided(turn, note, _BETWEEN_ITEMS)
        boon["item"] = naming.item_name(turn, note, count or 1)
        if more:
            slots: dict[str, Any] = {"crafted": crafted, "bought": bought, "others": others}
            turn.then(command("give_item", player=player, note=more, **slots))
    item = replace(_boon(Kind.ITEM, **boon), count=1 if count is None else count)
    card = turn.state.card(player)
    if others:
        items.gain(turn, asking.living(turn, [player, *others]), item, crafted)
    elif not item.name:
        _give(turn, player, item, "crafts" if crafted else "has")
    elif bought and (ware := items.ware_called(turn, item.name)):
        items.buy_item(
            turn, ware.price, ware.money, player, ware.item.name, count=item.count, each=True
        )
    elif item.does_something and count is None and (held := belongings.count_of(card, item.name)):
        _give(turn, player, replace(item, count=held), "has")  # only what it does is new
    else:
        items.gain(turn, [player], item, crafted)


@handler
def give_status(
    turn: Turn[Adventure], player: Player, duration: Kind, note: str = "", **boon: Any
) -> None:
    if "others" in boon:
        turn.then(command("set_status", fighter=player, duration=duration, note=note, **boon))
        return
    status = _boon(duration, naming.status_name(turn, note), **boon)
    _give(turn, player, status, "has")
    if status.name:
        chronicle.tell(turn, capital(f"{name(turn, player)} gained {status.name}."))


@handler
def take_boon(
    turn: Turn[Adventure],
    player: Player | None = None,
    boon: str | None = None,
    kit: str = "",
    number: int = 0,
    count: int | None = None,
) -> None:
    player = turn.who(player)
    index = asking.boon_on(turn, player, boon, kit, number)
    bonus, held = turn.state.boon_bonus(player, index), turn.state.card(player).boons[index]
    items.part_with(turn, player, index, count, ("loses", "lost"))
    if count in (None, held.count):
        let_lapse(turn, player, bonus.name, bonus.source)


@handler
def name_newest(turn: Turn[Adventure], player: Player, among: str, note: str) -> None:
    """Name the last of a card's `talents` or `boons`. It joins one that has that name already."""
    *others, newest = getattr(turn.state.card(player), among)
    turn.state = turn.state.marked(player, **{among: tuple(others)})
    if isinstance(newest, Talent):
        card, own = turn.state.card(player), naming.known_as(turn, note, lists.talents(turn))
        rank = max(t.rank for t in (newest, *card.talents) if t is newest or t.name == own)
        turn.state = turn.state.with_card(player, card.with_talent(Talent(own, rank)))
    else:
        known = lists.items(turn) if newest.kind is Kind.ITEM else lists.statuses(turn)
        named = replace(newest, name=naming.known_as(turn, note, known))
        turn.state = belongings.gain(turn.state, player, named)
    turn.did("the recording")
    turn.say("Recorded.")


@handler
def record_detail(
    turn: Turn[Adventure], detail: str, player: Player | None = None, note: str = ""
) -> None:
    player = turn.who(player, "Whose character?")
    if note:
        turn.state = turn.state.marked(player, **{detail: note})
        if detail == "name":
            turn.state = turn.state.marked(player, spoken="")
        turn.did(f"{name(turn, player)}'s {detail}")
        turn.say("Recorded.")
    else:
        again = command("record_detail", detail=detail, player=player)
        turn.offer(
            f"{name(turn, player)}, hold and say the {detail}.", f"a {detail}", again, player
        )


@handler
def read_card(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player, "Whose card?")
    turn.say(" ".join(map(sentence, card_replies.card_lines(turn.state.card(player)))))


@handler
def new_character(turn: Turn[Adventure], player: Player | None = None) -> None:
    player = turn.who(player)
    old = turn.state.cards.get(player)
    question = yes_or_no(f"Put aside {turn.name(player)}'s living character?")
    if old and old.condition is not Condition.DEAD and not turn.ask(question):
        return turn.say("The card stays.")
    turn.state = campaign.with_new_character(turn.state, player, Character())
    write(turn, player, Character(), "has a new character, a rogue")
    return chronicle.tell(turn, f"{name(turn, player)} took up a new character.")


@handler
def set_spread(turn: Turn[Adventure], masters: int, experts: int, proficient: int) -> None:
    within(masters + experts + proficient, 1, len(Skill))
    turn.state = replace(turn.state, spread=(masters, experts, proficient))
    turn.did("the starting spread")
    turn.say(_spread(turn.state))


@handler
def remove_skills(turn: Turn[Adventure], skills: tuple[Skill, ...]) -> None:
    turn.state = replace(turn.state, left_out=tuple(dict.fromkeys(turn.state.left_out + skills)))
    turn.did(f"leaving out {listed(skills)}")
    turn.say(f"This story has no {listed(turn.state.left_out, 'or')}.")


def offer_to_name(turn: Turn[Adventure], player: Player, what: str, among: str) -> None:
    if turn.can_hear:
        turn.offer("Hold to name it.", what, command("name_newest", player=player, among=among))


def write(
    turn: Turn[Adventure], player: Player, card: Character, news: str, detail: str = ""
) -> None:
    turn.state = turn.state.with_card(player, card)
    turn.did(f"{name(turn, player)} {news}")
    turn.say(sentence(f"{name(turn, player)} {news}" + (f": {detail}" if detail else "")))


def _is_training(turn: Turn[Adventure], player: Player, skill: Skill, level: Level) -> bool:
    """At a harbor, the next level up may be one that is bought, or a card being put right."""
    was, points = turn.state.level(player, skill), turn.state.card(player).training_points
    can_buy = turn.state.at_harbor and points >= harbors.SKILL_COST
    if not (can_buy and was and level.dice == was.dice + 1):
        return False
    return bool(turn.ask(yes_or_no("Spend two training points on that?")))


def _spread(adventure: Adventure) -> str:
    masters, experts, proficient = map(spell, adventure.spread)
    return f"Cards start with {masters} master, {experts} expert and {proficient} proficient."


def _boon(
    kind: Kind, item: str = "", sign: int = 1, amount: int = 0, skill: str = "", **effects: Any
) -> Boon:
    return Boon(kind, item, sign * amount, Skill(skill) if skill else None, **effects)


def _give(turn: Turn[Adventure], player: Player, boon: Boon, verb: str) -> None:
    card = turn.state.card(player).with_boon(boon)
    what = card_replies.boon_name(card, len(card.boons) - 1)
    effect = card_replies.boon_effect(boon)
    if boon.name and boon.kind is not Kind.ITEM:
        what = f"status {what}"
    write(
        turn,
        player,
        card,
        f"{verb} {'the ' * bool(boon.name and boon.count == 1)}{what}{effect}",
    )
    noun = "an item" if boon.kind is Kind.ITEM else f"a {boon.kind} status"
    if not boon.name:
        turn.aside(f"{name(turn, player)} gained {noun}.")
        offer_to_name(turn, player, noun, among="boons")
