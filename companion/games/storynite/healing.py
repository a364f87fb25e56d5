"""Healing, rescuing and waking."""

from collections.abc import Sequence

from companion.game_api.game import handler
from companion.game_api.turn import Turn
from companion.games.storynite import asking, replies
from companion.games.storynite.nouns import some
from companion.games.storynite.replies import name
from companion.games.storynite.vitals import (
    change,
    how_much,
    say_how_the_fight_changed,
    tell_changes,
)
from companion.prose import capital, spell
from rules.players import Player
from rules.storynite import belongings, health, initiative
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import LARGEST, Condition
from rules.storynite.checks import Fighter


@handler
def heal(
    turn: Turn[Adventure],
    fighter: Fighter | None = None,
    amount: int | None = None,
    healer: Player | None = None,
    boon: str = "",
    wakes: bool = False,
    others: tuple[Fighter, ...] = (),
) -> None:
    """`boon` is an item that is used up for it, if it is on a card."""
    if others:
        return _heal_each(turn, asking.living(turn, [fighter, *others]), how_much(turn, amount))
    fighter, before = _to_be_healed(turn, fighter), turn.state
    healed = health.heal(before, fighter, how_much(turn, amount, "How much does it heal?"))
    if wakes := wakes and not healed.card(fighter).awake:
        healed = health.wake(healed, fighter)
    if boon and (owner := _owner(turn, boon, healer or fighter, turn.speaker)):
        health.check_awake(before, owner)
        healed, healer = _use_up(turn, healed, owner, boon), owner
    if before.open_fight:
        due = initiative.whose_turn(before, turn.table.present)
        healed = initiative.take_turn_to_heal(healed, fighter, healer or _own(turn, due), due)
    gained = healed.card(fighter).health - before.card(fighter).health
    turn.did(f"healing {name(turn, fighter)}")
    news = f"heals {spell(gained)}" if gained else "needs no healing"
    by = f" by {name(turn, healer)}" if healer and healer != fighter else ""
    news, told = news + ", wakes" * wakes, f"was healed{by}" + ", and woke" * wakes
    return change(turn, fighter, healed, "is healed" if is_enemy(fighter) else news, told)


@handler
def heal_fully(
    turn: Turn[Adventure], fighter: Fighter | None = None, others: tuple[Fighter, ...] = ()
) -> None:
    if others:
        return _heal_each(turn, asking.living(turn, [fighter, *others]), None)
    fighter = _to_be_healed(turn, fighter)
    turn.did(f"setting {name(turn, fighter)}'s Health")
    full = turn.state.card(fighter).full_health
    return change(turn, fighter, health.set_health(turn.state, fighter, full))


@handler
def rescue(turn: Turn[Adventure], player: Player, rescuer: Player | None = None) -> None:
    turn.did(f"saving {name(turn, player)}")
    by = f" by {name(turn, rescuer)}" if rescuer else ""
    saved = health.rescue(turn.state, player)
    if saved.open_fight:
        due = initiative.whose_turn(saved, turn.table.present)
        saved = initiative.take_turn_to_heal(saved, player, rescuer or _own(turn, due), due)
    change(turn, player, saved, f"is saved{by}", f"was saved{by}")


@handler
def wake(turn: Turn[Adventure], player: Player, amount: int | None = None) -> None:
    turn.did(f"waking {name(turn, player)}")
    change(turn, player, health.wake(turn.state, player, amount), "wakes", "woke")


def _heal_each(turn: Turn[Adventure], fighters: Sequence[Fighter], amount: int | None) -> None:
    """Fully, if there is no amount. It takes nobody's turn, and the dying still need a rescue."""
    before = healed = turn.state
    able = [each for each in fighters if before.card(each).condition is not Condition.DYING]
    for each in able or fighters:
        healed = health.heal(healed, each, LARGEST if amount is None else amount)
    turn.did(f"healing {replies.all_of(turn, able)}")
    tell_changes(turn, able, healed, f"heals {spell(amount) if amount else 'fully'}", "recovered")
    for dying in (each for each in fighters if each not in able):
        turn.say(replies.health(turn, dying))
    say_how_the_fight_changed(turn, before, able)


def _to_be_healed(turn: Turn[Adventure], called: Fighter | None) -> Fighter:
    """To a healer, "the wounded one" is more likely a friend than an enemy."""
    if called not in asking.DESCRIBED:
        return asking.known(turn, called)
    cards = {each: turn.state.card(each) for each in (*turn.table.present, *turn.state.enemies)}
    hurt = [each for each, card in cards.items() if card.health < card.full_health]
    friends = [each for each in hurt if not (turn.speaker and is_enemy(each))]
    return asking.which(turn, "Heal whom?", friends or list(cards))


def _owner(turn: Turn[Adventure], item: str, *likely: Fighter | None) -> Fighter | None:
    """The first of them who has it and can use it, or else who has it."""
    owners = [each for each in likely if each and asking.items_like(turn, each, item)]
    return max(owners, key=lambda each: turn.state.card(each).awake, default=None)


def _use_up(turn: Turn[Adventure], after: Adventure, owner: Fighter, item: str) -> Adventure:
    """One that gives a bonus or Defense, and does not heal, is a tool and is kept."""
    index = asking.boon_on(turn, owner, item, "", 0)
    held = after.card(owner).boons[index]
    if held.does_something and not held.heals:
        return after
    who, what = capital(name(turn, owner)), some(held.name, 1)
    left = f", and has {spell(held.count - 1)} left" * (held.count > 1)
    turn.say(f"{who} uses up {what}{left}.")
    turn.aside(f"{who} used up {what}.")
    return belongings.lose(after, owner, index, 1)


def _own(turn: Turn[Adventure], due: Fighter) -> Player | None:
    """A player who holds their button on their own turn is saying what they do with it."""
    return turn.speaker if turn.speaker == due else None
