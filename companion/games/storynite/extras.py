"""The bonuses and the difficulty that wait for a roll: said in its breath, or lost before it."""

from dataclasses import replace

from companion.game_api.turn import Turn
from companion.games.storynite import asking, wording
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
    talent_name: str = "",
) -> None:
    if band or target is not None:
        difficulty = Difficulty.of(Band(band) if band else within(target or 0, 1, LARGEST))
        turn.state = replace(turn.state, difficulty_ahead=difficulty)
    bonuses = []
    if justification is not None:
        bonuses.append(Bonus(Source.JUSTIFICATION, justification))
    if rank is not None:
        bonuses.append(talent(within(rank, 1, MOST_RANK)))
    elif talent_name:
        card = turn.state.card(owner)
        known = card.talents[asking.talent_on(card, owner, talent_name, None)]
        bonuses.append(talent(known.rank, known.name))
    if amount:
        bonuses.append(Bonus(Source.GAME_MASTER, sign * amount))
    for bonus in bonuses:
        turn.state = rolls.promise(turn.state, bonus, owner=owner)


def let_lapse(turn: Turn[Adventure], owner: Fighter, name: str, *sources: Source) -> None:
    """What has left a card adds nothing to the roll that it was claimed for."""
    before = turn.state
    turn.state = rolls.withdraw(before, owner, name, *sources)
    turn.say(wording.lapsed(turn, before))
