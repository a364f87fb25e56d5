"""One roll: keep the best two dice, add the bonuses, and compare with the difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import FACES, Faces
from rules.players import Player
from rules.refusal import Refusal
from rules.storynite.characters import Level, Skill
from rules.storynite.reasons import Reason

Fighter = str  # a player, or an enemy's key
ON_PAPER: Fighter = ""  # whoever rolls with no card
TALENT_PER_RANK = 2
HELP = 2


class Band(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    IMPOSSIBLE = "impossible"


FLOORS = {Band.EASY: 3, Band.MEDIUM: 7, Band.HARD: 11, Band.IMPOSSIBLE: 16}


def band_of(total: int) -> Band | None:
    return next((band for band in reversed(Band) if total >= FLOORS[band]), None)


@dataclass(frozen=True)
class Difficulty:
    target: int
    band: Band | None = None  # if it was given as one, when the target is its floor
    secret: bool = False

    @classmethod
    def of(cls, given: Band | int, *, secret: bool = False) -> "Difficulty":
        if isinstance(given, Band):
            return cls(FLOORS[given], given, secret)
        return cls(given, None, secret)

    @property
    def impossible(self) -> bool:
        return self.target >= FLOORS[Band.IMPOSSIBLE]


@dataclass(frozen=True)
class HouseRules:
    attacker_only: bool = False
    judged_bands: bool = False  # a total inside the difficulty's band is the game master's call


@dataclass(frozen=True)
class Company:
    """Who is at the table, and how they play."""

    party: Sequence[Player]
    rules: HouseRules


class Source(StrEnum):
    JUSTIFICATION = "justification"
    TALENT = "talent"
    HALF_TALENT = "half_talent"
    BOON = "boon"
    SUPPORT = "support"
    HELP = "help"
    GAME_MASTER = "game_master"


@dataclass(frozen=True)
class Bonus:
    source: Source
    amount: int
    name: str = ""  # the talent, the item or status, or the player who helps


class Use(StrEnum):
    SUPPORT = "support"
    SOLVING = "solving"
    COMBAT = "combat"
    NEAR_DEATH = "near_death"


@dataclass(frozen=True)
class Roll:
    fighter: Fighter
    level: Level
    dice: Faces
    skill: Skill | None = None
    use: Use | None = None
    bonuses: tuple[Bonus, ...] = ()
    difficulty: Difficulty | None = None
    dilemma: int | None = None  # its number, if this was a turn in one
    second_dice: Faces = ()  # thrown for a second twelve
    ruled: bool | None = None  # the game master's word, which outranks the dice
    past: bool = False  # it can still be read, but no longer hurts, saves or solves
    stated: int = 0  # what the kept dice made, if their faces were not given
    number: int = 0  # in the game; both sides of an exchange have the same
    took_turn: bool = False  # it was a turn's action in a fight

    @property
    def total(self) -> int:
        return self.stated + sum(kept(self.dice)) + sum(bonus.amount for bonus in self.bonuses)

    @property
    def snake_eyes(self) -> bool:
        return self.use is not Use.COMBAT and kept(self.dice) == (1, 1)

    @property
    def twelve(self) -> bool:
        return self.use is not Use.COMBAT and kept(self.dice) == (6, 6)

    @property
    def second_twelve(self) -> bool:
        return self.twelve and kept(self.second_dice) == (6, 6)


def kept(dice: Faces) -> Faces:
    return tuple(sorted(dice, reverse=True)[:2])


def check_thrown(dice: Faces, level: Level) -> None:
    """Faces that the table reports: the whole throw, or the two that it keeps."""
    if odd := [face for face in dice if face not in FACES]:
        raise Refusal(Reason.NO_SUCH_FACE, face=odd[0])
    if len(dice) not in (level.dice, min(level.dice, 2)):
        raise Refusal(Reason.WRONG_DICE, dice=level.dice, given=len(dice))


def check_stated(total: int, level: Level) -> None:
    """What the table reports that the kept dice made."""
    dice = min(level.dice, 2)
    if not dice <= total <= dice * max(FACES):
        raise Refusal(Reason.NO_SUCH_TOTAL, least=dice, most=dice * max(FACES))


def talent(rank: int, name: str = "", *, half: bool = False) -> Bonus:
    full = rank * TALENT_PER_RANK
    return Bonus(Source.HALF_TALENT, full // 2, name) if half else Bonus(Source.TALENT, full, name)


def stack(bonuses: tuple[Bonus, ...], new: Bonus) -> tuple[Bonus, ...]:
    """Different sources add up, and the same one replaces itself. The game master's accumulate."""
    same = [old for old in bonuses if _origin(old) == _origin(new)]
    if same and new.source is Source.GAME_MASTER:
        new = Bonus(new.source, same[0].amount + new.amount)
    others = (old for old in bonuses if old not in same)
    return tuple(bonus for bonus in (*others, new) if bonus.amount)


def passes(roll: Roll, rules: HouseRules) -> bool | None:
    """None if it is for the game master to say, or if a Support roll has only a total."""
    difficulty = roll.difficulty
    if roll.ruled is not None:
        return roll.ruled
    if roll.use in (Use.SUPPORT, Use.COMBAT):
        return None
    if roll.snake_eyes or roll.second_twelve:
        return roll.second_twelve
    if difficulty is None:
        return None
    if roll.twelve and not difficulty.impossible:
        return True
    inside_band = difficulty.band is not None and band_of(roll.total) is difficulty.band
    if rules.judged_bands and inside_band and not difficulty.impossible:
        return None
    return roll.total >= difficulty.target


def _origin(bonus: Bonus) -> tuple[Source, str]:
    one_a_roll = bonus.source in (Source.TALENT, Source.HALF_TALENT)
    return (Source.TALENT, "") if one_a_roll else (bonus.source, bonus.name)
