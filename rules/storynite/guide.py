"""A scenario guide: what the game master prepared."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.storynite.characters import Boon, Character, Skill
from rules.storynite.checks import Difficulty, Roll


class Who(StrEnum):
    ROLLER = "roller"  # for a penalty, whoever went first in the attempt
    EVERYONE = "everyone"


@dataclass(frozen=True)
class Effect:
    """What a line of the guide does to the cards, once it is read out."""

    who: Who = Who.ROLLER
    damage: int = 0
    boons: tuple[Boon, ...] = ()
    courage: bool = False


@dataclass(frozen=True)
class Penalty:
    text: str
    effect: Effect = Effect()
    more_damage: int = 0  # for each further attempt that it follows


@dataclass(frozen=True)
class Result:
    text: str
    at_least: int | None = None
    skill: Skill | None = None  # None for any skill
    bonus: dict[Skill, int] = field(default_factory=dict)  # for the rest of the dilemma
    effect: Effect = Effect()


@dataclass(frozen=True)
class WrittenDilemma:
    title: str
    narration: str = ""
    support: tuple[Skill, ...] = ()
    solving: tuple[Skill, ...] = ()
    difficulties: dict[Skill, Difficulty] = field(default_factory=dict)
    results: tuple[Result, ...] = ()
    success: str = ""
    penalty: str = ""
    enemies: tuple[str, ...] = ()
    penalties: tuple[Penalty, ...] = ()  # one for each failed attempt, in place of `penalty`
    reward: Effect = Effect()  # for solving it
    failure: str = ""  # read if it is left unsolved
    attempts: int | None = None  # after this many have failed, it is left unsolved
    on_success: int | str | None = None  # a page, an ending's name, or else the next page
    on_failure: int | str | None = None
    fight_solves: bool = True  # beating its enemies solves it
    notes: str = ""  # for the game master alone

    def penalty_for(self, attempt: int) -> Penalty:
        """Once the list runs out, its last is repeated, and grows."""
        if not self.penalties:
            return Penalty(self.penalty)
        penalty = self.penalties[min(attempt, len(self.penalties)) - 1]
        more = penalty.more_damage * max(0, attempt - len(self.penalties))
        return replace(penalty, effect=replace(penalty.effect, damage=penalty.effect.damage + more))

    def result_of(self, roll: Roll) -> Result | None:
        """The best result that the total reaches. Snake eyes reach only those that ask nothing."""
        earned = [
            result
            for result in self.results
            if result.skill in (None, roll.skill)
            and (result.at_least is None or (roll.total >= result.at_least and not roll.snake_eyes))
        ]
        return max(earned, key=lambda r: (r.at_least or 0, r.skill is not None), default=None)


@dataclass(frozen=True)
class Ware:
    item: Boon
    price: int
    money: str = "gold"


@dataclass(frozen=True)
class Harbor:
    """The Safe Harbor that the guide has ready."""

    name: str = ""
    narration: str = ""
    wares: tuple[Ware, ...] = ()


@dataclass(frozen=True)
class Guide:
    title: str = ""
    introduction: str = ""
    ending: str = ""
    dilemmas: tuple[WrittenDilemma, ...] = ()
    enemies: tuple[Character, ...] = ()
    encounters: tuple[str, ...] = ()
    endings: dict[str, str] = field(default_factory=dict)  # by name, besides the usual one
    notes: str = ""  # for the game master alone
    harbor: Harbor = Harbor()
