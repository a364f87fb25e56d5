"""The names in a game that the table gave in its own words."""

from typing import Any

from companion.game_api.free_text import Clip, clips_in
from companion.game_api.turn import View
from companion.journal.journal import Journal
from companion.phrases.words import without_the, words_of


def names_in_own_words(journal: Journal[Any]) -> list[Clip]:
    """The clips that something answers to, oldest first."""
    view = View(journal.state, journal.table, words_for=journal.words_for)
    lists = (view.spoken_names(), *journal.game.lists(view).values())
    answered = {words_of(without_the(said)) for names in lists for said in names}
    clips = {c.id: c for entry in journal.standing() for c in clips_in(entry.changes) if not c.span}
    said = {clip: words_of(without_the(journal.words_for(clip.id))) for clip in clips.values()}
    return [clip for clip, words in said.items() if words and words in answered]
