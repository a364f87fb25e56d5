"""A game file: a table file that gives the open table its rules."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StrictInt, model_validator

from companion.game_api import roll_replies
from companion.game_api.file_parts import Filled, Name, Named, Text, distinct
from companion.game_api.ledger_file import Count
from companion.game_api.table_file import TableFile
from companion.games.open_table.sheets import LARGEST_STAT
from companion.phrases.dice import expression_of
from companion.phrases.words import words_of
from companion.userfile import Misplaced, Section
from rules.any_game.ledger import MOST_OF_A_KIND
from rules.any_game.outcomes import NamedRoll, Outcome
from rules.dice.expressions import Dice, Expression, dice_in
from rules.dice.limits import check
from rules.refusal import Refusal

MOST_OUTCOMES = 20


def _in_notation(dice: str) -> str:
    try:
        check(expression := expression_of(dice))
    except ValueError:
        raise ValueError("I can't read those dice; write them like 2d6+1") from None
    except Refusal as refusal:
        raise ValueError(roll_replies.REFUSALS[refusal.reason]) from None
    return str(expression)


Notation = Annotated[Filled, AfterValidator(_in_notation)]
HowMany = Annotated[StrictInt, Field(ge=0)]
Rating = Annotated[StrictInt, Field(ge=-LARGEST_STAT, le=LARGEST_STAT)]


class OutcomeEntry(Section):
    say: Filled
    at_least: Count | None = None
    at_most: Count | None = None
    margin: Count | None = None
    beats: HowMany = 0
    top_faces: HowMany = 0

    def outcome(self) -> Outcome:
        return Outcome(**self.model_dump())

    def hides(self, later: "OutcomeEntry") -> bool:
        """Whether every roll that reaches the later one would reach this first."""
        lows = [(self.at_least, later.at_least), (self.margin, later.margin)]
        lows += [(self.beats, later.beats), (self.top_faces, later.top_faces)]
        lows.append((self.at_most and -self.at_most, later.at_most and -later.at_most))
        return all(own is None or (its is not None and own <= its) for own, its in lows)


class RollEntry(Named):
    dice: Notation
    outcomes: tuple[OutcomeEntry, ...] = Field(default=(), max_length=MOST_OUTCOMES)
    most: Count | None = None
    pool: bool = False
    no_dice: Notation | None = None
    against: Notation | None = None
    match: Text = ""

    @model_validator(mode="after")
    def _has_dice_that_suit_it(self) -> Self:
        expression = expression_of(self.dice)
        if self.pool and not isinstance(expression.amount, Dice):
            raise Misplaced("dice", "a pool is dice of one kind, with nothing added")
        if expression.times > 1 and (self.outcomes or self.against or self.most is not None):
            raise Misplaced("dice", "a roll that is judged cannot be repeated")
        if self.no_dice and not self.pool:
            raise Misplaced("no_dice", "it is only for a roll with pool = true")
        if self.against and not _are_plain(expression_of(self.against)):
            raise Misplaced("against", "it should be plain dice of one kind, like 2d10")
        if self.match and not self.against:
            raise Misplaced("match", "it is only for a roll that has dice against it")
        return self

    @model_validator(mode="after")
    def _has_outcomes_that_can_happen(self) -> Self:
        opposing = dice_in(expression_of(self.against).amount)[0].count if self.against else 0
        for at, outcome in enumerate(self.outcomes):
            if outcome.beats > opposing:
                raise Misplaced(["outcomes", at, "beats"], f"there are {opposing} dice against it")
            if outcome.top_faces and not dice_in(expression_of(self.dice).amount):
                raise Misplaced(["outcomes", at, "top_faces"], "the roll has no dice")
            if first := next((e for e in self.outcomes[:at] if e.hides(outcome)), None):
                cause = f'"{outcome.say}" would never be said; put it before "{first.say}"'
                raise Misplaced(["outcomes", at], cause)
        return self

    def roll(self) -> NamedRoll:
        own = self.model_dump(exclude={"outcomes"}, exclude_none=True)
        return NamedRoll(**own, outcomes=tuple(entry.outcome() for entry in self.outcomes))


class PlayerEntry(Named):
    stats: dict[Name, Rating] = Field(default={}, max_length=MOST_OF_A_KIND)
    counters: dict[Name, Count] = {}
    rolls: dict[Name, Notation] = Field(default={}, max_length=MOST_OF_A_KIND)


class GameFile(TableFile):
    credit: Text = ""
    how_to_play: Text = ""
    stats: Annotated[tuple[Named, ...], AfterValidator(distinct)] = ()
    ladder: dict[Name, Rating] = Field(default={}, max_length=MOST_OF_A_KIND)
    roll: Annotated[tuple[RollEntry, ...], AfterValidator(distinct)] = ()
    player: tuple[PlayerEntry, ...] = ()

    @model_validator(mode="after")
    def _has_names_that_can_be_told_apart(self) -> Self:
        counters = {words_of(counter.spoken) for counter in self.counter}
        stats: list[tuple[tuple[str | int, ...], str]]
        stats = [(("stats", at), stat.spoken) for at, stat in enumerate(self.stats)]
        stats += [(("player", at, "stats"), s) for at, p in enumerate(self.player) for s in p.stats]
        for place, stat in stats:
            if words_of(stat) in counters:
                raise Misplaced(place, f"{stat} is a counter too; give one another name")
        return self

    def names(self) -> list[Named]:
        return [*super().names(), *self.roll, *self.every_stat()]

    def every_stat(self) -> list[Named]:
        """Those that are listed, and any others that a player has."""
        own = (Named(name=name) for player in self.player for name in player.stats)
        stats: dict[object, Named] = {}
        for stat in (*self.stats, *own):
            stats.setdefault(words_of(stat.name), stat)
        return list(stats.values())


def _are_plain(expression: Expression) -> bool:
    dice = expression.amount
    return isinstance(dice, Dice) and expression == Expression(Dice(dice.count, dice.sides))
