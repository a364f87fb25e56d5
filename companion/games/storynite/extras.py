"""The bonuses and the difficulty that are said in the same breath as a roll."""

from dataclasses import replace

from companion.game_api.turn import Turn
from rules.storynite import rolls
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, MOST_RANK, within
from rules.storynite.checks import ON_PAPER, Band, Bonus, Difficulty, Fighter, Source, talent


def promise_extras(
    turn: Turn[Adventure],
    owner: Fighter = ON_PAPER,
    justification: int | None = None,
    rank: int | None = None,
    sign: int = 1,
    amount: int = 0,
    band: str = "",
    target: int | None = None,
) -> None:
    if band or target is not None:
        difficulty = Difficulty.of(Band(band) if band else within(target or 0, 1, LARGEST))
        turn.state = replace(turn.state, difficulty_ahead=difficulty)
    bonuses = []
    if justification is not None:
        bonuses.append(Bonus(Source.JUSTIFICATION, justification))
    if rank is not None:
        bonuses.append(talent(within(rank, 1, MOST_RANK)))
    if amount:
        bonuses.append(Bonus(Source.GAME_MASTER, sign * amount))
    for bonus in bonuses:
        turn.state = rolls.promise(turn.state, bonus, owner=owner)
