"""The words that format 1 typed into its journal, where nothing is ever rewritten.

Once they are erased, the game is read as if an erased clip stood in their place.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any

from companion.game_api.free_text import Clip, clips_in
from companion.journal.changes import as_json
from companion.store import Entry

STAND_IN = "some words"
_TOLD_IN = ("text", "story", "title", "secret")  # of a moment
_CARD_DEFAULTS = ("build", "condition")  # saved beside the words, when a card was new


@dataclass(frozen=True)
class TypedWords:
    clip: Clip
    words: str
    field: str  # of the game's state

    def out_of(self, entry: Entry) -> Entry:
        if not self._pattern.search(f"{entry.label} {entry.said}") and not self._is_in_json(entry):
            return entry
        changes = [self._out_of_change(change) for change in json.loads(entry.changes)]
        moments = list(map(self._out_of_moment, json.loads(entry.moments)))
        commands = entry.commands
        if entry.kind == "correct":
            replaces, instead = json.loads(commands)
            instead = [astuple(self.out_of(Entry(*fields))) for fields in instead]
            commands = as_json([replaces, instead])
        label, said = map(self._out_of_text, (entry.label, entry.said))
        return Entry(entry.kind, label, said, as_json(changes), as_json(moments), commands)

    def out_of_game(self, whole: list[Any]) -> list[Any]:
        table, state = whole
        return [table, self._out_of_state(state, "")]

    def _is_in_json(self, entry: Entry) -> bool:
        escaped = as_json(self.words)[1:-1].lower()
        return entry.kind == "correct" or escaped in (entry.changes + entry.moments).lower()

    def _out_of_moment(self, moment: dict[str, Any]) -> dict[str, Any]:
        texts = {key: self._out_of_text(moment[key]) for key in _TOLD_IN if key in moment}
        return moment | texts | {"names": list(map(self._out_of_text, moment.get("names", ())))}

    def _out_of_change(self, change: dict[str, Any]) -> dict[str, Any]:
        at, sides = change["at"], change.keys() & {"old", "new"}
        if not at:
            return change | {side: self.out_of_game(change[side]) for side in sides}
        if at[0] == 0:  # the seats
            return change
        return change | {side: self._out_of_state(change[side], _field(at)) for side in sides}

    def _out_of_state(self, value: Any, field: str) -> Any:
        if isinstance(value, dict):
            return {key: self._out_of_state(part, key) for key, part in value.items()}
        if isinstance(value, list):
            return [self._out_of_state(part, field) for part in value]
        # A single word in another field may be one of the game's own, such as "fact".
        if isinstance(value, str) and (field == self.field or " " in value):
            return self._out_of_text(value)
        return value

    def _out_of_text(self, text: str) -> str:
        return self._pattern.sub(lambda found: found["clip"] or str(self.clip), text)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = rf"(?<!\w){re.escape(self.words)}(?!\w)"
        return re.compile(f"(?P<clip>\ue000.*?\ue002)|{words}", re.IGNORECASE)


def typed_in(entry: Entry, place: int) -> TypedWords | None:
    """`place` is the entry's place in its game."""
    is_recording = entry.said.startswith("Recorded") or entry.label == "the location's trait"
    if entry.commands or entry.kind != "do" or not is_recording:
        return None
    changes = json.loads(entry.changes)
    old = {text for change in changes for _, text in _texts(change.get("old"), "")}
    new = [
        (field, text)
        for change in changes
        for field, text in _texts(change.get("new"), _field(change["at"]))
        if text not in old and field not in _CARD_DEFAULTS
    ]
    if not new or any(clips_in(text) for _, text in new):
        return None
    field, words = max(new, key=lambda found: len(found[1]))
    return TypedWords(Clip(f"entry-{place}", STAND_IN), words, field)


def _texts(value: Any, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        yield from (found for key, part in value.items() for found in _texts(part, key))
    elif isinstance(value, list):
        yield from (found for part in value for found in _texts(part, field))
    elif isinstance(value, str) and value:
        yield field, value


def _field(at: list[str | int]) -> str:
    return next((step for step in reversed(at) if isinstance(step, str)), "")
