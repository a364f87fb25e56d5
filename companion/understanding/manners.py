"""Says one wording in other manners: politely, hesitantly, misheard, or turned into talk."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from companion.understanding.wordings import Blank, Wording, parsed

MANNERS = Path(__file__).with_name("manners.toml")
FRAMED, WITH_PRONOUN, MISHEARD = 0.7, 0.12, 0.3  # how often


class Manners:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._said = tomllib.loads(MANNERS.read_text("utf-8"))
        self._verbs = set(self._said["verbs"].split())
        self._alike = {w: set_.split() for set_ in self._said["sounds_alike"] for w in set_.split()}

    def varied(self, wording: Wording, people: set[str], *, is_command: bool) -> Wording:
        """`people` are the slots that a player can fill."""
        if self._happens(FRAMED):
            shape = self._shape(wording, people) if is_command and self._happens(0.6) else None
            frame = self._chance.choice(self._said["frames"][shape or "anything"])
            ends_freely = isinstance(wording[-1], Blank) and wording[-1].slot == "note"
            wording = (
                wording if ends_freely and not frame.endswith("}") else _framed(frame, wording)
            )
        wording = tuple(self._with_pronouns(wording, people))
        return self._misheard(wording) if self._happens(MISHEARD) else wording

    def as_talk(self, wording: Wording, people: set[str]) -> tuple[str, Wording] | None:
        """The kind of talk, and its wording."""
        shape = self._shape(wording, people)
        if not shape or set(self._said["negatives"].split()).intersection(wording):
            return None
        kind, frames = self._chance.choice(list(self._said["talk"][shape].items()))
        return kind, _framed(self._chance.choice(frames), wording)

    def _shape(self, wording: Wording, people: set[str]) -> str | None:
        first, verb, *_ = *wording, ""
        if first in self._verbs:
            return "order"
        is_doer = isinstance(first, Blank) and first.slot in people and not first.words
        is_verb = isinstance(verb, str) and verb.endswith("s") and verb not in ("'s", "is", "was")
        return "statement" if is_doer and is_verb else None

    def _with_pronouns(self, wording: Wording, people: set[str]) -> Iterator[str | Blank]:
        parts = list(wording)
        while parts:
            part = parts.pop(0)
            is_name = isinstance(part, Blank) and part.slot in people and not part.words
            if isinstance(part, Blank) and is_name and self._happens(WITH_PRONOUN):
                pronouns = "i i she he" if part is wording[0] else "me me her him"
                if parts[:1] == ["'s"]:
                    pronouns, parts = "my my her his", parts[1:]
                part = Blank(part.slot, (self._chance.choice(pronouns.split()),))
            yield part

    def _misheard(self, wording: Wording) -> Wording:
        at = self._chance.randrange(len(wording))
        if not isinstance(word := wording[at], str) or word == "'s":
            return wording
        if word in self._alike:
            return (*wording[:at], self._chance.choice(self._alike[word]), *wording[at + 1 :])
        is_slight = len(word) <= 3 and len(wording) > 3 and word not in self._said["negatives"]
        return wording[:at] + wording[at + 1 :] if is_slight else wording

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share


def _framed(frame: str, wording: Wording) -> Wording:
    pieces = {"all": wording, "who": wording[:1], "do": (*map(_plain, wording[1:2]), *wording[2:])}

    def filled(part: str | Blank) -> Wording:
        if isinstance(part, str):
            return (part,)
        doer = wording[0]
        return (
            (Blank(doer.slot, part.words),)
            if part.words and isinstance(doer, Blank)
            else pieces[part.slot]
        )

    parts = map(filled, parsed(frame))
    return tuple(part for piece in parts for part in piece)


def _plain(verb: str | Blank) -> str | Blank:
    """`takes` as `take`."""
    if not isinstance(verb, str):
        return verb
    irregular = {"has": "have", "goes": "go", "does": "do", "tries": "try"}
    ending = "es" if verb.endswith(("sses", "ches", "shes")) else "s"
    return irregular.get(verb, verb.removesuffix(ending))
