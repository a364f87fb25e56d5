"""A scenario guide: what the game master prepared."""

from dataclasses import dataclass, field

from rules.storynite.characters import Character, Skill
from rules.storynite.checks import Difficulty, Roll


@dataclass(frozen=True)
class Result:
    text: str
    at_least: int | None = None
    skill: Skill | None = None  # None for any skill
    bonus: dict[Skill, int] = field(default_factory=dict)  # for the rest of the dilemma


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
class Guide:
    title: str = ""
    introduction: str = ""
    ending: str = ""
    dilemmas: tuple[WrittenDilemma, ...] = ()
    enemies: tuple[Character, ...] = ()
    encounters: tuple[str, ...] = ()
