"""What a table file can say about a game of Chance Encounters."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from pydantic import Field, model_validator

from companion.game_api.table_file import MOST_LISTED, Filled, Named, TableFile, Text
from companion.phrases.words import words_of
from companion.userfile import Misplaced
from rules.chance_encounters import lore, scenes
from rules.chance_encounters.chart import Purchase
from rules.chance_encounters.story import MOST_LOCATION_TRAITS, TRAITS, Phase, Story, Thing
from rules.players import Player


class PlayerEntry(Named):
    character: Text = ""
    character_sounds_like: Text = ""
    traits: tuple[Filled, ...] = ()
    mask: Text = ""
    masks: Text = ""
    issue: Text = ""
    problem: Text = ""

    @property
    def masked_trait(self) -> int | None:
        written = [words_of(trait) for trait in self.traits]
        return written.index(words_of(self.masks)) if words_of(self.masks) in written else None

    @model_validator(mode="after")
    def _by_the_book(self) -> Self:
        if len(self.traits) not in (0, TRAITS):
            raise Misplaced("traits", f"a character has {TRAITS} traits, not {len(self.traits)}")
        if self.masks and self.masked_trait is None:
            raise Misplaced("masks", f"it should be one of {self.name}'s traits")
        return self


class Location(Named):
    traits: tuple[Filled, ...] = Field(min_length=1, max_length=MOST_LOCATION_TRAITS)


class ChanceEncountersFile(TableFile):
    premise: Text = ""
    tone: Text = ""
    facts: tuple[Filled, ...] = Field(default=(), max_length=MOST_LISTED)
    relationships: tuple[Filled, ...] = Field(default=(), max_length=MOST_LISTED)
    player: tuple[PlayerEntry, ...] = ()
    location: tuple[Location, ...] = Field(default=(), max_length=MOST_LISTED)
    character: tuple[Named, ...] = Field(default=(), max_length=MOST_LISTED)

    def names(self) -> list[Named]:
        return [*super().names(), *self.location, *self.character]

    def summary(self) -> str:
        return self.premise


def prepare(story: Story, file: ChanceEncountersFile, players: Mapping[str, Player]) -> Story:
    """Things that the story has already are left alone, so a file can be loaded twice."""
    tone = f" The tone: {file.tone}" if file.tone else ""
    story = replace(story, premise=(file.premise + tone).strip() or story.premise)
    for entry in file.player:
        details: dict[str, object] = {
            "name": entry.character,
            "spoken": entry.character_sounds_like,
            "traits": entry.traits,
            "mask": entry.mask,
            "issue": entry.issue,
            "problem": entry.problem,
        }
        player = players[entry.name]
        story = lore.describe(story, player, **{k: v for k, v in details.items() if v})
        if entry.masked_trait is not None:
            story = lore.mask(story, player, entry.masked_trait)
    for place in file.location:
        if _is_new(story, Purchase.LOCATION, place.name):
            story = lore.add(story, Purchase.LOCATION, Thing(place.name, place.spoken))
            for trait in place.traits:
                thing = Thing(trait, location=lore.newest_location(story))
                story = lore.add(story, Purchase.LOCATION_TRAIT, thing)
    others = [
        *((Purchase.NEW_CHARACTER, Thing(who.name, who.spoken)) for who in file.character),
        *((Purchase.FACT, Thing(fact)) for fact in file.facts),
        *((Purchase.MIXED_RELATIONSHIP, Thing(tie)) for tie in file.relationships),
    ]
    for kind, thing in others:
        story = lore.add(story, kind, thing) if _is_new(story, kind, thing.note) else story
    made = (story.premise, file.location, file.player and all(p.traits for p in file.player))
    for step, done in zip((Phase.PREMISE, Phase.LOCATIONS, Phase.CHARACTERS), made, strict=True):
        story = scenes.next_step(story) if done and story.phase is step else story
    return story


def _is_new(story: Story, kind: Purchase, note: str) -> bool:
    return all(thing.note != note for thing in story.all_of(kind))
