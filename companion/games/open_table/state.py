"""What the open table keeps beside the ledger, which has its counters, tables and rolls."""

from dataclasses import dataclass, field

from rules.any_game.outcomes import NamedRoll
from rules.dice import Faces
from rules.players import Player


@dataclass(frozen=True)
class Attempt:
    """A roll as it was made."""

    dice: str  # in notation, with any bonus and target
    faces: Faces
    player: Player | None = None
    rule: NamedRoll | None = None
    opposing: Faces = ()
    total: int = 0  # of the last, if it was repeated
    outcome: str = ""
    number: int = 0  # among the game's rolls


@dataclass(frozen=True)
class OpenGame:
    title: str = ""
    credit: str = ""
    how_to_play: str = ""
    stats: dict[str, str] = field(default_factory=dict)  # each name, and what it sounds like
    ratings: dict[Player, dict[str, int]] = field(default_factory=dict)  # by stat
    ladder: dict[str, int] = field(default_factory=dict)  # words for stats and targets
    usual_roll: str = ""
    tapped: str = ""  # the counter that taps spend, if not the first
    last_roll: Attempt | None = None
