"""Bonuses and verdicts. They go to the roll that is waiting, or else amend the last one."""

from typing import cast

from companion.command import command
from companion.game_api.game import handler
from companion.game_api.question import GAME_MASTER, how_many, numbered, one_of, yes_or_no
from companion.game_api.turn import Turn
from companion.games.storynite import asking, wording
from companion.games.storynite.outcomes import announce
from companion.games.storynite.wording import company
from companion.prose import capital
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite import claims, rolls
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, MOST_RANK, Condition, within
from rules.storynite.checks import (
    ON_PAPER,
    TALENT_PER_RANK,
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


@handler
def justify(
    turn: Turn[Adventure], justification: int, enemy: str = "", before: bool = False
) -> None:
    _add(turn, Bonus(Source.JUSTIFICATION, justification), enemy, before)


@handler
def add_bonus(
    turn: Turn[Adventure], sign: int, amount: int, enemy: str = "", before: bool = False
) -> None:
    _add(turn, Bonus(Source.GAME_MASTER, sign * amount), enemy, before)


@handler
def claim_talent(
    turn: Turn[Adventure],
    rank: int | None = None,
    talent_name: str | None = None,
    half: bool = False,
    enemy: str = "",
    player: Player | None = None,
) -> None:
    roller = claims.whose_roll(
        turn.state, turn.table.present, turn.speaker, throwing=turn.throw_wanted
    )
    name, whose = "", player or roller
    if rank is None:
        rank, name = _which_talent(turn, ON_PAPER if enemy else whose, talent_name, enemy)
    before = roller not in (whose, ON_PAPER)
    _add(turn, talent(within(rank, 1, MOST_RANK), name, half=half), enemy, before)


@handler
def no_talent(turn: Turn[Adventure]) -> None:
    _add(turn, talent(0))


@handler
def claim_boon(
    turn: Turn[Adventure],
    player: Player | None = None,
    boon: str | None = None,
    kit: str = "",
    number: int = 0,
) -> None:
    player = turn.who(player)
    index = asking.boon_on(turn.state.card(player), player, boon, kit, number)
    if not (bonus := turn.state.boon_bonus(player, index)).amount:
        raise Refusal(Reason.NO_BONUS)
    _add(turn, bonus, before=turn.state.last_to_roll not in (player, ON_PAPER))


@handler
def set_total(turn: Turn[Adventure], total: int, enemy: str = "") -> None:
    last = rolls.last(turn.state, enemys=bool(enemy))
    _amend(turn, rolls.with_bonuses(last, [Bonus(Source.GAME_MASTER, total - last.total)]))
    turn.did("setting the total")


@handler
def set_difficulty(
    turn: Turn[Adventure], band: Band | None = None, target: int = 0, afterwards: bool = False
) -> None:
    difficulty = Difficulty.of(band or within(target, 1, LARGEST))
    placed = claims.place_difficulty(turn.state, difficulty, afterwards=afterwards)
    turn.state = placed.adventure
    if placed.on_dilemma:
        turn.say(f"Difficulty {wording.difficulty(difficulty)}.")
    elif not placed.judged:
        turn.say(f"Difficulty {wording.difficulty(difficulty)}, for the next roll.")
    if placed.judged:
        _amend(turn, placed.judged)
    turn.did("the difficulty")


@handler
def rule_on(turn: Turn[Adventure], passed: bool) -> None:
    adventure, last = turn.state, turn.state.last_roll
    dilemma = adventure.open_dilemma
    about_last = last and (
        last.use is Use.NEAR_DEATH or (dilemma and last.dilemma == dilemma.number)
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


def _add(turn: Turn[Adventure], bonus: Bonus, enemy: str = "", before: bool = False) -> None:
    said = wording.bonus(turn, bonus) if bonus.amount else "no bonus for that"
    if before or _roll_is_coming(turn):
        turn.state = rolls.promise(turn.state, bonus, enemys=bool(enemy))
        whose = "the enemy's" if enemy else "the"
        turn.say(f"{capital(said)}, on {whose} coming roll.")
    else:
        _amend(turn, rolls.with_bonuses(rolls.last(turn.state, enemys=bool(enemy)), [bonus]))
    turn.did(said)


def _amend(turn: Turn[Adventure], amended: Roll) -> None:
    turn.state = rolls.settle(turn.state, amended, company(turn))
    announce(turn, amended, fresh=False)


def _roll_is_coming(turn: Turn[Adventure]) -> bool:
    return claims.roll_is_coming(turn.state, throwing=turn.throw_wanted)


def _which_talent(
    turn: Turn[Adventure], whose: Fighter, name: str | None, enemy: str
) -> tuple[int, str]:
    """The rank and name of the talent that is meant, when no rank was said."""
    talents = turn.state.card(whose).talents
    if name and whose:
        known = talents[asking.talent_on(turn.state.card(whose), whose, name, None)]
        return known.rank, known.name
    coming = _roll_is_coming(turn)
    bonuses = (
        turn.state.bonuses_ahead if coming else rolls.last(turn.state, enemys=bool(enemy)).bonuses
    )
    for claimed in bonuses:
        if claimed.source is Source.TALENT:
            return claimed.amount // TALENT_PER_RANK, claimed.name
        if claimed.source is Source.HALF_TALENT:
            return claimed.amount * 2 // TALENT_PER_RANK, claimed.name
    if not talents:
        return cast(int, turn.ask(how_many("What rank is the talent?", answers="rank"))), name or ""
    index = 0
    if len({known.rank for known in talents}) > 1:
        labels = [wording.talent(known, number) for number, known in enumerate(talents, 1)]
        options = {
            known.spoken or known.name or label: i
            for i, (known, label) in enumerate(zip(talents, labels, strict=True))
        }
        index = cast(int, turn.ask(one_of(f"Which talent? {numbered(labels)}", options)))
    elif len(talents) > 1:
        return talents[0].rank, ""
    return talents[index].rank, talents[index].name
