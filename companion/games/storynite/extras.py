"""The bonuses and the difficulty that wait for a roll: said in its breath, or lost before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from companion.game_api.question import how_many, numbered, one_of
from companion.game_api.turn import Turn
from companion.games.storynite import asking, card_replies, replies
from companion.phrases.words import without_the
from rules.storynite import rolls
from rules.storynite.adventure import Adventure
from rules.storynite.characters import LARGEST, MOST_RANK, within
from rules.storynite.checks import (
    ON_PAPER,
    TALENT_PER_RANK,
    Band,
    Bonus,
    Difficulty,
    Fighter,
    Source,
    talent,
)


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
    a_talent: bool = False,
    half: bool = False,
    boon: str = "",
) -> None:
    """`a_talent` is claimed even if it is given no name and no rank."""
    roller = owner or (turn.state.waiting.fighter if turn.state.waiting else ON_PAPER)
    if band or target is not None:
        difficulty = Difficulty.of(Band(band) if band else within(target or 0, 1, LARGEST))
        turn.state = replace(turn.state, difficulty_ahead=difficulty)
    bonuses = []
    if justification is not None:
        bonuses.append(Bonus(Source.JUSTIFICATION, justification))
    if rank is not None:
        bonuses.append(talent(within(rank, 1, MOST_RANK), half=half))
    elif talent_name or a_talent:
        rank, called = which_talent(turn, roller, talent_name, ())
        bonuses.append(talent(within(rank, 1, MOST_RANK), called, half=half))
    if boon:
        claimed = turn.state.boon_bonus(roller, asking.boon_on(turn, roller, boon, "", 0))
        if claimed.amount:
            bonuses.append(claimed)
        else:
            turn.say(f"The {without_the(claimed.name)} has no bonus of its own.")
    if amount:
        bonuses.append(Bonus(Source.GAME_MASTER, sign * amount))
    for bonus in bonuses:
        turn.state = rolls.promise(turn.state, bonus, owner=owner)


def let_lapse(turn: Turn[Adventure], owner: Fighter, name: str, *sources: Source) -> None:
    """What has left a card adds nothing to the roll that it was claimed for."""
    before = turn.state
    turn.state = rolls.withdraw(before, owner, name, *sources)
    turn.say(replies.lapsed(turn, before))


def which_talent(
    turn: Turn[Adventure], whose: Fighter, name: str | None, bonuses: Sequence[Bonus]
) -> tuple[int, str]:
    """The rank and name of the talent that is meant, when no rank was said."""
    talents = turn.state.card(whose).talents
    if name and whose:
        known = talents[asking.talent_on(turn.state.card(whose), whose, name, None)]
        return known.rank, known.name
    for claimed in bonuses:
        if claimed.source is Source.TALENT:
            return claimed.amount // TALENT_PER_RANK, claimed.name
        if claimed.source is Source.HALF_TALENT:
            return claimed.amount * 2 // TALENT_PER_RANK, claimed.name
    if not talents:
        return cast(int, turn.ask(how_many("What rank is the talent?", answers="rank"))), name or ""
    index = 0
    if len({known.rank for known in talents}) > 1:
        labels = [card_replies.talent(known, number) for number, known in enumerate(talents, 1)]
        options = {
            known.spoken or known.name or label: i
            for i, (known, label) in enumerate(zip(talents, labels, strict=True))
        }
        index = cast(int, turn.ask(one_of(f"Which talent? {numbered(labels)}", options)))
    elif len(talents) > 1:
        return talents[0].rank, ""
    return talents[index].rank, talents[index].name
