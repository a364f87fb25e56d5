"""A character card. Enemies have one too."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from rules.refusal import Refusal
from rules.storynite.reasons import Reason

E = TypeVar("E")

MOST_RANK = 3
LARGEST = 999  # of any statistic or bonus
MOST_OF_AN_ITEM = 99_999
MOST_ON_CARD = 100  # talents, or items and statuses


class Skill(StrEnum):
    ATHLETICS = "athletics"
    COMBAT = "combat"
    CRAFT = "craft"
    ELECTRONICS = "electronics"
    HEAL = "heal"
    HISTORY = "history"
    INTUITION = "intuition"
    NATURE = "nature"
    NAVIGATE = "navigate"
    MAGIC = "magic"
    PERSUADE = "persuade"
    PERFORM = "perform"
    SCIENCE = "science"
    SUBTERFUGE = "subterfuge"


class Level(StrEnum):
    UNTRAINED = "untrained"
    PROFICIENT = "proficient"
    EXPERT = "expert"
    MASTER = "master"

    @property
    def dice(self) -> int:
        return list(Level).index(self) + 1


class Build(StrEnum):
    WARRIOR = "warrior"
    ROGUE = "rogue"
    WIZARD = "wizard"


class Statistics(NamedTuple):
    full_health: int
    defense: int
    damage: int


BUILDS = {
    Build.WARRIOR: Statistics(12, 2, 3),
    Build.ROGUE: Statistics(10, 1, 4),
    Build.WIZARD: Statistics(8, 0, 6),
}
_DEFAULT = BUILDS[Build.ROGUE]
ENEMY_LEVEL, ENEMY_BUILD = Level.PROFICIENT, Build.ROGUE  # unless the game master says otherwise


class Condition(StrEnum):
    AWAKE = "awake"
    FALLEN = "fallen"  # at no Health, with the near-death scene to come; an enemy is beaten
    DYING = "dying"  # failed that scene, and dead unless rescued
    UNCONSCIOUS = "unconscious"  # out of danger, until the game master wakes them
    DEAD = "dead"


@dataclass(frozen=True)
class Talent:
    name: str
    rank: int = 1
    spoken: str = ""


class Kind(StrEnum):
    ITEM = "item"
    TEMPORARY = "temporary"
    PERMANENT = "permanent"


@dataclass(frozen=True)
class Boon:
    """An item or a status. Its bonus is claimed, unless it is for a skill or for every roll."""

    kind: Kind
    name: str = ""
    bonus: int = 0
    skill: Skill | None = None
    spoken: str = ""
    count: int = 1
    every_roll: bool = False
    heals: int = 0  # when it is used up
    defense: int = 0  # added for as long as it is on the card
    rounds: int | None = None  # how many more turns its owner has with it, if they are counted

    @property
    def does_something(self) -> bool:
        return bool(self.bonus or self.heals or self.defense)

    @property
    def noun(self) -> str:
        return "item" if self.kind is Kind.ITEM else "status"


@dataclass(frozen=True)
class Character:
    name: str = ""
    spoken: str = ""
    role: str = ""
    primary_skill: Skill | None = None
    backstory: str = ""
    skills: dict[Skill, Level] = field(default_factory=dict)
    rest_untrained: bool = False
    talents: tuple[Talent, ...] = ()
    boons: tuple[Boon, ...] = ()
    build: Build = Build.ROGUE
    build_chosen: bool = False  # by the table, even if it is the default
    full_health: int = _DEFAULT.full_health
    health: int = _DEFAULT.full_health
    defense: int = _DEFAULT.defense
    damage: int = _DEFAULT.damage
    condition: Condition = Condition.AWAKE
    courage: int = 0
    training_points: int = 0
    number: int = 0  # an enemy's, among those of its name

    @property
    def awake(self) -> bool:
        return self.condition is Condition.AWAKE

    @property
    def whole_defense(self) -> int:
        """With what their items and statuses add. More of one item adds no more."""
        return self.defense + sum(boon.defense for boon in self.boons)

    def after_a_turn(self) -> "Character":
        boons = (replace(b, rounds=b.rounds - 1) if b.rounds else b for b in self.boons)
        return replace(self, boons=tuple(boons))

    def with_level(self, skill: Skill, level: Level) -> "Character":
        return replace(self, skills={**self.skills, skill: level})

    def with_build(self, build: Build) -> "Character":
        """Wounds carry over, but a change of build never fells anybody or stands them up."""
        full, defense, damage = BUILDS[build]
        health = min(full, self.health)
        if self.awake:
            health = max(1, full - (self.full_health - self.health))
        return replace(
            self, build=build, full_health=full, health=health, defense=defense, damage=damage
        )

    def with_talent(self, talent: Talent) -> "Character":
        """A talent that the card has by name takes the new rank."""
        within(talent.rank, 1, MOST_RANK)
        if (index := self.talent_called(talent.name)) is None:
            return replace(self, talents=_one_more(self.talents, talent))
        return self.with_talent_at(index, replace(self.talents[index], rank=talent.rank))

    def with_talent_at(self, index: int, talent: Talent) -> "Character":
        return replace(self, talents=(*self.talents[:index], talent, *self.talents[index + 1 :]))

    def talent_called(self, name: str) -> int | None:
        names = [talent.name.casefold() for talent in self.talents]
        return names.index(name.casefold()) if name and name.casefold() in names else None

    def boon_called(self, name: str) -> int | None:
        names = [boon.name.casefold() for boon in self.boons]
        return names.index(name.casefold()) if name and name.casefold() in names else None

    def number_of(self, index: int) -> int:
        """Items and statuses are numbered apart, from one."""
        return sum(boon.noun == self.boons[index].noun for boon in self.boons[: index + 1])

    def with_boon(self, boon: Boon) -> "Character":
        """One of the same name is replaced, as the same source never stacks."""
        within(boon.bonus, -LARGEST, LARGEST)
        within(max(boon.heals, boon.defense), 0, LARGEST)
        others = (b for b in self.boons if not b.name or b.name.casefold() != boon.name.casefold())
        return replace(self, boons=_one_more(tuple(others), boon))


def enemy_card(level: Level = ENEMY_LEVEL, build: Build = ENEMY_BUILD, **given: Any) -> Character:
    """At full Health. A `health`, `defense` or `damage` that is given outranks the build's."""
    card = Character(skills={Skill.COMBAT: level}).with_build(build)
    return replace(card, **given, full_health=given.get("health", card.health))


def within(number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Refusal(Reason.OUT_OF_RANGE, least=least, most=most)
    return number


def _one_more(entries: tuple[E, ...], entry: E) -> tuple[E, ...]:
    if len(entries) >= MOST_ON_CARD:
        raise Refusal(Reason.CARD_IS_FULL, most=MOST_ON_CARD)
    return (*entries, entry)
