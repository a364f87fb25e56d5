"""A dilemma: one turn each, Support before Solving, and attempts until somebody succeeds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import initiative
from rules.storynite.adventure import Adventure, Dilemma, Go, Plan, SupportBonus
from rules.storynite.characters import LARGEST, Skill, within
from rules.storynite.checks import (
    FLOORS,
    HELP,
    ON_PAPER,
    Band,
    Bonus,
    Difficulty,
    Roll,
    Source,
    Use,
)
from rules.storynite.health import check_awake
from rules.storynite.reasons import Reason

BY_DECREE, BY_FIGHT = "game master", "the fight"


def begin(adventure: Adventure, page: int | None = None) -> Adventure:
    adventure = adventure.without_waiting().without_dilemma()
    dilemma = Dilemma(adventure.dilemmas + 1, page=page)
    if page is not None:
        written = adventure.guide.dilemmas[page]
        dilemma = replace(dilemma, support=written.support, solving=written.solving)
        adventure = replace(adventure, next_page=page + 1, ending_read=False)
    return replace(
        adventure.moved_on(),
        dilemma=dilemma,
        dilemmas=dilemma.number,
        at_harbor=False,
    )


def the_dilemma(adventure: Adventure) -> Dilemma:
    if not adventure.open_dilemma:
        raise Refusal(Reason.NO_DILEMMA)
    return adventure.open_dilemma


def changed(adventure: Adventure, **changes: Any) -> Adventure:
    return replace(adventure, dilemma=replace(the_dilemma(adventure), **changes))


def uses_of(dilemma: Dilemma, skill: Skill | None) -> list[Use]:
    """How the skill may be used now. Until any skill is classed, every one may solve."""
    if skill is None or not (dilemma.support or dilemma.solving):
        return [Use.SOLVING]
    uses = [Use.SUPPORT] * (skill in dilemma.support and dilemma.attempt == 1)
    return uses + [Use.SOLVING] * (skill in dilemma.solving)


def difficulty_of(adventure: Adventure, dilemma: Dilemma, skill: Skill | None) -> Difficulty | None:
    if dilemma.difficulty or dilemma.page is None or skill is None:
        return dilemma.difficulty
    return adventure.guide.dilemmas[dilemma.page].difficulties.get(skill)


def yet_to_go(adventure: Adventure, party: Sequence[Player]) -> list[Player]:
    dilemma = the_dilemma(adventure)
    gone = {go.player for go in dilemma.goes}
    order = dict.fromkeys([*dilemma.order, *party])
    return [p for p in order if p in party and p not in gone and adventure.card(p).awake]


def try_again(adventure: Adventure) -> Adventure:
    return changed(adventure, attempt=the_dilemma(adventure).attempt + 1, goes=())


def ready_for(adventure: Adventure, player: Player, party: Sequence[Player]) -> Adventure:
    """Check that the player has a turn. If nobody has, a new attempt begins."""
    check_awake(adventure, player)
    if the_dilemma(adventure).goes and not yet_to_go(adventure, party):
        return try_again(adventure)
    if any(go.player == player for go in the_dilemma(adventure).goes):
        raise Refusal(Reason.HAD_TURN, fighter=player)
    return adventure


def use_for(dilemma: Dilemma, plan: Plan) -> Use:
    classed = plan.skill is not None and bool(dilemma.support or dilemma.solving)
    uses = uses_of(dilemma, plan.skill)
    use = plan.use or (uses[-1] if uses else Use.SUPPORT)
    if (
        use is Use.SUPPORT
        and dilemma.attempt > 1
        and (not classed or plan.skill in dilemma.support)
    ):
        raise Refusal(Reason.SOLVING_ONLY)
    if classed and use not in uses:
        raise Refusal(Reason.NOT_APPLICABLE, skill=str(plan.skill))
    return use


def use_in_a_fight(adventure: Adventure, plan: Plan) -> Use | None:
    """A skill that the open dilemma lists still counts for it. Any other is a plain check."""
    dilemma, fight = adventure.open_dilemma, adventure.open_fight
    if not (dilemma and fight and plan.fighter in fight.order):
        return None
    uses = uses_of(dilemma, plan.skill) if plan.skill in dilemma.support + dilemma.solving else []
    return plan.use if plan.use in uses else next(reversed(uses), None)


def rolled_by(dilemma: Dilemma, skill: Skill | None, use: Use) -> Player | None:
    """Who has rolled this already, so that anyone else can only help them."""
    return next(
        (go.player for go in dilemma.goes if skill and (go.skill, go.use) == (skill, use)), None
    )


def take(adventure: Adventure, go: Go) -> Adventure:
    if go.player == ON_PAPER:
        return adventure
    return changed(adventure, goes=(*the_dilemma(adventure).goes, go))


def bonuses_for(dilemma: Dilemma, player: Player, skill: Skill | None) -> list[Bonus]:
    support = sum(bonus.amount for bonus in dilemma.bonuses if bonus.skill is skill)
    helpers = (Bonus(Source.HELP, HELP, go.player) for go in dilemma.goes if go.helped == player)
    return [Bonus(Source.SUPPORT, support), *helpers]


def grant(adventure: Adventure, skill: Skill, amount: int) -> Adventure:
    """A bonus for the rest of the dilemma. One Support roll earns one for a skill, not two."""
    bonus = SupportBonus(skill, within(amount, -LARGEST, LARGEST), adventure.last_to_roll or "")
    others = [
        old
        for old in the_dilemma(adventure).bonuses
        if (old.skill, old.earned_by) != (skill, bonus.earned_by)
    ]
    return changed(adventure, bonuses=(*others, bonus))


def reward(adventure: Adventure, dilemma: Dilemma, roll: Roll) -> Dilemma:
    """Give the guide's bonuses for a roll, in place of any that it earned before it changed."""
    if dilemma.page is None or roll.skill is None:
        return dilemma
    result = adventure.guide.dilemmas[dilemma.page].result_of(roll)
    earned = result.bonus.items() if result else ()
    others = (
        b for b in dilemma.bonuses if (b.earned_by, b.written_for) != (roll.fighter, roll.skill)
    )
    given = (SupportBonus(skill, amount, roll.fighter, roll.skill) for skill, amount in earned)
    return replace(dilemma, bonuses=(*others, *given))


def pass_by_role(adventure: Adventure, player: Player, party: Sequence[Player]) -> Adventure:
    """With no difficulty known, asking for this is the game master's word that it is Easy."""
    adventure = ready_for(adventure, player, party)
    dilemma, skill = the_dilemma(adventure), adventure.card(player).primary_skill
    if skill is None:
        raise Refusal(Reason.NO_ROLE, fighter=player)
    if Use.SOLVING not in uses_of(dilemma, skill):
        raise Refusal(Reason.ROLE_DOES_NOT_SOLVE, skill=str(skill))
    difficulty = difficulty_of(adventure, dilemma, skill)
    if difficulty and difficulty.target >= FLOORS[Band.MEDIUM]:
        raise Refusal(Reason.NOT_EASY)
    return solve(take(adventure, Go(player)))


def solve(adventure: Adventure) -> Adventure:
    """By the game master's word, which no amended roll can overturn."""
    return changed(adventure, solved_by=BY_DECREE).without_waiting()


def after_fight(adventure: Adventure, party: Sequence[Player]) -> Adventure:
    """Solved if its fight is won, and open again if an amendment takes the victory back."""
    dilemma, fight = adventure.dilemma, adventure.fight
    if not (dilemma and fight and fight.dilemma == dilemma.number):
        return adventure
    if dilemma.solved_by not in (None, BY_FIGHT):
        return adventure
    solved_by = BY_FIGHT if initiative.is_won(adventure, party) else None
    return replace(adventure, dilemma=replace(dilemma, solved_by=solved_by))
