"""A saved game, gathered into the scenes of a story."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

from companion.export.status import Status, status_of
from companion.game_api.game import Page
from companion.game_api.turn import Moment, View
from companion.journal.lookup import open_game
from companion.problem import Problem
from companion.store import Store
from drivers.sound import Sound


@dataclass
class Scene:
    title: str
    moments: list[Moment] = field(default_factory=list)


@dataclass(frozen=True)
class Evening:
    title: str
    credit: str
    started: str
    players: Sequence[str]
    scenes: Sequence[Scene]
    pages: Sequence[Page]
    status: Status
    clip: Callable[[str], Sound | None]

    @classmethod
    def of(cls, store: Store, number: int | None) -> Self:
        if (number := store.current() if number is None else number) is None:
            raise Problem("There is no game to export yet.")
        journal = open_game(store, number)
        scenes = [Scene("The opening")]
        for moment in journal.moments():
            if moment.heading:
                scenes.append(Scene(moment.text))
            else:
                scenes[-1].moments.append(moment)
        game, view = journal.game, View(journal.state, journal.table)
        pages = [page for page in game.pages(view) if page.lines]
        forewords = [Scene(p.title, list(map(Moment, p.lines))) for p in pages if p.foreword]
        return cls(
            game.title,
            game.credit,
            next(saved.started for saved in store.games() if saved.id == number),
            [seat.name for seat in view.table.seats],
            [*forewords, *(scenes if scenes[0].moments else scenes[1:])],
            [page for page in pages if not page.foreword],
            status_of(journal),
            store.clips.sound,
        )
