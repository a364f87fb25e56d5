"""Transcripts as they are read. Names are spelt afresh each time, so a new spelling reaches all."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from companion.game_api.free_text import Clip
from companion.game_api.names import telling_words
from companion.game_api.turn import View
from companion.journal.journal import Journal

_CAPITALISED = re.compile(r"\b[A-Z][^\W\d_]{2,}")
# English spellings of one sound, tried in order. Vowels count, or Tim would be written as Tom.
_SOUNDS = (
    (r"ph", "f"),
    (r"c(?=[eiy])|z", "s"),
    (r"[cs]h(?!r)", "$"),
    (r"c|q", "k"),
    (r"(?<=.)h", ""),
    (r"(.)\1e$", r"\1"),
    (r"oo", "u"),
    (r"ee|ie|ey$|e$|y", "i"),
    (r"(.)\1+", r"\1"),
)


class Transcripts:
    def __init__(self, journal: Journal[Any]) -> None:
        self._journal, self._clips = journal, journal.kept

    def __call__(self, clip: Clip) -> str:
        """The rough transcript serves until the transcriber's has come."""
        rough, written = self._clips.rough(clip.id), self._clips.transcript(clip.id)
        if written is None:
            return clip.words(self._clips.rough)
        if clip.span and rough:
            written = _matching(written, rough, *clip.span)
        elif clip.span:
            written = written[slice(*clip.span)]
        if (name := clip.words(self._clips.rough)) in self._heard_names:
            written = written.rstrip(".?!") or name.title()  # one word alone often gets nothing
        return _CAPITALISED.sub(self._respelt, written).rstrip(",;")

    def _respelt(self, word: re.Match[str]) -> str:
        """Where the table has both a Carl and a Karl, there is no knowing."""
        names = self._names.get(_sound_of(word[0]), ())
        return next(iter(names)) if len(names) == 1 else word[0]

    @cached_property
    def _heard_names(self) -> set[str]:
        return {name.lower() for name in _spellings(self._journal, self._journal.words_for)}

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        """Only those that were written down. One that was merely heard is no authority."""
        by_sound: dict[str, set[str]] = {}
        for name in _CAPITALISED.findall(" ".join(_spellings(self._journal, self._journal.typed))):
            if telling_words(name):
                by_sound.setdefault(_sound_of(name), set()).add(name)
        return by_sound


def _spellings(journal: Journal[Any], words_for: Callable[[str], str]) -> Iterator[str]:
    view = View(journal.state, journal.table, words_for=words_for)
    yield from view.spoken_names()
    for names in journal.game.lists(view).values():
        yield from names


def _sound_of(name: str) -> str:
    sound = name.lower()
    for spelling, same in _SOUNDS:
        sound = re.sub(spelling, same, sound)
    return sound


def _matching(written: str, rough: str, start: int, end: int) -> str:
    """The words that line up with a stretch of the rough transcript, which is what was cut."""
    places: list[float] = []  # in the rough one, of each letter of the other
    lined_up = SequenceMatcher(None, written.lower(), rough.lower(), autojunk=False)
    for _, first, last, low, high in lined_up.get_opcodes():
        places += (low + (high - low) * n / (last - first) for n in range(last - first))
    limit = end if end < len(rough) else end + 1  # so as to take in any further words
    words = re.finditer(r"\S+", written)
    return " ".join(w[0] for w in words if start <= places[sum(w.span()) // 2] < limit)
