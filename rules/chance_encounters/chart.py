"""The cost chart."""

from enum import StrEnum
from typing import NamedTuple


class Purchase(StrEnum):
    BACKING = "backing"
    NEW_CHARACTER = "new_character"
    EXISTING_CHARACTER = "existing_character"
    ENTRANCE = "entrance"
    FACT = "fact"
    SIDE_RELATIONSHIP = "side_relationship"
    MIXED_RELATIONSHIP = "mixed_relationship"
    MAIN_RELATIONSHIP = "main_relationship"
    LOCATION = "location"
    LOCATION_TRAIT = "location_trait"
    NARRATED = "narrated"  # paid by the die, for whatever the player says


class Price(NamedTuple):
    storyteller: int
    anyone_else: int


CHART = {
    Purchase.BACKING: Price(1, 1),
    Purchase.NEW_CHARACTER: Price(0, 2),
    Purchase.EXISTING_CHARACTER: Price(0, 1),
    Purchase.ENTRANCE: Price(0, 2),
    Purchase.FACT: Price(0, 1),
    Purchase.SIDE_RELATIONSHIP: Price(0, 1),
    Purchase.MIXED_RELATIONSHIP: Price(2, 2),  # the book's example charges three; its chart stands
    Purchase.MAIN_RELATIONSHIP: Price(3, 3),
    Purchase.LOCATION: Price(3, 3),
    Purchase.LOCATION_TRAIT: Price(1, 1),
}
RELATIONSHIPS = (
    Purchase.SIDE_RELATIONSHIP,
    Purchase.MIXED_RELATIONSHIP,
    Purchase.MAIN_RELATIONSHIP,
)
