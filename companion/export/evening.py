"""A saved game, with all that is needed to write it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from companion.export.free_words import each_text, players_of
from companion.export.status import Status, status_of
from companion.game_api.free_text import Clip, clips_in, written_as
from companion.game_api.turn import View
from companion.journal import changes
from companion.journal.journal import Journal
from companion.journal.lookup import read_game
from companion.journal.memory import Memory
from companion.journal.transcripts import Transcripts
from companion.problem import Problem
from companion.store import Store


@dataclass(frozen=True)
class Evening:
    """Its texts still have their clips, which each format shows in its own way."""

    title: str  # of the game
    credit: str
    started: str  # empty if the clock could not be trusted
    players: Sequence[str]
    memory: Memory
    has_secrets: bool
    status: Status
    is_playable: Callable[[str], bool]
    opus: Callable[[str], bytes]
    cast: Sequence[str]
    typed: Callable[[str], str]
    transcript: Callable[[Clip], str]
    table_file: Callable[[], str]
    is_erased: Callable[[str], bool]

    @classmethod
    def of(cls, store: Store, number: int | None, *, secrets: bool = False) -> Self:
        if (number := store.current() if number is None else number) is None:
            raise Problem("There is no game to export yet.")
        journal = read_game(store, number)
        memory = Memory(journal, secrets=secrets)
        game, view = journal.game, memory.view
        return cls(
            game.title,
            game.credit,
            next(saved.started for saved in store.games() if saved.id == number),
            players_of(journal),
            memory,
            secrets,
            status_of(journal, secrets=secrets),
            lambda clip: store.clips.sound(clip) is not None,
            store.clips.opus,
            game.cast(view),
            journal.typed,
            Transcripts(journal),
            partial(_table_file, journal),
            lambda clip: not store.clips.has(clip),
        )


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
