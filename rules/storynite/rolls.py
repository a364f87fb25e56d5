"""Making a roll, amending it, and following it through to a dilemma, a fight or a death."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.dice import Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import combat, dilemmas, health, initiative
from rules.storynite.adventure import Adventure, Go, Plan
from rules.storynite.characters import LARGEST, Condition, Level, Skill, within
from rules.storynite.checks import (
    HELP,
    ON_PAPER,
    Band,
    Bonus,
    Company,
    Difficulty,
    Fighter,
    HouseRules,
    Roll,
    Source,
    Use,
    check_stated,
    passes,
    stack,
    talent,
)
from rules.storynite.reasons import Reason

_DOUBLES = {2: (1, 1), 12: (6, 6)}  # the sums that tell their faces, and that have rules


def call_for(adventure: Adventure, plan: Plan, company: Company) -> Adventure:
    """Set a roll waiting, once it is clear that it may be made and what it is for."""
    check_in_story(adventure, plan.skill)
    if adventure.card(plan.fighter).condition is Condition.FALLEN:
        plan = replace(plan, use=Use.NEAR_DEATH)
    elif adventure.open_dilemma and not adventure.open_fight:
        adventure = dilemmas.ready_for(adventure, plan.fighter, company.party)
        plan = replace(plan, use=dilemmas.use_for(dilemmas.the_dilemma(adventure), plan))
    else:
        health.check_awake(adventure, plan.fighter)
        plan = replace(plan, use=dilemmas.use_in_a_fight(adventure, plan))
    if adventure.waiting and adventure.waiting.fighter != plan.fighter:
        adventure = adventure.without_waiting()
    return replace(adventure, waiting=plan, group_waiting=None)


def check_in_story(adventure: Adventure, skill: Skill | None) -> None:
    if skill in adventure.left_out:
        raise Refusal(Reason.SKILL_NOT_IN_STORY, skill=str(skill))


def as_planned(adventure: Adventure, plan: Plan, level: Level, dice: Faces = ()) -> Roll:
    """The waiting roll, with every bonus that it would get."""
    bonuses = [*adventure.boon_bonuses(plan.fighter, plan.skill), *adventure.ahead_of(plan.fighter)]
    roll = Roll(plan.fighter, level, dice, plan.skill, plan.use, (), adventure.difficulty_ahead)
    if plan.use in (Use.SUPPORT, Use.SOLVING) and (dilemma := adventure.open_dilemma):
        bonuses += dilemmas.bonuses_for(dilemma, plan.fighter, plan.skill)
        difficulty = roll.difficulty or dilemmas.difficulty_of(adventure, dilemma, plan.skill)
        roll = replace(roll, dilemma=dilemma.number, difficulty=difficulty)
    return with_bonuses(replace(roll, number=adventure.rolls_made + 1), bonuses)


def make(
    adventure: Adventure, plan: Plan, level: Level, dice: Faces, company: Company, stated: int = 0
) -> Adventure:
    """`stated` is what the kept dice made, for a table that gives no faces."""
    if stated:
        check_stated(stated, level)
        if level.dice > 1 and stated in _DOUBLES:
            dice, stated = _DOUBLES[stated], 0
    roll = replace(as_planned(adventure, plan, level, dice), stated=stated)
    if _is_an_action(adventure, plan, roll, company):
        due = initiative.whose_turn(adventure, company.party)
        adventure = initiative.use_own_turn(adventure, plan.fighter, due)
        roll = replace(roll, took_turn=True)
    elif roll.dilemma and not adventure.open_fight:
        adventure = dilemmas.take(adventure, Go(plan.fighter, plan.skill, plan.use))
    adventure = replace(adventure.after_roll(plan.fighter), last_to_roll=plan.fighter)
    return settle(adventure, roll, company)


def make_together(
    adventure: Adventure, skill: Skill, thrown: Mapping[Player, tuple[Level, Faces]]
) -> Adventure:
    """A group check. It takes nobody's turn, and a bonus for the next roll goes to them all."""
    made = [as_planned(adventure, Plan(p, skill), *throw) for p, throw in thrown.items()]
    adventure = replace(adventure.after_roll(*thrown), group=tuple(thrown))
    for roll in made:
        adventure = replace(adventure.with_roll(roll), last_to_roll=roll.fighter)
    return adventure


def settle(adventure: Adventure, roll: Roll, company: Company) -> Adventure:
    """Keep a new or changed roll, and work out again everything that hangs on it."""
    if roll.past:
        raise Refusal(Reason.ROLL_IS_PAST)
    adventure, passed = adventure.with_roll(roll), passes(roll, company.rules)
    dilemma = adventure.dilemma
    if roll.use is Use.COMBAT:
        exchange = adventure.exchange
        if not exchange or roll.fighter not in (exchange.attacker, exchange.defender):
            raise Refusal(Reason.ROLL_IS_PAST)
        return combat.rework(adventure, company)
    if roll.use is Use.NEAR_DEATH:
        return health.near_death(adventure, roll.fighter, passed)
    if not dilemma or dilemma.number != roll.dilemma:
        return adventure
    if roll.use is Use.SOLVING and dilemma.solved_by in (None, roll.fighter):
        dilemma = replace(dilemma, solved_by=roll.fighter if passed else None)
    return replace(adventure, dilemma=dilemmas.reward(adventure, dilemma, roll))


def last(adventure: Adventure, *, enemys: bool = False) -> Roll:
    if enemys:
        if not adventure.exchange:
            raise Refusal(Reason.NO_ENEMY_ROLL)
        return adventure.rolls[adventure.exchange.enemy]
    if adventure.last_roll is None:
        raise Refusal(Reason.NOTHING_ROLLED)
    return adventure.last_roll


def with_bonuses(roll: Roll, bonuses: Sequence[Bonus]) -> Roll:
    for bonus in bonuses:
        within(bonus.amount, -LARGEST, LARGEST)
        roll = replace(roll, bonuses=stack(roll.bonuses, bonus))
    return roll


def promise(
    adventure: Adventure, bonus: Bonus, *, enemys: bool = False, owner: Fighter = ON_PAPER
) -> Adventure:
    """A bonus for a roll that is still to come: its owner's, or else whoever's is next."""
    within(bonus.amount, -LARGEST, LARGEST)
    if owner:
        own = stack(adventure.claimed.get(owner, ()), bonus)
        return replace(adventure, claimed={**adventure.claimed, owner: own})
    if enemys:
        return replace(adventure, enemy_bonuses_ahead=stack(adventure.enemy_bonuses_ahead, bonus))
    return replace(adventure, bonuses_ahead=stack(adventure.bonuses_ahead, bonus))


def withdraw(adventure: Adventure, owner: Fighter, name: str, *sources: Source) -> Adventure:
    """Take a named bonus off the roll that it is waiting for, if it is."""

    def others(bonuses: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        return tuple(b for b in bonuses if b.name != name or b.source not in sources)

    claimed = {f: others(own) if f == owner else own for f, own in adventure.claimed.items()}
    is_next = adventure.waiting and adventure.waiting.fighter == owner
    anyones = others(adventure.bonuses_ahead) if is_next else adventure.bonuses_ahead
    return replace(adventure, claimed=claimed, bonuses_ahead=anyones)


def without_talents_ahead(adventure: Adventure) -> Adventure:
    """Off the roll that is waiting, or else off every roll to come."""
    whose = [adventure.waiting.fighter] if adventure.waiting else list(adventure.claimed)
    for owner in (ON_PAPER, *whose):
        adventure = promise(adventure, talent(0), owner=owner)
    return adventure


def judged(roll: Roll, difficulty: Difficulty) -> Roll:
    _check_can_pass(roll)
    return replace(roll, difficulty=difficulty, ruled=None)


def ruled(roll: Roll, passed: bool) -> Roll:
    _check_can_pass(roll)
    return replace(roll, ruled=passed)


def check_second_twelve(roll: Roll, rules: HouseRules) -> None:
    if roll.use is Use.COMBAT:
        raise Refusal(Reason.COMBAT_IS_BY_TOTALS)
    if not roll.twelve:
        raise Refusal(Reason.NO_TWELVE)
    if roll.second_dice:
        raise Refusal(Reason.SECOND_TWELVE_USED)
    hardest = replace(roll, difficulty=roll.difficulty or Difficulty.of(Band.IMPOSSIBLE), use=None)
    if passes(hardest, rules):
        raise Refusal(Reason.TWELVE_NOT_NEEDED)


def help_out(adventure: Adventure, helper: Player, helped: Player, company: Company) -> Adventure:
    """Give up a turn for two on another's roll, which is amended if it has been made."""
    if helper == helped:
        raise Refusal(Reason.HELPS_SELF)
    if adventure.open_fight:
        raise Refusal(Reason.HELP_IN_A_FIGHT)
    health.check_awake(adventure, helper)
    health.check_awake(adventure, helped)
    bonus = Bonus(Source.HELP, HELP, helper)
    if adventure.open_dilemma:
        adventure = dilemmas.ready_for(adventure, helper, company.party)
        goes = [go for go in dilemmas.the_dilemma(adventure).goes if go.player == helped]
        if goes and not goes[0].use:
            raise Refusal(Reason.HELPED_HAS_NO_ROLL, fighter=helped)
        adventure = dilemmas.take(adventure, Go(helper, helped=helped))
        if not goes:
            return adventure
    elif adventure.waiting or not just_rolled(adventure, helped) or _is_closed(adventure, helped):
        return promise(adventure, bonus, owner=helped)
    adventure = replace(adventure, last_to_roll=helped, exchange=None)
    return settle(adventure, with_bonuses(adventure.rolls[helped], [bonus]), company)


def just_rolled(adventure: Adventure, player: Player) -> bool:
    return player == adventure.last_to_roll or player in adventure.group


def give_courage(adventure: Adventure, player: Player) -> Adventure:
    health.check_alive(adventure, player)
    if adventure.card(player).courage:
        raise Refusal(Reason.HAS_COURAGE, fighter=player)
    return adventure.marked(player, courage=1)


def spend_courage(adventure: Adventure, player: Player) -> Adventure:
    health.check_alive(adventure, player)
    if not adventure.card(player).courage:
        raise Refusal(Reason.NO_COURAGE, fighter=player)
    return adventure.marked(player, courage=0)


def own_last(adventure: Adventure, player: Player) -> Roll | None:
    """The roll that a player's Courage would throw again."""
    roll = adventure.rolls.get(ON_PAPER if adventure.last_to_roll == ON_PAPER else player)
    in_last_exchange = adventure.exchange and adventure.exchange.player == player
    if roll and (roll.past or (roll.use is Use.COMBAT and not in_last_exchange)):
        raise Refusal(Reason.ROLL_IS_PAST)
    return roll


def throw_again(adventure: Adventure, roll: Roll, dice: Faces, company: Company) -> Adventure:
    """The bonuses are kept, and the new dice stand."""
    if roll.use is not Use.COMBAT:
        adventure = replace(adventure, last_to_roll=roll.fighter, exchange=None)
    return settle(
        adventure, replace(roll, dice=dice, second_dice=(), ruled=None, stated=0), company
    )


def _is_an_action(adventure: Adventure, plan: Plan, roll: Roll, company: Company) -> bool:
    """In a fight, a skill takes a turn if it is the roller's own, or if it is for the dilemma."""
    if not adventure.open_fight or plan.use is Use.NEAR_DEATH:
        return False
    if plan.takes_turn is not None:
        return plan.takes_turn
    is_due = plan.skill and plan.fighter == initiative.whose_turn(adventure, company.party)
    return bool(roll.dilemma or is_due)


def _is_closed(adventure: Adventure, player: Player) -> bool:
    return adventure.rolls[player].past or adventure.rolls[player].use is Use.COMBAT


def _check_can_pass(roll: Roll) -> None:
    if roll.use is Use.COMBAT:
        raise Refusal(Reason.COMBAT_IS_BY_TOTALS)
    if roll.use is Use.SUPPORT:
        raise Refusal(Reason.SUPPORT_NEVER_SOLVES)
