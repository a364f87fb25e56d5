"""Damage and dying, and setting any number outright."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Turn
from companion.games.storynite import asking, replies
from companion.games.storynite.healing import heal
from companion.games.storynite.replies import company, name
from companion.games.storynite.vitals import (
    change,
    how_much,
    say_how_the_fight_changed,
    tell_change,
    tell_changes,
)
from companion.prose import capital, spell
from rules.players import Player
from rules.storynite import health, rolls
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import Condition
from rules.storynite.checks import Fighter, Use

LABELS = {
    "health": "Health",
    "full_health": "maximum Health",
    "defense": "Defense",
    "damage": "Damage",
    "courage": "Courage",
    "training_points": "training points",
}


@handler
def take_damage(
    turn: Turn[Adventure], fighter: Fighter | None = None, amount: int | None = None
) -> None:
    fighters, amount = asking.all_known(turn, [fighter]), how_much(turn, amount)
    _hurt_each(turn, fighters, amount)


@handler
def hurt_everyone(turn: Turn[Adventure], amount: int, fighters: tuple[Fighter, ...] = ()) -> None:
    """Those who are named, or else every player who is standing."""
    awake = [player for player in turn.table.present if turn.state.card(player).awake]
    if not (fighters or awake):
        return turn.say("Nobody is standing. Name whoever is hurt.")
    _hurt_each(turn, asking.all_known(turn, fighters or awake), amount)
    return None if fighters else turn.did(f"everyone taking {spell(amount)} damage")


@handler
def set_statistic(turn: Turn[Adventure], fighter: Fighter, statistic: str, value: int) -> None:
    fighter = asking.known(turn, fighter)
    label, after = LABELS[statistic], health.set_statistic(turn.state, fighter, statistic, value)
    turn.did(f"setting {name(turn, fighter)}'s {label}")
    if statistic == "health":
        return change(turn, fighter, after)
    turn.state = after
    secret = is_enemy(fighter) and statistic == "full_health"
    return turn.say(
        capital(f"{name(turn, fighter)}'s {label}: {'set' if secret else spell(value)}.")
    )


@handler
def change_statistic(
    turn: Turn[Adventure],
    fighter: Fighter,
    statistic: str,
    sign: int,
    amount: int,
    others: tuple[Fighter, ...] = (),
) -> None:
    if statistic == "health" and sign > 0:
        return heal(turn, fighter, amount, others=others)
    fighters = asking.living(turn, [fighter, *others]) if others else [asking.known(turn, fighter)]
    if statistic == "health":
        return _hurt_each(turn, fighters, amount)
    values = {each: getattr(turn.state.card(each), statistic) + sign * amount for each in fighters}
    if not fighters[1:]:
        return set_statistic(turn, fighters[0], statistic, values[fighters[0]])
    for each, value in values.items():
        turn.state = health.set_statistic(turn.state, each, statistic, value)
    turn.did(f"setting {replies.all_of(turn, fighters)}'s {LABELS[statistic]}")
    return turn.say(replies.tally(turn, LABELS[statistic], values))


@handler
def knock_out(turn: Turn[Adventure], fighter: Fighter) -> None:
    before, fighters = turn.state, asking.all_known(turn, [fighter])
    for each in fighters:
        tell_change(turn, each, health.hurt(turn.state, each, before.card(each).health), "", "")
    turn.did(f"{replies.names(turn, fighters)} falling")
    say_how_the_fight_changed(turn, before, fighters)


@handler
def take_courage(turn: Turn[Adventure], player: Player) -> None:
    set_statistic(turn, player, "courage", 0)


@handler
def near_death(turn: Turn[Adventure], player: Player | None = None) -> None:
    fallen = [p for p in turn.table.present if turn.state.card(p).condition is Condition.FALLEN]
    player = player or (fallen[0] if len(fallen) == 1 else turn.who(None, "Whose scene?"))
    health.check_near_death(turn.state, player)
    turn.say(f"{name(turn, player)}'s near death scene: the game master picks a skill to roll.")
    turn.guide("First, tell a memory or a dream that sums up this life.")


@handler
def settle_near_death(turn: Turn[Adventure], player: Player, passed: bool) -> None:
    adventure, roll = turn.state, turn.state.rolls.get(player)
    if adventure.card(player).awake:
        # "Beth passes" is then about her roll, or else her turn.
        if roll and not roll.past and rolls.just_rolled(adventure, player):
            turn.state = replace(adventure, last_to_roll=player)
            return turn.then(command("rule_on", passed=passed))
        if passed and adventure.open_dilemma and not adventure.open_fight:
            return turn.then(command("pass_turn", player=player))
    if roll and roll.use is Use.NEAR_DEATH and not roll.past:
        decided = rolls.settle(adventure, rolls.ruled(roll, passed), company(turn))
    else:
        health.check_near_death(adventure, player)
        decided = health.near_death(adventure, player, passed)
    turn.did(f"{name(turn, player)}'s near death scene")
    if passed:
        return change(turn, player, decided, "survives", "came back from the edge of death")
    return change(turn, player, decided, "fails the near death scene", "lay dying")


@handler
def die(turn: Turn[Adventure], player: Player, why: str = "") -> None:
    before = turn.state
    _confirm_death(turn, player, why)
    say_how_the_fight_changed(turn, before, [player], always=True)


def strike_the_fallen(turn: Turn[Adventure], player: Player, damage: int) -> None:
    if health.would_kill(turn.state, player, damage):
        _confirm_death(turn, player, f"{name(turn, player)} is down, so this would be fatal. ")
    else:
        turn.say(f"Nothing gets through to {name(turn, player)}.")


def _hurt_each(turn: Turn[Adventure], fighters: Sequence[Fighter], amount: int) -> None:
    """Deaths are asked about first, as a question leaves unsaid whatever came before it."""
    before, who = turn.state, replies.names(turn, fighters)
    fatal = [fighter for fighter in fighters if health.would_kill(before, fighter, amount)]
    for fighter in fatal if amount else fighters:
        strike_the_fallen(turn, fighter, amount)
    if amount and (wounded := [fighter for fighter in fighters if fighter not in fatal]):
        hurt = reduce(lambda state, each: health.hurt(state, each, amount), wounded, turn.state)
        tell_changes(turn, wounded, hurt, f"takes {spell(amount)}", f"took {spell(amount)} damage")
    if not (fatal and len(fighters) == 1):
        turn.did(f"{who} taking {spell(amount)} damage")
    say_how_the_fight_changed(turn, before, fighters, always=bool(fatal) or amount == 0)


def _confirm_death(turn: Turn[Adventure], player: Player, why: str) -> None:
    dead, who = health.kill(turn.state, player), name(turn, player)
    text = f"{why}Game master, does {who} die?"
    question = yes_or_no(text, of=turn.speaker or player, grave=True)
    if turn.ask(question):
        turn.did(f"{who}'s death")
        tell_change(turn, player, dead, "dies", "died")
    else:
        turn.say(f"{who} lives.")
