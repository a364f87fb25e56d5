"""Whose words a game has, and erasing them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.game_api.free_text import Clip, clips_in
from companion.journal.journal import Journal
from companion.journal.typed_words import typed_in
from companion.problem import Problem
from companion.store import Entry, Store


@dataclass(frozen=True)
class OwnWords:
    """One clip, or one piece of typing."""

    clip: Clip
    place: int  # of the entry that brought it into the game
    in_the_journal: str = ""  # the words themselves, if format 1 saved them there


def own_words(journal: Journal[Any]) -> list[OwnWords]:
    """All that is not yet erased, undone or not, oldest first."""
    found: dict[str, OwnWords] = {}
    for place, entry in enumerate(journal.entries):
        if typed := typed_in(entry, place):
            found[typed.clip.id] = OwnWords(typed.clip, place, typed.words)
        for clip in clips_in(entry.changes + entry.moments + entry.commands):
            if clip.id not in found and journal.kept.has(clip.id):
                found[clip.id] = OwnWords(clip, place)
    return list(found.values())


def strays(store: Store) -> set[str]:
    """The clips that no game refers to. None, while a game that might cannot be read.

    A game counts even if it is only in a backup, or in a database that was set aside.
    """
    try:
        entries = (entry for game in store.games() for entry in store.entries(game.id))
        unclaimed = store.clips.all() - _referred_to(entries)
        return unclaimed and unclaimed - _referred_to(store.entries_kept_apart())
    except Problem:
        return set()


def speaker_of(journal: Journal[Any], words: OwnWords) -> str:
    """The name of whoever held their button for these words, if anybody is known to have."""
    entry = journal.entries[words.place]
    errands = json.loads(entry.commands) if entry.kind == "do" and entry.commands else [{}]
    table, button = journal.table_at(words.place), errands[0].get("button")
    if journal.game.has_game_master and button == table.game_masters_button:
        return "the game master"
    player = table.player_at(button)
    seats = (seat for seat in journal.table.seats if seat.player == player)
    return next((seat.name for seat in seats), "")


def _referred_to(entries: Iterable[Entry]) -> set[str]:
    return {clip.id for e in entries for clip in clips_in(e.changes + e.moments + e.commands)}
