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
    return max(0, adventure.card(hitter).damage - adventure.card(target).whole_defense)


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


def begin_attack(adventure: Adventure, attacker: Fighter, targets: Sequence[Fighter]) -> Adventure:
    """It takes the turn, and leaves behind the last attack and any bystander's waiting roll."""
    if adventure.waiting and adventure.waiting.fighter not in (attacker, *targets):
        adventure = adventure.without_waiting()
    adventure = initiative.take_turn(adventure, attacker)
    fight = initiative.the_fight(adventure)
    if not is_enemy(attacker):
        fight = replace(fight, attacked={**fight.attacked, attacker: targets[-1]})
    return replace(adventure, fight=fight, exchange=None, exchanges=(), group_waiting=None)


def fought_last(adventure: Adventure, player: Fighter | None) -> set[Fighter]:
    """The enemies that "the same one" might be, to this player.

    That is the one they last attacked, and any that a friend has just attacked. To anybody else, it
    is the one in the last exchange.
    """
    blows, fight = adventure.exchange, adventure.open_fight
    own = fight.attacked.get(player) if fight and player else None
    latest = blows.enemy if blows and not (own and is_enemy(blows.attacker)) else None
    return {each for each in (own, latest) if each in adventure.enemies}


def blow(adventure: Adventure, fighter: Fighter, dice: Faces = ()) -> Roll:
    """A fighter's side of the coming exchange, with every bonus that it would get."""
    skill, level = initiative.fighting_skill(adventure, fighter) or (Skill.COMBAT, Level.UNTRAINED)
    ahead = adventure.ahead_of(fighter)
    none: tuple[Bonus, ...] = ()
    bonuses = reduce(stack, [*adventure.boon_bonuses(fighter, skill), *ahead], none)
    return Roll(fighter, level, dice, skill, Use.COMBAT, bonuses, number=adventure.rolls_made + 1)


def exchange(
    adventure: Adventure, attack: Roll, defence: Roll, company: Company, first: bool = True
) -> Adventure:
    """Unless it is the `first` of its attack, the ones before it stay open to amendment."""
    blows = Exchange(attack.fighter, defence.fighter)
    earlier = () if first else adventure.attack
    after = adventure.after_roll(attack.fighter, defence.fighter)
    after = replace(after, exchange=blows, exchanges=(*earlier, blows), last_to_roll=blows.player)
    after = replace(after, difficulty_ahead=adventure.difficulty_ahead)  # no exchange has one
    return rework(after.with_roll(attack).with_roll(defence), company)


def recall(adventure: Adventure, fighter: Fighter) -> Adventure:
    """Turn to this fighter's exchange in the last attack, so that it is the one amended."""
    if (now := adventure.exchange) and fighter in (now.attacker, now.defender):
        return adventure
    if not (found := next((each for each in adventure.attack if each.defender == fighter), None)):
        raise Refusal(Reason.NO_SUCH_EXCHANGE, fighter=fighter)
    adventure = reduce(Adventure.with_roll, found.blows, adventure)
    return replace(adventure, exchange=found, last_to_roll=found.player)


def worst_for(adventure: Adventure, player: Player) -> Exchange | None:
    """In the last attack: the latest exchange that they lost, or else tied, or else had."""

    def outcome(each: Exchange) -> int:
        lead = sum(blow.total if blow.fighter == player else -blow.total for blow in each.blows)
        return (lead > 0) - (lead < 0)

    own = (each for each in reversed(adventure.attack) if each.player == player)
    return min(own, key=outcome, default=None)


def rework(adventure: Adventure, company: Company) -> Adventure:
    """Take back what the last attack did, and work it out from its rolls as they now stand."""
    assert adventure.exchange and adventure.fight
    amended, fight, attack = adventure.exchange, adventure.fight, list(adventure.attack)
    place = [each.defender for each in attack].index(amended.defender)
    blows = adventure.rolls[amended.attacker], adventure.rolls[amended.defender]
    attack[place] = replace(amended, blows=blows)
    adventure = reduce(_taken_back, reversed(attack), adventure)
    if any(each.ended_fight for each in attack):
        adventure = replace(adventure, fight=replace(fight, over=False))

    redone: list[Exchange] = []
    for was in attack:
        cut_short = any(each.felled and each.hit == each.attacker for each in redone)
        now = Exchange(was.attacker, was.defender, blows=was.blows)
        if not cut_short:
            adventure, now = _struck(adventure, now, company)
        redone.append(replace(now, spared=was.hit == was.player != now.hit))
    was_on = bool(adventure.open_fight)
    adventure = initiative.concluded(adventure, company.party)
    redone[place] = replace(redone[place], ended_fight=was_on and not adventure.open_fight)
    return replace(adventure, exchange=redone[place], exchanges=tuple(redone))


def _taken_back(adventure: Adventure, was: Exchange) -> Adventure:
    if not was.hit:
        return adventure
    card = adventure.card(was.hit)
    restored = min(card.full_health, card.health + was.health_lost)
    condition = Condition.AWAKE if was.felled else card.condition
    return adventure.marked(was.hit, health=restored, condition=condition)


def _struck(adventure: Adventure, now: Exchange, company: Company) -> tuple[Adventure, Exchange]:
    lead = now.blows[0].total - now.blows[1].total
    hitter, target = (now.attacker, now.defender) if lead > 0 else (now.defender, now.attacker)
    lands = lead > 0 or (lead < 0 and not company.rules.attacker_only)
    if not (lands and adventure.card(target).awake):
        return adventure, now
    damage, had = damage_dealt(adventure, hitter, target), adventure.card(target).health
    now = replace(now, hit=target, damage=damage, health_lost=min(damage, had))
    return health.hurt(adventure, target, damage), replace(now, felled=damage >= had)
