"""Which roll a bonus or a difficulty belongs to: the one to come, or the last one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.players import Player
from rules.storynite import combat, dilemmas, initiative, rolls
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.checks import ON_PAPER, Difficulty, Fighter, Roll, Use


class Placed(NamedTuple):
    """Where a difficulty went. With neither a dilemma nor a roll, it waits for the next roll."""

    adventure: Adventure
    on_dilemma: bool = False
    judged: Roll | None = None  # still to be settled


def roll_is_coming(adventure: Adventure, *, throwing: bool = False) -> bool:
    """Whether a bonus waits for the next roll. If not, it amends the last."""
    last = adventure.last_roll
    if throwing or adventure.waiting or last is None or last.past:
        return True
    if adventure.open_fight and adventure.open_fight.last_to_act is None:
        return True
    return last.use is Use.COMBAT and adventure.exchange is None


def whose_roll(
    adventure: Adventure, party: Sequence[Player], speaker: Player | None, *, throwing: bool = False
) -> Fighter:
    if not roll_is_coming(adventure, throwing=throwing):
        return rolls.last(adventure).fighter
    if adventure.waiting:
        return adventure.waiting.fighter
    if adventure.open_fight and not speaker:
        fighter = initiative.whose_turn(adventure, party)
        return ON_PAPER if is_enemy(fighter) else fighter
    return speaker or ON_PAPER


def turn_to(adventure: Adventure, fighter: Fighter) -> Adventure | None:
    """With this fighter's part in the last attack or check as the last roll, if they had one."""
    if any(fighter in (each.attacker, each.defender) for each in adventure.attack):
        return combat.recall(adventure, fighter)
    if rolls.just_rolled(adventure, fighter):
        return replace(adventure, last_to_roll=fighter)
    return adventure if adventure.last_to_roll == ON_PAPER and not is_enemy(fighter) else None


def place_difficulty(adventure: Adventure, difficulty: Difficulty, *, afterwards: bool) -> Placed:
    last = adventure.last_roll
    unjudged = last if last and last.difficulty is None and last.ruled is None else None
    life_at_stake = unjudged and unjudged.use is Use.NEAR_DEATH and not unjudged.past
    if afterwards or (life_at_stake and not adventure.waiting):
        return Placed(adventure, judged=rolls.judged(rolls.last(adventure), difficulty))
    if not (dilemma := adventure.open_dilemma) or adventure.open_fight:
        return Placed(replace(adventure, difficulty_ahead=difficulty))
    placed = Placed(dilemmas.changed(adventure, difficulty=difficulty), on_dilemma=True)
    if (
        unjudged
        and dilemma.goes
        and (unjudged.dilemma, unjudged.use) == (dilemma.number, Use.SOLVING)
    ):
        return placed._replace(judged=rolls.judged(unjudged, difficulty))
    return placed
