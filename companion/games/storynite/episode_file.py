"""A table file as one episode of a campaign: cards that have seen play, and a guide that acts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from companion.game_api.table_file import MOST_LISTED, Filled, Named, Text
from companion.games.storynite import table_file
from companion.games.storynite.table_file import Count, Few, Skill, StatusEntry, any_name_for
from companion.userfile import Misplaced, Section
from rules.storynite.characters import (
    MOST_OF_AN_ITEM,
    MOST_ON_CARD,
    Boon,
    Character,
    Condition,
    Kind,
    Level,
)
from rules.storynite.guide import Effect, Guide, Penalty, Who, WrittenDilemma


class ItemEntry(table_file.ItemEntry):
    count: int = Field(default=1, ge=1, le=MOST_OF_AN_ITEM, strict=True)

    def as_boon(self, kind: Kind) -> Boon:
        return replace(super().as_boon(kind), count=self.count)


class PlayerEntry(table_file.PlayerEntry):
    character_sounds_like: Text = ""
    untrained: tuple[Skill, ...] = ()
    rest_untrained: StrictBool | None = None
    items: tuple[ItemEntry, ...] = Field(default=(), max_length=MOST_ON_CARD)
    wounds: Count = 0
    condition: Literal["awake", "fallen", "dying", "unconscious", "dead"] = "awake"
    courage: StrictBool = False
    training_points: Count = 0

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if twice := set(self.untrained) & {*self.master, *self.expert, *self.proficient}:
            raise Misplaced("untrained", f"{min(twice)} has two levels")
        if self.condition in ("awake", "unconscious") and self.wounds >= self.built().health:
            raise Misplaced(
                "wounds", "they leave no Health; make the condition fallen, dying or dead"
            )
        return self

    def card(self) -> Character:
        card = super().card()
        alive = self.condition in ("awake", "unconscious")
        return replace(
            card,
            spoken=self.character_sounds_like,
            skills=card.skills | dict.fromkeys(self.untrained, Level.UNTRAINED),
            rest_untrained=card.rest_untrained
            if self.rest_untrained is None
            else self.rest_untrained,
            health=card.health - self.wounds if alive else 0,
            condition=Condition(self.condition),
            courage=int(self.courage),
            training_points=self.training_points,
        )


class EffectEntry(Section):
    who: Literal["roller", "everyone"] = "roller"
    damage: Annotated[Count, any_name_for("damage")] = 0
    items: tuple[ItemEntry, ...] = Few
    statuses: tuple[StatusEntry, ...] = Few
    courage: StrictBool = False

    def effect(self) -> Effect:
        items = (item.as_boon(Kind.ITEM) for item in self.items)
        statuses = (
            s.as_boon(Kind.PERMANENT if s.permanent else Kind.TEMPORARY) for s in self.statuses
        )
        return Effect(Who(self.who), self.damage, (*items, *statuses), self.courage)


class ResultEntry(EffectEntry, table_file.ResultEntry):
    pass


class PenaltyEntry(EffectEntry):
    text: Filled
    who: Literal["roller", "everyone"] = "everyone"
    more_damage: Count = 0


class EndingEntry(Section):
    name: Filled
    text: Filled


class DilemmaEntry(table_file.DilemmaEntry):
    result: tuple[ResultEntry, ...] = Few
    penalties: tuple[PenaltyEntry, ...] = Few
    reward: EffectEntry = EffectEntry()
    failure: Text = ""
    attempts: Annotated[Count, Field(ge=1)] | None = None
    on_success: Text = ""
    on_failure: Text = ""
    fight_solves: StrictBool = True

    @model_validator(mode="after")
    def _one_kind_of_penalty(self) -> Self:
        if self.penalty and self.penalties:
            raise Misplaced("penalties", "give either penalty or penalties")
        return self

    def written(self, enemies: Mapping[str, table_file.EnemyEntry]) -> WrittenDilemma:
        plain = super().written(enemies)
        results = zip(plain.results, self.result, strict=True)
        return replace(
            plain,
            results=tuple(replace(result, effect=entry.effect()) for result, entry in results),
            penalties=tuple(Penalty(p.text, p.effect(), p.more_damage) for p in self.penalties),
            reward=self.reward.effect(),
            failure=self.failure,
            attempts=self.attempts,
            fight_solves=self.fight_solves,
        )


class EpisodeFile(table_file.StoryNiteFile):
    player: tuple[PlayerEntry, ...] = ()
    dilemma: tuple[DilemmaEntry, ...] = Field(default=(), max_length=MOST_LISTED)
    endings: tuple[EndingEntry, ...] = Few

    @model_validator(mode="after")
    def _ways_lead_somewhere(self) -> Self:
        for number, dilemma in enumerate(self.dilemma):
            for key in ("on_success", "on_failure"):
                way = getattr(dilemma, key)
                if way and (found := len(self._places_called(way))) != 1:
                    cause = f"{'more than one' if found else 'no'} dilemma or ending is called that"
                    raise Misplaced(("dilemma", number, key), cause)
        return self

    def names(self) -> list[Named]:
        characters = (
            Named.model_construct(name=p.character, sounds_like=p.character_sounds_like)
            for p in self.player
            if p.character
        )
        return [*super().names(), *characters]

    def guide(self) -> Guide:
        plain = super().guide()
        pages = (
            replace(page, on_success=self._way(e.on_success), on_failure=self._way(e.on_failure))
            for page, e in zip(plain.dilemmas, self.dilemma, strict=True)
        )
        endings = {ending.name: ending.text for ending in self.endings}
        return replace(plain, dilemmas=tuple(pages), endings=endings)

    def _way(self, name: str) -> int | str | None:
        return self._places_called(name)[0] if name else None

    def _places_called(self, name: str) -> list[int | str]:
        pages = (
            n for n, page in enumerate(self.dilemma) if page.title.casefold() == name.casefold()
        )
        return [*pages, *(e.name for e in self.endings if e.name.casefold() == name.casefold())]
