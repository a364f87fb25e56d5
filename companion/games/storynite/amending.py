"""Bonuses and verdicts. They go to the roll that is waiting, or else amend the last one."""

from dataclasses import dataclass, replace
from typing import Any

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import GAME_MASTER, yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.games.storynite import asking, replies
from companion.games.storynite.extras import which_talent
from companion.games.storynite.groups import judge_group
from companion.games.storynite.outcomes import announce
from companion.games.storynite.replies import company
from companion.phrases.words import without_the
from companion.prose import capital
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import claims, combat, rolls
from rules.storynite.adventure import Adventure, is_enemy
from rules.storynite.characters import LARGEST, MOST_RANK, Condition, within
from rules.storynite.checks import (
    ON_PAPER,
    Band,
    Bonus,
    Difficulty,
    Fighter,
    Roll,
    Source,
    Use,
    talent,
)
from rules.storynite.reasons import Reason


@dataclass(frozen=True)
class Aim:
    """Which roll the table named, if any."""

    enemy: str = ""  # an enemy's
    player: Player | None = None  # a player's
    against: Fighter | None = None  # the one that was made against this fighter
    before: bool = False  # one still to come


@handler
def justify(
    turn: Turn[Adventure], justification: int, enemy: str = "", before: bool = False, **aim: Any
) -> None:
    _add(turn, Bonus(Source.JUSTIFICATION, justification), Aim(enemy, before=before, **aim))


@handler
def add_bonus(
    turn: Turn[Adventure], sign: int, amount: int, enemy: str = "", before: bool = False, **aim: Any
) -> None:
    _add(turn, Bonus(Source.GAME_MASTER, sign * amount), Aim(enemy, before=before, **aim))


@handler
def claim_talent(
    turn: Turn[Adventure],
    rank: int | None = None,
    talent_name: str | None = None,
    half: bool = False,
    enemy: str = "",
    player: Player | None = None,
    against: Fighter | None = None,
) -> None:
    speaker, name = turn.speaker, ""
    if speaker and turn.state.card(speaker).talent_called(talent_name or "") is not None:
        player = player or speaker
    aim = Aim(enemy, player, against)
    if rank is None:
        roll = _aimed_at(turn, aim)
        roller = claims.whose_roll(
            turn.state, turn.table.present, speaker, throwing=turn.throw_wanted
        )
        whose = ON_PAPER if enemy else player or (roll.fighter if roll else roller)
        bonuses = roll.bonuses if roll else turn.state.ahead_of(whose)
        rank, name = which_talent(turn, whose, talent_name, bonuses)
        if whose and not (roll or turn.throw_wanted):
            aim = replace(aim, player=whose)
    _add(turn, talent(within(rank, 1, MOST_RANK), name, half=half), aim)


@handler
def no_talent(turn: Turn[Adventure]) -> None:
    if _aimed_at(turn, Aim()):
        return _add(turn, talent(0), Aim())
    turn.state = rolls.without_talents_ahead(turn.state)
    turn.did("no talent")
    return turn.say("No talent, on the coming roll.")


@handler
def claim_boon(
    turn: Turn[Adventure],
    player: Player | None = None,
    boon: str | None = None,
    kit: str = "",
    number: int = 0,
) -> None:
    player = turn.who(player)
    index = asking.boon_on(turn, player, boon, kit, number)
    if (bonus := turn.state.boon_bonus(player, index)).amount:
        _add(turn, bonus, Aim(player=player))
    elif (held := turn.state.card(player).boons[index]).heals:
        turn.then(command("spend_item", boon=held.name, player=player))
    else:
        what = held.name or held.noun
        raise Declined(
            f"The {without_the(what)} has no bonus of its own. The game master can say plus two."
        )


@handler
def no_boon(turn: Turn[Adventure], boon: str, player: Player | None = None) -> None:
    owners = [p for p in turn.table.present if asking.items_like(turn, p, boon)]
    rolled = [p for p in owners if p == turn.state.last_to_roll]
    player = player or next(iter(rolled or owners * (len(owners) == 1)), None) or turn.who(None)
    bonus = turn.state.boon_bonus(player, asking.boon_on(turn, player, boon, "", 0))
    if bonus in turn.state.ahead_of(player):
        turn.state = rolls.withdraw(turn.state, player, bonus.name, bonus.source)
        turn.say(f"No bonus for {bonus.name}, on {replies.name(turn, player)}'s coming roll.")
    elif (roll := _aimed_at(turn, Aim(player=player))) and bonus in roll.bonuses:
        _amend(turn, rolls.with_bonuses(roll, [replace(bonus, amount=0)]))
    else:
        raise Declined("No roll has that bonus. If it adds itself, take it off after the roll.")
    turn.did(f"taking off the bonus for {bonus.name}")


@handler
def set_total(turn: Turn[Adventure], total: int, enemy: str = "", **aim: Any) -> None:
    if not (last := _last_of(turn, Aim(enemy, **aim))):
        raise Refusal(Reason.ROLL_IS_PAST)
    _amend(turn, rolls.with_bonuses(last, [Bonus(Source.GAME_MASTER, total - last.total)]))
    turn.did("setting the total")


@handler
def set_difficulty(
    turn: Turn[Adventure], band: Band | None = None, target: int = 0, afterwards: bool = False
) -> None:
    difficulty = Difficulty.of(band or within(target, 1, LARGEST))
    if afterwards and turn.state.group:
        return judge_group(turn, difficulty)
    dilemma = turn.state.dilemma
    afterwards |= bool(dilemma and dilemma.unread is not None and not turn.state.open_dilemma)
    placed = claims.place_difficulty(turn.state, difficulty, afterwards=afterwards)
    turn.state = placed.adventure
    if placed.on_dilemma:
        turn.say(f"Difficulty {replies.difficulty(difficulty)}.")
    elif not placed.judged:
        turn.say(f"Difficulty {replies.difficulty(difficulty)}, for the next roll.")
    if placed.judged:
        _amend(turn, placed.judged)
    return turn.did("the difficulty")


@handler
def rule_on(turn: Turn[Adventure], passed: bool) -> None:
    adventure, last = turn.state, turn.state.last_roll
    dilemma = adventure.open_dilemma
    about_last = last and (
        last.use is Use.NEAR_DEATH
        or (adventure.group and not last.past)
        or (dilemma and last.dilemma == dilemma.number)
    )
    fallen = [p for p in turn.table.present if adventure.card(p).condition is Condition.FALLEN]
    if dilemma and not about_last and not fallen:
        return turn.then(command("end_dilemma", solved=True) if passed else command("try_again"))
    _amend(turn, rolls.ruled(rolls.last(adventure), passed))
    return turn.did("the game master's ruling")


@handler
def ask_for_verdict(turn: Turn[Adventure]) -> None:
    question = yes_or_no("Game master, pass or fail?", of=turn.speaker or GAME_MASTER)
    rule_on(turn, bool(turn.ask(question)))


def _add(turn: Turn[Adventure], bonus: Bonus, aim: Aim) -> None:
    said = replies.bonus(turn, bonus) if bonus.amount else "no bonus for that"
    if aim.enemy not in ("", asking.ANY_ENEMY):
        aim = replace(aim, enemy=_in_the_attack(turn, aim.enemy))
    if roll := _aimed_at(turn, aim):
        _amend(turn, rolls.with_bonuses(roll, [bonus]))
    else:
        owner = aim.enemy if is_enemy(aim.enemy) else aim.player or ON_PAPER
        turn.state = rolls.promise(turn.state, bonus, enemys=bool(aim.enemy), owner=owner)
        anyones = "the enemy's" if aim.enemy else "the"
        whose = f"{replies.name(turn, owner)}'s" if owner else anyones
        turn.say(f"{capital(said)}, on {whose} coming roll.")
    turn.did(said)


def _aimed_at(turn: Turn[Adventure], aim: Aim) -> Roll | None:
    """The roll to amend, or None if the bonus is for one still to come."""
    coming = claims.roll_is_coming(turn.state, throwing=turn.throw_wanted)
    return None if (aim.before or coming) and not aim.against else _last_of(turn, aim)


def _last_of(turn: Turn[Adventure], aim: Aim) -> Roll | None:
    """It becomes the last roll. None if whoever is named has had no part in the latest."""
    enemys = bool(aim.enemy)
    if aim.against:
        against = _in_the_attack(turn, aim.against)
        turn.state = combat.recall(turn.state, against)
        enemys = enemys or not (is_enemy(against) or aim.player)
    if (named := aim.player or aim.enemy) not in ("", asking.ANY_ENEMY):
        if not (turned := claims.turn_to(turn.state, _in_the_attack(turn, named))):
            return None
        turn.state = turned
    return rolls.last(turn.state, enemys=enemys)


def _in_the_attack(turn: Turn[Adventure], called: Fighter) -> Fighter:
    return asking.among(turn, called, (exchange.enemy for exchange in turn.state.attack))


def _amend(turn: Turn[Adventure], amended: Roll) -> None:
    known = replies.next_in_fight(turn) if turn.state.open_fight else ""
    if amended.dilemma and not (turn.state.open_dilemma or replies.is_unread(turn, amended)):
        known = replies.what_follows(turn, amended)  # that it is solved
    turn.state = rolls.settle(turn.state, amended, company(turn))
    announce(turn, amended, fresh=False, known=known)
