"""What a table file can say about a game of StoryNite: its cards and its scenario guide."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AliasChoices, BeforeValidator, Field, StrictBool, model_validator

from companion.game_api.table_file import MOST_LISTED, Filled, Name, Named, TableFile, Text
from companion.games.storynite.spoken_words import keys_for, meaning
from companion.prose import listed
from companion.userfile import Misplaced, Section
from rules.players import Player
from rules.storynite import characters, checks, guide
from rules.storynite.adventure import Adventure
from rules.storynite.characters import (
    LARGEST,
    MOST_OF_AN_ITEM,
    MOST_ON_CARD,
    MOST_RANK,
    Boon,
    Character,
    Kind,
    Talent,
)
from rules.storynite.initiative import MOST_ENEMIES


def _one_of(choices: type[StrEnum], list_name: str) -> BeforeValidator:
    def tidy(written: Any) -> StrEnum:
        if not (word := meaning(written, list_name)):
            raise ValueError(f"{written} is not one of {listed(choices, 'or')}")
        return choices(word)

    return BeforeValidator(tidy)


def any_name_for(*statistics: str) -> Any:
    """A field that may be written with any of the words that are spoken for it."""
    return Field(validation_alias=AliasChoices(*(key for s in statistics for key in keys_for(s))))


def _band_or_number(written: Any) -> checks.Difficulty:
    word = str(written).strip().lower()
    if word.isdecimal() and 1 <= int(word[:9]) <= LARGEST:
        return checks.Difficulty.of(int(word), secret=True)
    if band := meaning(written, "band"):
        return checks.Difficulty.of(checks.Band(band), secret=True)
    raise ValueError(f"it should be {listed([*checks.Band, 'a whole number'], 'or')}")


Skill = Annotated[characters.Skill, _one_of(characters.Skill, "skill")]
Level = Annotated[characters.Level, _one_of(characters.Level, "level")]
Build = Annotated[characters.Build, _one_of(characters.Build, "build")]
Difficulty = Annotated[checks.Difficulty, BeforeValidator(_band_or_number)]
Count = Annotated[int, Field(ge=0, le=LARGEST, strict=True)]
Bonus = Annotated[int, Field(ge=-LARGEST, le=LARGEST, strict=True)]
Headcount = Annotated[int, Field(ge=1, le=MOST_ENEMIES, strict=True)]
Few = Field(default=(), max_length=MOST_LISTED)
OnCard = Field(default=(), max_length=MOST_ON_CARD)


class TalentEntry(Named):
    rank: int = Field(default=1, ge=1, le=MOST_RANK, strict=True)


class BoonEntry(Named):
    bonus: Bonus = 0
    skill: Skill | None = None
    every_roll: StrictBool = False
    defense: Annotated[Count, any_name_for("defense")] = 0

    def as_boon(self, kind: Kind) -> Boon:
        boon = Boon(kind, self.name, self.bonus, self.skill, self.spoken)
        return replace(boon, every_roll=self.every_roll, defense=self.defense)


class ItemEntry(BoonEntry):
    heals: Count = 0

    def as_boon(self, kind: Kind) -> Boon:
        return replace(super().as_boon(kind), heals=self.heals)


class StatusEntry(BoonEntry):
    permanent: StrictBool = False
    rounds: Annotated[Count, Field(ge=1)] | None = None

    def as_boon(self, kind: Kind) -> Boon:
        return replace(super().as_boon(kind), rounds=self.rounds)


class WareEntry(ItemEntry):
    price: int = Field(ge=1, le=MOST_OF_AN_ITEM, strict=True)
    money: Name = "gold"

    def ware(self) -> guide.Ware:
        money = meaning(self.money, "money") or self.money
        return guide.Ware(self.as_boon(Kind.ITEM), self.price, money)


class HarborEntry(Section):
    name: Text = ""
    narration: Text = ""
    wares: tuple[WareEntry, ...] = Few

    def harbor(self) -> guide.Harbor:
        return guide.Harbor(self.name, self.narration, tuple(w.ware() for w in self.wares))


class Built(Named):
    build: Build = characters.Build.ROGUE
    health: Annotated[
        Annotated[Count, Field(ge=1)] | None, any_name_for("health", "full_health")
    ] = None
    defense: Annotated[Count | None, any_name_for("defense")] = None
    damage: Annotated[Count | None, any_name_for("damage")] = None

    def built(self) -> Character:
        card = Character().with_build(self.build)
        health = self.health or card.health
        defense = card.defense if self.defense is None else self.defense
        damage = card.damage if self.damage is None else self.damage
        return replace(card, health=health, full_health=health, defense=defense, damage=damage)


class PlayerEntry(Built):
    character: Text = ""
    role: Text = ""
    primary_skill: Skill | None = None
    backstory: Text = ""
    master: tuple[Skill, ...] = ()
    expert: tuple[Skill, ...] = ()
    proficient: tuple[Skill, ...] = ()
    talents: tuple[TalentEntry, ...] = OnCard
    items: tuple[ItemEntry, ...] = OnCard
    statuses: tuple[StatusEntry, ...] = OnCard

    @model_validator(mode="after")
    def _one_level_a_skill(self) -> Self:
        seen: set[str] = set()
        for level in ("master", "expert", "proficient"):
            if twice := seen & set(getattr(self, level)):
                raise Misplaced(level, f"{min(twice)} has two levels")
            seen |= set(getattr(self, level))
        return self

    @model_validator(mode="after")
    def _room_on_the_card(self) -> Self:
        if (count := len(self.items) + len(self.statuses)) > MOST_ON_CARD:
            raise Misplaced("items", f"a card holds {MOST_ON_CARD} items and statuses, not {count}")
        return self

    def card(self) -> Character:
        trained = list(characters.Level)[1:]
        skills = {skill: level for level in trained for skill in getattr(self, level)}
        card = replace(self.built(), name=self.character, role=self.role, backstory=self.backstory)
        card = replace(
            card, primary_skill=self.primary_skill, skills=skills, rest_untrained=bool(skills)
        )
        for talent in self.talents:
            card = card.with_talent(Talent(talent.name, talent.rank, talent.spoken))
        for item in self.items:
            card = card.with_boon(item.as_boon(Kind.ITEM))
        for status in self.statuses:
            card = card.with_boon(
                status.as_boon(Kind.PERMANENT if status.permanent else Kind.TEMPORARY)
            )
        return card


class EnemyEntry(Built):
    level: Level = characters.ENEMY_LEVEL
    count: Headcount = 1

    def card(self) -> Character:
        skills = {characters.Skill.COMBAT: self.level}
        return replace(self.built(), name=self.name, spoken=self.spoken, skills=skills)


class AmbushEntry(Section):
    """One of a dilemma's enemies. Its `count` outranks the one that the [[enemy]] has."""

    name: Filled
    count: Headcount | None = None

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, written: Any) -> Any:
        return {"name": written} if isinstance(written, str) else written

    def names(self, enemies: Mapping[str, EnemyEntry]) -> list[str]:
        enemy = enemies[self.name.casefold()]
        return [enemy.name] * (self.count or enemy.count)


class ResultEntry(Section):
    text: Filled
    skill: Skill | None = None
    at_least: Count | None = None
    bonus: dict[Skill, Bonus] = Field(default_factory=dict)


class DilemmaEntry(Section):
    title: Filled
    narration: Text = ""
    support: tuple[Skill, ...] = ()
    solving: tuple[Skill, ...] = ()
    difficulty: Difficulty | None = None
    difficulties: dict[Skill, Difficulty] = Field(default_factory=dict)
    success: Text = ""
    penalty: Text = ""
    notes: Text = ""
    enemies: tuple[AmbushEntry, ...] = Few
    result: tuple[ResultEntry, ...] = Few

    def written(self, enemies: Mapping[str, EnemyEntry]) -> guide.WrittenDilemma:
        usual = dict.fromkeys(characters.Skill, self.difficulty) if self.difficulty else {}
        return guide.WrittenDilemma(
            self.title,
            self.narration,
            self.support,
            self.solving,
            usual | self.difficulties,
            tuple(guide.Result(r.text, r.at_least, r.skill, r.bonus) for r in self.result),
            self.success,
            self.penalty,
            tuple(name for entry in self.enemies for name in entry.names(enemies)),
            notes=self.notes,
        )


class StoryNiteFile(TableFile):
    introduction: Text = ""
    ending: Text = ""
    notes: Text = ""
    game_master: StrictBool = True
    harbor: HarborEntry = Field(HarborEntry(), validation_alias=AliasChoices("harbor", "harbour"))
    starting_spread: tuple[Count, Count, Count] | None = None
    without_skills: tuple[Skill, ...] = ()
    encounters: tuple[Filled, ...] = Field(default=(), max_length=MOST_LISTED)
    player: tuple[PlayerEntry, ...] = ()
    enemy: tuple[EnemyEntry, ...] = Field(default=(), max_length=MOST_LISTED)
    dilemma: tuple[DilemmaEntry, ...] = Field(default=(), max_length=MOST_LISTED)

    @model_validator(mode="after")
    def _enemies_exist(self) -> Self:
        known = self._enemies_by_name()
        for number, dilemma in enumerate(self.dilemma):
            place, entries = ("dilemma", number, "enemies"), enumerate(dilemma.enemies, 1)
            # A mistake is read aloud, so it must not name who lies in wait.
            if unknown := [str(n) for n, entry in entries if entry.name.casefold() not in known]:
                cause = f"no [[enemy]] has name number {listed(unknown, 'or')} of this list"
                raise Misplaced(place, cause)
            if sum(len(entry.names(known)) for entry in dilemma.enemies) > MOST_ENEMIES:
                raise Misplaced(place, f"a fight has room for {MOST_ENEMIES} enemies")
        return self

    def _enemies_by_name(self) -> dict[str, EnemyEntry]:
        return {enemy.name.casefold(): enemy for enemy in self.enemy}

    def names(self) -> list[Named]:
        owned = (thing for p in self.player for thing in (*p.talents, *p.items, *p.statuses))
        return [*super().names(), *self.enemy, *owned, *self.harbor.wares]

    def secret_names(self) -> list[Named]:
        return list(self.enemy)

    def guide(self) -> guide.Guide:
        enemies = self._enemies_by_name()
        return guide.Guide(
            self.title,
            self.introduction,
            self.ending,
            tuple(dilemma.written(enemies) for dilemma in self.dilemma),
            tuple(enemy.card() for enemy in self.enemy),
            self.encounters,
            notes=self.notes,
            harbor=self.harbor.harbor(),
        )


def prepare(adventure: Adventure, file: StoryNiteFile, players: Mapping[str, Player]) -> Adventure:
    for entry in file.player:
        if entry.model_fields_set - {"name", "sounds_like"}:
            adventure = adventure.with_card(players[entry.name], entry.card())
    if file.dilemma or file.enemy or file.encounters or file.notes or file.harbor != HarborEntry():
        if (written := file.guide()) != adventure.guide:
            adventure = replace(
                adventure, guide=written, next_page=0, encounters_met=(), dilemma=None
            )
    elif file.title or file.introduction:
        titled = replace(adventure.guide, title=file.title, introduction=file.introduction)
        adventure = replace(adventure, guide=titled)
    spread = file.starting_spread or adventure.spread
    return replace(adventure, spread=spread, left_out=file.without_skills or adventure.left_out)
