"""An exchange of blows: opposed rolls, and Damage less Defense for the higher."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import health, initiative
from rules.storynite.adventure import Adventure, Exchange, is_enemy
from rules.storynite.characters import Condition, Level, Skill
from rules.storynite.checks import Bonus, Company, Fighter, Roll, Use, stack
from rules.storynite.reasons import Reason


def damage_dealt(adventure: Adventure, hitter: Fighter, target: Fighter) -> int:
    return max(0, adventure.card(hitter).damage - adventure.card(target).defense)


def opponents(adventure: Adventure, fighter: Fighter, party: Sequence[Player]) -> list[Fighter]:
    return [f for f in initiative.standing(adventure, party) if is_enemy(f) != is_enemy(fighter)]


def is_stalemate(adventure: Adventure, party: Sequence[Player]) -> bool:
    return not any(
        damage_dealt(adventure, hitter, target)
        for hitter in initiative.standing(adventure, party)
        for target in opponents(adventure, hitter, party)
    )


def check_attack(adventure: Adventure, attacker: Fighter, target: Fighter) -> None:
    for fighter in (attacker, target):
        initiative.check_fighting(adventure, fighter)
    health.check_awake(adventure, attacker)
    if is_enemy(attacker) == is_enemy(target):
        raise Refusal(Reason.SAME_SIDE, fighter=attacker, other=target)
    (health.check_awake if is_enemy(target) else health.check_alive)(adventure, target)


def blow(adventure: Adventure, fighter: Fighter, dice: Faces = ()) -> Roll:
    """A fighter's side of the coming exchange, with every bonus that it would get."""
    skill, level = initiative.fighting_skill(adventure, fighter) or (Skill.COMBAT, Level.UNTRAINED)
    ahead = adventure.enemy_bonuses_ahead if is_enemy(fighter) else adventure.bonuses_ahead
    none: tuple[Bonus, ...] = ()
    bonuses = reduce(stack, [*adventure.boon_bonuses(fighter, skill), *ahead], none)
    return Roll(fighter, level, dice, skill, Use.COMBAT, bonuses)


def exchange(adventure: Adventure, attack: Roll, defence: Roll, company: Company) -> Adventure:
    blows = Exchange(attack.fighter, defence.fighter)
    adventure = adventure.after_roll().with_roll(attack).with_roll(defence)
    return rework(replace(adventure, exchange=blows, last_to_roll=blows.player), company)


def rework(adventure: Adventure, company: Company) -> Adventure:
    """Take back what the last exchange did, and work it out from its rolls as they now stand."""
    assert adventure.exchange and adventure.fight
    was, fight = adventure.exchange, adventure.fight
    if was.hit:
        card = adventure.card(was.hit)
        restored = min(card.full_health, card.health + was.health_lost)
        condition = Condition.AWAKE if was.felled else card.condition
        adventure = adventure.marked(was.hit, health=restored, condition=condition)
    if was.ended_fight:
        adventure = replace(adventure, fight=replace(fight, over=False))

    now = Exchange(was.attacker, was.defender)
    lead = adventure.rolls[now.attacker].total - adventure.rolls[now.defender].total
    hitter, target = (now.attacker, now.defender) if lead > 0 else (now.defender, now.attacker)
    lands = lead > 0 or (lead < 0 and not company.rules.attacker_only)
    if lands and adventure.card(target).awake:
        damage, had = damage_dealt(adventure, hitter, target), adventure.card(target).health
        adventure = health.hurt(adventure, target, damage)
        now = replace(
            now, hit=target, damage=damage, health_lost=min(damage, had), felled=damage >= had
        )
    was_on = bool(adventure.open_fight)
    adventure = initiative.concluded(adventure, company.party)
    ended, spared = was_on and not adventure.open_fight, was.hit == was.player != now.hit
    return replace(adventure, exchange=replace(now, ended_fight=ended, spared=spared))
