"""One saved game: its state, and the entries that led there. Undos and corrections are entries."""

import json
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import astuple, dataclass, replace
from typing import Any, Generic

from companion.game_api.free_text import clips_in
from companion.game_api.game import Game
from companion.game_api.seats import Table
from companion.game_api.turn import Moment, S, as_they_ended
from companion.journal import changes
from companion.journal.changes import Change, as_json
from companion.journal.typed_words import TypedWords, typed_in
from companion.problem import Problem
from companion.store import Entry, Store

# Resuming replays at most this many entries. Fewer would write the whole state more often.
CHECKPOINT_EVERY = 200

_MOMENTS = tuple[Moment, ...]


@dataclass(frozen=True)
class Correction:
    """The latest standing entries, and those that take their place."""

    replaces: int
    instead: Sequence[Entry]


class Journal(Generic[S]):
    def __init__(self, store: Store, game_id: int, game: Game[S]) -> None:
        self.id, self.game = game_id, game
        self.notes = store.notes(game_id)
        self._store = store
        self._shape = _shape_of(game)
        self.kept = store.clips
        self.erasures = 0  # since it was opened; each changes what names mean
        self._entries: list[Entry] = []
        self._done: list[Entry] = []
        self._undone: list[Entry] = []
        self._now: tuple[Table, S]
        try:
            self._read(self.notes.pop("checkpoint", ""))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Problem(f"Game {game_id} is damaged, or from a newer version.") from error

    @classmethod
    def start(cls, store: Store, game: Game[S], table: Table, state: S) -> "Journal[S]":
        whole = [{"at": [], "new": changes.encode((table, state), _shape_of(game))}]
        return cls(store, store.start(game.key, Entry("start", "", "", as_json(whole), "[]")), game)

    @property
    def table(self) -> Table:
        return self._now[0]

    @property
    def state(self) -> S:
        return self._now[1]

    @property
    def entries(self) -> Sequence[Entry]:
        return self._entries

    @property
    def length(self) -> int:
        return len(self._entries)

    @property
    def last_said(self) -> str:
        return self._entries[-1].said

    @property
    def last_label(self) -> str:
        """Of the action that undo would take back."""
        return self._done[-1].label if self._done else ""

    @property
    def depth(self) -> int:
        """How many actions undo could take back."""
        return len(self._done)

    def typed(self, clip: str) -> str:
        """Its words as the table wrote them or spelt them, if it did."""
        spelling = self.table.spellings.get(clip)
        return spelling if spelling and self.kept.has(clip) else self.kept.typed(clip)

    def words_for(self, clip: str) -> str:
        """The words that notes are matched and cut by. `Transcripts` has those for reading."""
        return self.typed(clip) or self.kept.rough(clip) or self.kept.transcript(clip) or ""

    def commit(
        self,
        now: tuple[Table, S],
        *,
        label: str,
        said: str,
        moments: Sequence[Moment] = (),
        notes: Mapping[str, str] = {},
        commands: str = "",
        correction: Correction | None = None,
    ) -> None:
        """Save a new state with its notes, all or nothing. The clips that it uses go first."""
        entry = replace(self.entry_for(self._now, now, label, moments, commands), said=said)
        if correction:
            rewritten = [correction.replaces, list(map(astuple, correction.instead))]
            entry = replace(entry, kind="correct", commands=as_json(rewritten))
        self.kept.keep(clip.id for clip in clips_in(entry.changes + entry.moments + entry.commands))
        self._append(entry, now, notes)

    def entry_for(
        self,
        before: tuple[Table, S],
        after: tuple[Table, S],
        label: str,
        moments: Sequence[Moment],
        commands: str,
    ) -> Entry:
        changed = as_json(list(changes.between(before, after, self._shape)))
        told = as_json(changes.encode(tuple(moments), _MOMENTS, defaults=False))
        return Entry("do", label, "", changed, told, commands)

    def standing(self) -> list[Entry]:
        """What has happened, oldest first: without what was undone, and as it was corrected."""
        standing: list[Entry] = []
        for entry in self._done:
            if entry.kind == "correct":
                replaces, instead = json.loads(entry.commands)
                standing[-replaces:] = [Entry(*fields) for fields in instead]
            else:
                standing.append(entry)
        return standing

    def before(self, latest: Sequence[Entry]) -> tuple[Table, S]:
        """The game as it was before these, the last of the standing entries."""
        return self._after(changes.backwards([c for e in latest for c in json.loads(e.changes)]))

    def undo(self) -> str | None:
        """The label of the action that was taken back, if there was one."""
        if not self._done:
            return None
        entry = self._done[-1]
        return self._step("undo", entry, changes.backwards(json.loads(entry.changes)))

    def redo(self) -> str | None:
        if not self._undone:
            return None
        return self._step("redo", self._undone[-1], json.loads(self._undone[-1].changes))

    def note(self, notes: Mapping[str, str]) -> None:
        """Save things that undo does not touch, such as which tips have been given."""
        if fresh := self._fresh(notes):
            self._store.save(self.id, None, fresh)

    def moments(self, *labels: str, secrets: bool = False, last: int = 0) -> Iterator[Moment]:
        """The story so far, or only what the `last` entries, or those with these labels, tell."""
        entries = (e for e in self.standing()[-last:] if not labels or e.label in labels)
        told = as_they_ended(moment for entry in entries for moment in moments_in(entry.moments))
        return (moment for moment in told if secrets or not moment.is_secret)

    def is_erased(self, note: str) -> bool:
        return any(not self.kept.has(clip.id) for clip in clips_in(note))

    def is_whole(self, note: str) -> bool:
        return all(self.kept.is_whole(clip.id) for clip in clips_in(note))

    def table_at(self, place: int) -> Table:
        """Who sat where, just after that entry."""
        later = [c for e in self._entries[place + 1 :] for c in json.loads(e.changes)]
        return self._after(changes.backwards([c for c in later if c["at"][:1] == [0]]))[0]

    def erase(self, clips: Set[str]) -> bool:
        """False if the disk has refused any of it."""
        self.erasures += 1
        typed = (typed_in(entry, place) for place, entry in enumerate(self._entries))
        if saved_here := [words.clip.id for words in typed if words and words.clip.id in clips]:
            self.note({"erased": " ".join([*self.notes.get("erased", "").split(), *saved_here])})
            self._read(self._store.notes(self.id).get("checkpoint", ""))
        # The note goes wherever the database is copied, and these outlast its being restored.
        is_marked = self._store.erasures.add(self._store.key(self.id), saved_here)
        left = [clip for clip in clips if not self.kept.erase(clip)]
        return is_marked and not left

    def _step(self, kind: str, entry: Entry, steps: Sequence[Change]) -> str:
        rolls = [
            moment.text for moment in moments_in(entry.moments) if moment.dice and kind == "redo"
        ]
        said = " ".join([f"{kind.capitalize()}ne: {entry.label}.", *rolls])
        self._append(Entry(kind, entry.label, said, as_json(steps), "[]"), self._after(steps), {})
        return entry.label

    def _append(self, entry: Entry, now: tuple[Table, S], notes: Mapping[str, str]) -> None:
        self._now = now
        self._file(entry)
        fresh = self._fresh(notes)
        if len(self._entries) % CHECKPOINT_EVERY == 0:
            fresh["checkpoint"] = as_json([len(self._entries), changes.encode(now, self._shape)])
        self._store.save(self.id, entry, fresh)

    def _fresh(self, notes: Mapping[str, str]) -> dict[str, str]:
        fresh = {key: text for key, text in notes.items() if self.notes.get(key, "") != text}
        self.notes |= fresh
        return fresh

    def _file(self, entry: Entry) -> None:
        self._entries.append(entry)
        if entry.kind in ("do", "correct"):
            self._done.append(entry)
            self._undone.clear()
        elif entry.kind == "undo" and self._done:
            self._undone.append(self._done.pop())
        elif entry.kind == "redo" and self._undone:
            self._done.append(self._undone.pop())

    def _read(self, checkpoint: str) -> None:
        erased = self._erased_typing()
        start, whole = json.loads(checkpoint or "[0, null]")
        if not 0 < start <= self._store.length(self.id):
            start, whole = 1, None
        self._entries, self._done, self._undone = [], [], []
        for place, entry in enumerate(self._store.each_entry(self.id), 1):
            for words in erased:
                entry = words.out_of(entry)
            self._file(entry)
            if place == start:
                whole = whole or json.loads(entry.changes)[0]["new"]
                for words in erased:
                    whole = words.out_of_game(whole)
                self._now = changes.decode(whole, self._shape)
            elif place > start:
                self._now = self._after(json.loads(entry.changes))
        if whole is None:
            raise ValueError("it has no entries")

    def _erased_typing(self) -> list[TypedWords]:
        erased = self._store.erasures.of(self._store.key(self.id))
        erased.update(self.notes.get("erased", "").split())
        entries = self._store.each_entry(self.id) if erased else ()
        typed = (typed_in(entry, place) for place, entry in enumerate(entries))
        return [words for words in typed if words and words.clip.id in erased]

    def _after(self, steps: Sequence[Change]) -> tuple[Table, S]:
        now = self._now
        for change in steps:
            now = changes.applied(now, self._shape, change)
        return now


def _shape_of(game: Game[Any]) -> Any:
    return tuple[Table, game.state_type]  # type: ignore[name-defined]


def moments_in(saved: str) -> tuple[Moment, ...]:
    moments: tuple[Moment, ...] = changes.decode(json.loads(saved), _MOMENTS)
    return moments
