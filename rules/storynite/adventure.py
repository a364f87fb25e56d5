"""Everything that a game of StoryNite remembers."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.players import Player
from rules.storynite.characters import Character, Level, Skill
from rules.storynite.checks import Bonus, Difficulty, Fighter, Roll, Source, Use
from rules.storynite.guide import Guide

_ENEMY = "enemy-"
_BLANK_CARD = Character()


def enemy_key(number: int) -> Fighter:
    return f"{_ENEMY}{number}"


def enemy_number(fighter: Fighter) -> int:
    return int(fighter.removeprefix(_ENEMY))


def is_enemy(fighter: Fighter) -> bool:
    return fighter.startswith(_ENEMY)


@dataclass(frozen=True)
class Plan:
    """A roll that has been called for. It has a skill, or a level if the card is on paper."""

    fighter: Fighter
    skill: Skill | None = None
    level: Level | None = None
    use: Use | None = None


@dataclass(frozen=True)
class Go:
    """How a player used their turn in a dilemma: to roll, to help, or on neither."""

    player: Player
    skill: Skill | None = None
    use: Use | None = None
    helped: Player | None = None


@dataclass(frozen=True)
class SupportBonus:
    skill: Skill
    amount: int
    earned_by: str
    written_for: Skill | None = None  # the skill that was rolled, if the guide gave the bonus


@dataclass(frozen=True)
class Dilemma:
    number: int
    support: tuple[Skill, ...] = ()
    solving: tuple[Skill, ...] = ()
    difficulty: Difficulty | None = None
    page: int | None = None  # in the guide
    order: tuple[Player, ...] = ()
    attempt: int = 1
    goes: tuple[Go, ...] = ()  # in this attempt
    bonuses: tuple[SupportBonus, ...] = ()
    read_out: tuple[str, ...] = ()  # the guide's results that the table has heard
    solved_by: Fighter | None = None  # kept after it is solved, as that roll may yet be amended


@dataclass(frozen=True)
class Fight:
    order: tuple[Fighter, ...]
    last_to_act: Fighter | None = None
    round: int = 1
    over: bool = False


@dataclass(frozen=True)
class Exchange:
    """The latest exchange of blows, with enough to take it back and work it out again."""

    attacker: Fighter
    defender: Fighter
    hit: Fighter | None = None
    damage: int = 0
    health_lost: int = 0  # less than the damage, if there was less than that to lose
    felled: bool = False
    ended_fight: bool = False
    spared: bool = False  # the player was hit, until it was worked out again

    @property
    def player(self) -> Player:
        return self.defender if is_enemy(self.attacker) else self.attacker

    @property
    def enemy(self) -> Fighter:
        return self.attacker if is_enemy(self.attacker) else self.defender


@dataclass(frozen=True)
class Adventure:
    cards: dict[Fighter, Character] = field(default_factory=dict)
    spread: tuple[int, int, int] = (1, 2, 3)  # starting master, expert and proficient skills
    left_out: tuple[Skill, ...] = ()

    waiting: Plan | None = None
    bonuses_ahead: tuple[Bonus, ...] = ()  # for the next roll
    enemy_bonuses_ahead: tuple[Bonus, ...] = ()
    difficulty_ahead: Difficulty | None = None
    rolls: dict[Fighter, Roll] = field(default_factory=dict)  # each one's latest
    last_to_roll: Fighter | None = None  # in an exchange, the player

    dilemma: Dilemma | None = None
    dilemmas: int = 0
    fight: Fight | None = None
    exchange: Exchange | None = None  # until anything else is rolled
    scenario: int = 1
    at_harbor: bool = False

    guide: Guide = field(default_factory=Guide)
    next_page: int = 0
    encounters_met: tuple[int, ...] = ()

    @property
    def last_roll(self) -> Roll | None:
        return None if self.last_to_roll is None else self.rolls[self.last_to_roll]

    @property
    def open_dilemma(self) -> Dilemma | None:
        return self.dilemma if self.dilemma and self.dilemma.solved_by is None else None

    @property
    def open_fight(self) -> Fight | None:
        return self.fight if self.fight and not self.fight.over else None

    @property
    def enemies(self) -> list[Fighter]:
        return sorted(filter(is_enemy, self.cards), key=enemy_number)

    def card(self, fighter: Fighter) -> Character:
        return self.cards.get(fighter, _BLANK_CARD)

    def with_card(self, fighter: Fighter, card: Character) -> "Adventure":
        return replace(self, cards={**self.cards, fighter: card})

    def marked(self, fighter: Fighter, **changes: Any) -> "Adventure":
        return self.with_card(fighter, replace(self.card(fighter), **changes))

    def with_roll(self, roll: Roll) -> "Adventure":
        return replace(self, rolls={**self.rolls, roll.fighter: roll})

    def after_roll(self) -> "Adventure":
        """Without all that was waiting for the roll, or that the roll has put beyond amending."""
        ahead: dict[str, Any] = {"bonuses_ahead": (), "enemy_bonuses_ahead": ()}
        return replace(self, waiting=None, difficulty_ahead=None, exchange=None, **ahead)

    def moved_on(self) -> "Adventure":
        """A new dilemma or scenario leaves every roll behind."""
        rolls = {fighter: replace(roll, past=True) for fighter, roll in self.rolls.items()}
        return replace(self, rolls=rolls)

    def boon_bonuses(self, fighter: Fighter, skill: Skill | None) -> list[Bonus]:
        card = self.card(fighter)
        tied = (i for i, boon in enumerate(card.boons) if skill and boon.skill is skill)
        return [self.boon_bonus(fighter, index) for index in tied]

    def boon_bonus(self, fighter: Fighter, index: int) -> Bonus:
        card = self.card(fighter)
        boon = card.boons[index]
        return Bonus(Source.BOON, boon.bonus, boon.name or f"{boon.noun} {card.number_of(index)}")

    def level(self, fighter: Fighter, skill: Skill) -> Level | None:
        """None if the card does not say. Beyond its starting spread, a card is untrained."""
        card = self.card(fighter)
        trained = sum(level is not Level.UNTRAINED for level in card.skills.values())
        finished = card.rest_untrained or trained >= sum(self.spread)
        return card.skills.get(skill, Level.UNTRAINED if finished else None)

    def exceeds_spread(self, player: Player) -> bool:
        levels = list(self.card(player).skills.values())
        counts = map(levels.count, (Level.MASTER, Level.EXPERT, Level.PROFICIENT))
        return any(count > allowed for count, allowed in zip(counts, self.spread, strict=True))
