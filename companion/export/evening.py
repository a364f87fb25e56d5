"""A saved game, gathered into the scenes of a story."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from companion.export.free_words import each_text
from companion.export.status import Status, status_of
from companion.game_api.free_text import Clip, clips_in, written_as
from companion.game_api.game import Page
from companion.game_api.turn import Moment, View
from companion.games.any_game import reports
from companion.journal import changes
from companion.journal.journal import Journal
from companion.journal.lookup import open_game
from companion.journal.transcripts import Transcripts
from companion.problem import Problem
from companion.store import Store
from drivers.sound import Sound

OPENING = "The opening"  # whatever comes before the first heading


@dataclass
class Scene:
    title: str
    moments: list[Moment] = field(default_factory=list)


@dataclass(frozen=True)
class Evening:
    """Its texts still have their clips, which each format shows in its own way."""

    title: str  # of the game
    credit: str
    started: str  # empty if the clock could not be trusted
    players: Sequence[str]
    scenes: Sequence[Scene]
    pages: Sequence[Page]
    status: Status
    clip: Callable[[str], Sound | None]
    story_title: str
    cast: Sequence[str]
    typed: Callable[[str], str]
    transcript: Callable[[Clip], str]
    table_file: Callable[[], str]
    is_erased: Callable[[str], bool]

    @classmethod
    def of(cls, store: Store, number: int | None, *, secrets: bool = False) -> Self:
        if (number := store.current() if number is None else number) is None:
            raise Problem("There is no game to export yet.")
        journal = open_game(store, number)
        game, view = journal.game, View(journal.state, journal.table, words_for=journal.words_for)
        pages = [page for page in (*game.pages(view), *reports.pages(view)) if page.lines]
        forewords = [Scene(p.title, list(map(Moment, p.lines))) for p in pages if p.foreword]
        return cls(
            game.title,
            game.credit,
            next(saved.started for saved in store.games() if saved.id == number),
            [seat.name for seat in view.table.seats],
            [*forewords, *_scenes(journal, secrets)],
            [page for page in pages if not page.foreword],
            status_of(journal, secrets=secrets),
            store.clips.sound,
            game.story_title(view),
            game.cast(view),
            journal.typed,
            Transcripts(journal),
            partial(_table_file, journal),
            lambda clip: not store.clips.has(clip),
        )


def _scenes(journal: Journal[Any], secrets: bool) -> list[Scene]:
    scenes = [Scene(OPENING)]
    for moment in journal.moments(secrets=secrets):
        if moment.heading:
            scenes.append(Scene(moment.text))
        elif not (moment.is_note and journal.is_erased(moment.text)):
            scenes[-1].moments.append(moment)
    return scenes if scenes[0].moments else scenes[1:]


def _table_file(journal: Journal[Any]) -> str:
    """A file cannot hold a clip, so a transcript has to do."""
    game, saved = journal.game, changes.encode(journal.state, journal.game.state_type)

    transcript = Transcripts(journal)

    def words_of(clip: Clip) -> str:
        return clip.words(journal.typed) or transcript(clip)

    def spelt(text: str) -> str:
        spelling = written_as(f"({text})", words_of)[1:-1]  # as a name, not a sentence
        return "" if clips_in(spelling) else spelling

    state = changes.decode(each_text(saved, spelt), game.state_type)
    return game.as_table_file(View(state, journal.table, words_for=journal.words_for))
