"""Everything that a game of StoryNite remembers."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.players import Player
from rules.storynite.characters import Character, Level, Skill
from rules.storynite.checks import Bonus, Difficulty, Fighter, Roll, Source, Use
from rules.storynite.guide import Guide

EVENTS_KEPT = 20  # more than two recaps can tell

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
    takes_turn: bool | None = None  # in a fight, if the table has said whether it does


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
    unread: Fighter | None = None  # whose roll the guide has yet to answer
    effects_had: tuple[tuple[Fighter, str], ...] = ()  # by whom, and from which of its texts
    title: str = ""  # the table's own
    had_enemies: bool = False  # some have come since it opened


@dataclass(frozen=True)
class Fight:
    order: tuple[Fighter, ...]
    last_to_act: Fighter | None = None
    round: int = 1
    over: bool = False
    turn_given: bool = False  # the table has said whose turn it is
    dilemma: int = 0  # the guide's dilemma that winning it solves
    acted_early: tuple[Fighter, ...] = ()  # their next turn is used already
    attacked: dict[Player, Fighter] = field(default_factory=dict)  # each one's latest target


@dataclass(frozen=True)
class Exchange:
    """An exchange of blows, with enough to take it back and work it out again."""

    attacker: Fighter
    defender: Fighter
    hit: Fighter | None = None
    damage: int = 0
    health_lost: int = 0  # less than the damage, if there was less than that to lose
    felled: bool = False
    ended_fight: bool = False
    spared: bool = False  # the player was hit, until it was worked out again
    blows: tuple[Roll, ...] = ()  # the attacker's and the defender's

    @property
    def player(self) -> Player:
        return self.defender if is_enemy(self.attacker) else self.attacker

    @property
    def enemy(self) -> Fighter:
        return self.attacker if is_enemy(self.attacker) else self.defender


@dataclass(frozen=True)
class Event:
    """A turn of the story, for a recap. A later one about the same thing takes its place."""

    text: str
    about: str = ""


@dataclass(frozen=True)
class Arrival:
    """A line of the story that names enemies, kept in case one of them was a mistake."""

    about: str
    text: str  # with braces for their names
    enemies: tuple[Fighter, ...]
    rolls_before: int
    heading: bool = False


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

    claimed: dict[Fighter, tuple[Bonus, ...]] = field(default_factory=dict)  # for their next roll
    rolls_made: int = 0
    group: tuple[Player, ...] = ()  # who rolled together, until anything else is rolled
    exchanges: tuple[Exchange, ...] = ()  # all of the attack that `exchange` is one of
    page_unsolved: bool = False  # how the guide's latest dilemma was left
    ending_read: bool = False
    opening: tuple[str, str] | None = None  # the title and introduction that the game began with
    events: tuple[Event, ...] = ()  # the latest few
    departed: tuple[Character, ...] = ()  # cards that were put aside for a new character
    group_waiting: Skill | None = None  # a group check that lacks a level or a throw
    newcomers: tuple[Fighter, ...] = ()  # the enemies that came last, until anything is rolled
    arrivals: tuple[Arrival, ...] = ()
    arrivals_told: int = 0
    harbors: int = 0  # visits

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

    def after_roll(self, *rollers: Fighter) -> "Adventure":
        """Without what these rolls have used up or put beyond amending. With none, without any."""
        enemy_rolled = not rollers or any(map(is_enemy, rollers))
        return replace(
            self,
            waiting=None,
            difficulty_ahead=None,
            exchange=None,
            exchanges=(),
            group=(),
            group_waiting=None,
            newcomers=(),
            bonuses_ahead=(),
            enemy_bonuses_ahead=() if enemy_rolled else self.enemy_bonuses_ahead,
            claimed={f: own for f, own in self.claimed.items() if rollers and f not in rollers},
            rolls_made=self.rolls_made + bool(rollers),
        )

    def without_waiting(self) -> "Adventure":
        """A roll that is dropped takes with it all that was argued for it."""
        if not self.waiting:
            return replace(self, group_waiting=None)
        claimed = {f: own for f, own in self.claimed.items() if f != self.waiting.fighter}
        return replace(self, waiting=None, bonuses_ahead=(), difficulty_ahead=None, claimed=claimed)

    def without_dilemma(self) -> "Adventure":
        if self.dilemma and self.dilemma.page is not None:
            return replace(self, dilemma=None, page_unsolved=self.dilemma.solved_by is None)
        return replace(self, dilemma=None)

    def ahead_of(self, fighter: Fighter) -> list[Bonus]:
        """The bonuses that are waiting for this fighter's next roll."""
        anyones = self.enemy_bonuses_ahead if is_enemy(fighter) else self.bonuses_ahead
        return [*anyones, *self.claimed.get(fighter, ())]

    @property
    def promised(self) -> list[Bonus]:
        """Every bonus that is waiting for a roll."""
        owned = (bonus for own in self.claimed.values() for bonus in own)
        return [*self.bonuses_ahead, *self.enemy_bonuses_ahead, *owned]

    @property
    def attack(self) -> tuple[Exchange, ...]:
        """The exchanges that can still be amended."""
        return (self.exchanges or (self.exchange,)) if self.exchange else ()

    def with_event(self, event: Event) -> "Adventure":
        """One with no text only takes back what was told about the same thing."""
        others = tuple(old for old in self.events if not event.about or old.about != event.about)
        events = (*others, event) if event.text else others
        return replace(self, events=events[-EVENTS_KEPT:])

    def moved_on(self) -> "Adventure":
        """A new dilemma or scenario leaves every roll behind."""
        rolls = {fighter: replace(roll, past=True) for fighter, roll in self.rolls.items()}
        return replace(self, rolls=rolls)

    def boon_bonuses(self, fighter: Fighter, skill: Skill | None) -> list[Bonus]:
        card = self.card(fighter)
        tied = (i for i, b in enumerate(card.boons) if b.every_roll or (skill and b.skill is skill))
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
