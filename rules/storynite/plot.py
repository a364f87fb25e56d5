"""The way through a scenario guide: which dilemma follows, and which ending."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.refusal import Refusal
from rules.storynite.adventure import Adventure
from rules.storynite.checks import Fighter
from rules.storynite.guide import WrittenDilemma
from rules.storynite.reasons import Reason


class Ending(NamedTuple):
    text: str  # none, if the guide has nothing for how things were left
    solved: bool


def open_page(adventure: Adventure) -> WrittenDilemma | None:
    """What the guide has for the dilemma at hand, solved or not."""
    dilemma = adventure.dilemma
    return adventure.guide.dilemmas[dilemma.page] if dilemma and dilemma.page is not None else None


def fought_over(adventure: Adventure, fighters: Sequence[Fighter]) -> int:
    """The number of the dilemma that beating these would solve, or nought."""
    written, dilemma = open_page(adventure), adventure.open_dilemma
    if not (written and dilemma and written.fight_solves):
        return 0
    return dilemma.number * any(adventure.card(f).name in written.enemies for f in fighters)


def out_of_attempts(adventure: Adventure) -> bool:
    written, dilemma = open_page(adventure), adventure.open_dilemma
    return bool(written and dilemma and written.attempts and dilemma.attempt > written.attempts)


def what_follows(adventure: Adventure) -> int | Ending:
    """A page, or the end. A finale that is still open has to be solved or given up first."""
    guide, page = adventure.guide, adventure.next_page
    if page == 0:
        return page
    solved, last = not adventure.without_dilemma().page_unsolved, guide.dilemmas[page - 1]
    way = last.on_success if solved else last.on_failure
    if isinstance(way, int):
        return way
    if way is None and page < len(guide.dilemmas):
        return page
    if adventure.open_dilemma and open_page(adventure):
        raise Refusal(Reason.FINALE_IS_OPEN)
    return Ending(guide.endings[way] if way else guide.ending * solved, solved)
