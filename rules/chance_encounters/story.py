"""Everything that a game of Chance Encounters remembers."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.sets import Side, Verdict
from rules.dice import Faces
from rules.players import Player

TRAITS = 4  # of a main character
MASK = TRAITS  # the mask is judged like one more trait, after the others
MOST_LOCATION_TRAITS = 3


@dataclass(frozen=True)
class HouseRules:
    escalating_counters: bool = False
    two_story_dice: bool = False
    free_die: bool = False


class Phase(StrEnum):
    PREMISE = "premise"
    LOCATIONS = "locations"
    CHARACTERS = "characters"
    INTRODUCTIONS = "introductions"
    STORY = "story"
    EPILOGUES = "epilogues"
    OVER = "over"

    @property
    def is_setup(self) -> bool:
        return self in (Phase.PREMISE, Phase.LOCATIONS, Phase.CHARACTERS)

    @property
    def is_solo(self) -> bool:
        return self in (Phase.INTRODUCTIONS, Phase.EPILOGUES)


@dataclass(frozen=True)
class MainCharacter:
    """Any part may be blank, because it is on paper."""

    name: str = ""
    traits: tuple[str, ...] = ("",) * TRAITS
    mask: str = ""
    masked_trait: int | None = None
    issue: str = ""
    problem: str = ""
    spoken: str = ""  # what it answers to as well, for a name that the recogniser lacks
    ending: str = ""  # where the epilogue leaves them


@dataclass(frozen=True)
class Thing:
    """Something added to the story: a character, fact, relationship, location or trait."""

    note: str = ""
    spoken: str = ""  # what it answers to, if it has a name that can be said
    buyer: Player | None = None  # None if it was made, free, while setting up
    scene: int = 0
    location: int | None = None  # for a location's trait
    countered: bool = False  # or forgotten, or found to be of another kind
    order: int = 0  # among all things and events
    paid: int = 0  # for what was narrated, which may yet be called something with a price
    by_storyteller: bool = False  # likewise


@dataclass(frozen=True)
class Event:
    """A turn of the story, in the past tense."""

    text: str
    about: str = ""  # such as one roll, which a later event may amend
    lead: Player | None = None  # whose dilemma it settled, if any
    order: int = 0


@dataclass(frozen=True)
class Spend:
    """A spend that may still be countered."""

    player: Player
    purchase: Purchase
    index: int  # among the things of its kind, or the challenge's backings
    dice_for: int
    dice_against: int = 0

    @property
    def stands(self) -> bool:
        return not self.dice_against or self.dice_against < self.dice_for


@dataclass(frozen=True)
class Backing:
    """A player's story die in a challenge."""

    player: Player
    side: Side | None  # None if it went on countering somebody else's
    countered: bool = False


@dataclass(frozen=True)
class Trait:
    """A trait that could pull on a challenge."""

    owner: Player | None  # None for the location's
    index: int
    side: Side | None = None


@dataclass(frozen=True)
class Challenge:
    trait_dice: tuple[int | None, int | None] = (None, None)  # None until the table has said
    backings: tuple[Backing, ...] = ()
    walking: bool = False
    to_judge: tuple[Trait, ...] = ()
    judged: tuple[Trait, ...] = ()
    all_involved: bool = False  # the table has said who, so there is no need to ask for more


@dataclass(frozen=True)
class Roll:
    sides: tuple[Faces, Faces]
    verdict: Verdict
    ties: int = 0
    stakes: tuple[str, str] = ("", "")
    backings: tuple[Backing, ...] = ()


@dataclass(frozen=True)
class Story:
    phase: Phase = Phase.PREMISE
    round: int = 0  # story rounds only
    scene: int = 0  # story scenes only
    storyteller: Player | None = None  # None between scenes
    told: tuple[Player, ...] = ()  # this round
    tells_next: Player | None = None
    location: int | None = None
    rolls_this_scene: int = 0

    story_dice: dict[Player, int] = field(default_factory=dict)
    challenge: Challenge | None = None
    last_roll: Roll | None = None
    # The last spend. A new location stays ahead of it while it is being given traits.
    open_spends: tuple[Spend, ...] = ()

    premise: str = ""
    characters: dict[Player, MainCharacter] = field(default_factory=dict)
    things: dict[Purchase, tuple[Thing, ...]] = field(default_factory=dict)

    # What each side is. They outlive no roll, but are named long before a challenge has dice.
    stakes: tuple[str, str] = ("", "")
    rolls: int = 0
    events: tuple[Event, ...] = ()

    title: str = ""
    setting: str = ""  # this and the tone go with the premise
    tone: str = ""

    # What was said of the next scene before it began.
    next_location: int | None = None
    next_lines: tuple[str, ...] = ()
    next_stakes: tuple[str, str] = ("", "")

    def dice_of(self, player: Player) -> int:
        return self.story_dice.get(player, 0)

    def character_of(self, player: Player) -> MainCharacter:
        return self.characters.get(player, MainCharacter())

    def all_of(self, kind: Purchase) -> tuple[Thing, ...]:
        return self.things.get(kind, ())

    def standing(self, kind: Purchase) -> dict[int, Thing]:
        """The things of a kind that were not countered, by index."""
        return {i: thing for i, thing in enumerate(self.all_of(kind)) if not thing.countered}

    def number_of(self, kind: Purchase, index: int) -> int:
        """As the table counts: from one, and with no hole where something was countered."""
        return sum(not thing.countered for thing in self.all_of(kind)[:index]) + 1

    def traits_of(self, location: int) -> dict[int, Thing]:
        traits = self.standing(Purchase.LOCATION_TRAIT)
        return {i: trait for i, trait in traits.items() if trait.location == location}
