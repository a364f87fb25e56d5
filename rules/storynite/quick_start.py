"""The Quick Start: two dice, four up or down, and five results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import product

from rules.dice import FACES, Faces
from rules.players import Player

DICE = 2
STRENGTHS = 2
ROLLS_KEPT = 4  # for a recap
SUCCEEDS_FROM, FAILS_UP_TO = 9, 5


class Aptitude(StrEnum):
    GOOD = "good"
    BAD = "bad"
    PLAIN = "plain"


MODIFIERS = {Aptitude.GOOD: 4, Aptitude.BAD: -4, Aptitude.PLAIN: 0}


class Result(StrEnum):
    TRIUMPH = "triumph"
    SUCCESS = "success"
    GAME_MASTERS_CALL = "game_masters_call"
    FAILURE = "failure"
    DISASTER = "disaster"


@dataclass(frozen=True)
class QuickRoll:
    aptitude: Aptitude
    dice: Faces
    player: Player | None = None
    activity: str = ""
    number: int = 0  # in the game

    @property
    def total(self) -> int:
        return sum(self.dice) + MODIFIERS[self.aptitude]

    @property
    def result(self) -> Result:
        if self.dice == (6, 6):
            return Result.TRIUMPH
        if self.dice == (1, 1):
            return Result.DISASTER
        if self.total >= SUCCEEDS_FROM:
            return Result.SUCCESS
        return Result.FAILURE if self.total <= FAILS_UP_TO else Result.GAME_MASTERS_CALL


@dataclass(frozen=True)
class Sketch:
    """A Quick Start character."""

    name: str = ""
    strengths: tuple[str, ...] = ()
    weakness: str = ""

    def aptitude_for(self, activity: str) -> Aptitude:
        good = activity.casefold() in map(str.casefold, self.strengths)
        bad = activity.casefold() == self.weakness.casefold()
        return Aptitude.PLAIN if good == bad else Aptitude.GOOD if good else Aptitude.BAD

    def with_aptitude(self, activity: str, aptitude: Aptitude) -> "Sketch":
        """A third strength takes the place of the oldest, and a weakness of the last."""
        strengths = tuple(s for s in self.strengths if s.casefold() != activity.casefold())
        weakness = "" if self.weakness.casefold() == activity.casefold() else self.weakness
        if aptitude is Aptitude.GOOD:
            strengths = (*strengths, activity)[-STRENGTHS:]
        elif aptitude is Aptitude.BAD:
            weakness = activity
        return replace(self, strengths=strengths, weakness=weakness)


@dataclass(frozen=True)
class Scene:
    """One roll decides how it goes, and the tale goes on whatever that is."""

    narration: str
    activity: str
    success: str
    close_call: str  # in place of the game master's call
    failure: str

    def outcome(self, result: Result) -> str:
        if result is Result.GAME_MASTERS_CALL:
            return self.close_call
        return self.success if result in (Result.TRIUMPH, Result.SUCCESS) else self.failure


@dataclass(frozen=True)
class Tale:
    """A story that is read out, and needs no game master."""

    title: str = ""
    introduction: str = ""
    scenes: tuple[Scene, ...] = ()
    ending: str = ""


@dataclass(frozen=True)
class QuickGame:
    sketches: dict[Player, Sketch] = field(default_factory=dict)
    last_roll: QuickRoll | None = None
    latest: tuple[tuple[QuickRoll, Result], ...] = ()  # with how each ended, after any ruling
    tale: Tale = Tale()
    scenes_played: int = 0

    @property
    def open_scene(self) -> Scene | None:
        return next(iter(self.tale.scenes[self.scenes_played :]), None)

    def hero(self, party: Sequence[Player]) -> Player | None:
        """Whose go it is in the tale: they take it in turn, from whoever rolled last."""
        last = self.last_roll and self.last_roll.player
        after = party.index(last) + 1 if last in party else 0
        return party[after % len(party)] if party else None

    def with_outcome(self, roll: QuickRoll, result: Result) -> "QuickGame":
        others = (told for told in self.latest if told[0].number != roll.number)
        return replace(self, latest=(*others, (roll, result))[-ROLLS_KEPT:])


def odds(aptitude: Aptitude) -> dict[Result, Fraction]:
    results = [QuickRoll(aptitude, dice).result for dice in product(FACES, repeat=DICE)]
    return {result: Fraction(results.count(result), len(results)) for result in Result}
