"""A roll that has a name, what its total means, and the exact chance of each meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import comb, factorial, prod

from rules.dice.expressions import Dice, Expression, dice_in
from rules.dice.limits import Reason
from rules.dice.odds import odds
from rules.dice.rolls import Roll, handed, roll
from rules.players import Player
from rules.refusal import Refusal

MOST_FACES = 5600  # in the throws that are gone through one by one; seven d6 have 792 throws
MOST_SCORES = 2400  # that are judged one by one: each total or throw, by the dice that it may beat


@dataclass(frozen=True)
class Score:
    """All that an outcome can depend on."""

    total: int
    margin: int | None = None  # over the number to reach, if there is one
    beats: int = 0  # how many of the opposing dice are lower than the total
    top_faces: int = 0  # how many dice show their highest face


@dataclass(frozen=True)
class Outcome:
    """It is reached by a score that meets each condition that it has."""

    say: str
    at_least: int | None = None
    at_most: int | None = None
    margin: int | None = None
    beats: int = 0
    top_faces: int = 0

    def is_reached_by(self, score: Score) -> bool:
        return (
            (self.at_least is None or score.total >= self.at_least)
            and (self.at_most is None or score.total <= self.at_most)
            and (self.margin is None or (score.margin is not None and score.margin >= self.margin))
            and score.beats >= self.beats
            and score.top_faces >= self.top_faces
        )


@dataclass(frozen=True)
class NamedRoll:
    """Its dice are in notation."""

    name: str
    dice: str
    owner: Player | None = None
    sounds_like: str = ""
    outcomes: tuple[Outcome, ...] = ()
    most: int | None = None  # a higher total counts as this
    pool: bool = False  # stats and bonuses are numbers of dice
    no_dice: str = ""  # rolled in place of an empty pool; its top faces count for nothing
    against: str = ""  # opposing dice, thrown afterwards
    match: str = ""  # said when they are all alike

    @property
    def needs_a_target(self) -> bool:
        return any(outcome.margin is not None for outcome in self.outcomes)

    def capped(self, total: int) -> int:
        return total if self.most is None else min(total, self.most)

    def outcome(self, score: Score) -> str:
        """The first that the score reaches. Nothing, if none does or a target is lacking."""
        if self.needs_a_target and score.margin is None:
            return ""
        return next((each.say for each in self.outcomes if each.is_reached_by(score)), "")

    def score(self, expression: Expression, total: int, top_faces: int, beats: int) -> Score:
        total, target = self.capped(total), expression.target
        margin = None
        if target:
            margin = target.number - total if target.relation == "<=" else total - target.number
        is_empty_pool = str(expression.amount) == self.no_dice
        return Score(total, margin, beats, 0 if is_empty_pool else top_faces)


def top_faces_in(rolled: Roll) -> int:
    dice = ((handful.of, die) for handful in rolled.handfuls for die in handful.dice)
    return sum(die.faces[0] == kind.faces[-1] for kind, die in dice)


def chances(named: NamedRoll, expression: Expression, against: Dice | None) -> dict[str, Fraction]:
    """Of each outcome that can come of one roll of the expression, in the outcomes' order."""
    by_faces = any(outcome.top_faces for outcome in named.outcomes)
    ways: dict[str, int] = defaultdict(int, {outcome.say: 0 for outcome in named.outcomes})
    throws = list(
        islice(_each_throw(expression) if by_faces else _totals(expression), MOST_SCORES + 1)
    )
    if len(throws) * (against.count + 1 if against else 1) > MOST_SCORES:
        raise Refusal(Reason.ODDS_TOO_LONG)
    for total, top_faces, its_ways in throws:
        for beats, their_ways in _beaten(named.capped(total), against):
            said = named.outcome(named.score(expression, total, top_faces, beats))
            ways[said] += its_ways * their_ways
    return {said: Fraction(n, sum(ways.values())) for said, n in ways.items() if said and n}


def _totals(expression: Expression) -> Iterator[tuple[int, int, int]]:
    return ((total, 0, ways) for total, ways in odds(expression).ways.items())


def _each_throw(expression: Expression) -> Iterator[tuple[int, int, int]]:
    """For dice of one kind, each thrown once."""
    dice, *others = dice_in(expression.amount)
    throws = comb(dice.count + len(dice.faces) - 1, dice.count)
    if others or dice.explode or dice.reroll or throws * dice.count > MOST_FACES:
        raise Refusal(Reason.ODDS_TOO_LONG)
    for faces in combinations_with_replacement(dice.faces, dice.count):
        (rolled,) = roll(expression, handed(faces))
        orders = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
        yield rolled.total, top_faces_in(rolled), orders


def _beaten(total: int, against: Dice | None) -> Iterator[tuple[int, int]]:
    """Each number of opposing dice that the total may beat, and in how many ways."""
    count, faces = (against.count, against.faces) if against else (0, range(0))
    lower = len(range(faces.start, min(total, faces.stop)))
    for beats in range(count + 1):
        yield beats, comb(count, beats) * lower**beats * (len(faces) - lower) ** (count - beats)
