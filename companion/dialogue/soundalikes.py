"""Other spellings of the table's names, in words that the recogniser has. They join the lists."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from companion.command import Value
from companion.game_api.free_text import Clip, pieces
from companion.journal.journal import Journal
from companion.phrases.vocabulary import reserved_words
from companion.phrases.words import without_the, words_of

Lists = Mapping[str, Mapping[str, Value]]
Knows = Callable[[str], bool]  # whether the recogniser has a word

_NOTE = "soundalikes"
_SAVED = TypeAdapter(dict[str, list[str]])


@dataclass(frozen=True)
class Name:
    """A whole name that was recorded, or one word of a written one."""

    words: str
    clip: str = ""  # that it came in, if any


def can_be_guessed(word: str) -> bool:
    """Whether English spelling gives any idea of its sound."""
    return bool(re.fullmatch(r"[a-z']*[aeiouy][a-z']*", word))


def words_in(lists: Lists) -> set[str]:
    return {word for names in lists.values() for said in names for word in _bare(said).split()}


def lists_with_names(lists: Lists, the_games_own: Set[str]) -> tuple[str, ...]:
    return tuple(key for key, names in lists.items() if words_in({key: names}) - the_games_own)


class Names:
    """Those that the game answers to just now. `clips` are those that its lists were made from.

    Soundalikes that came of a clip are kept with it, so that they are erased with it.
    """

    def __init__(
        self, journal: Journal[Any], lists: Lists, clips: Sequence[str], the_games_own: Set[str]
    ) -> None:
        self._journal, self._lists = journal, lists
        self._reserved = reserved_words(journal.game.phrases)
        whole = {_bare(said) for names in lists.values() for said in names}
        self._words = words_in(lists) - the_games_own
        self.named = lists_with_names(lists, the_games_own)
        said = {clip: _bare(journal.words_for(clip)) for clip in clips}
        self._clip_with = {word: clip for clip, words in said.items() for word in words.split()}
        self.in_own_words = [Name(words, clip) for clip, words in said.items() if words in whole]
        self._recorded = [name for name in self.in_own_words if not journal.kept.typed(name.clip)]
        self._found = {
            words: spellings
            for clip in ("", *clips)
            for words, spellings in self._saved(clip).items()
            if words in whole or words in self._words
        }

    def lists(self) -> Lists:
        return joined(self._lists, self._found, self._reserved)

    def as_given(self, heard: str) -> str:
        """For reading back: with the names themselves, in place of what they were heard as."""
        clips = {name.words: str(Clip(name.clip, "the name")) for name in self._recorded}
        given = {said: clip for said, clip in clips.items() if {*said.split()} - self._reserved}
        for words, spellings in _unshared(self._lists, self._found).items():
            given |= dict.fromkeys(spellings, clips.get(words, words.title()))
        if not given:
            return heard
        any_name = re.compile(rf"(?i)\b({'|'.join(sorted(given, key=len, reverse=True))})\b")
        return "".join(
            any_name.sub(lambda name: given[name[0].lower()], p) if isinstance(p, str) else str(p)
            for p in pieces(heard)
        )

    def lacking_soundalikes(self, knows: Knows) -> list[Name]:
        unknown = (w for w in sorted(self._words) if can_be_guessed(w) and not knows(w))
        written = [Name(word, self._clip_with.get(word, "")) for word in unknown]
        names = dict.fromkeys(self._recorded + written)
        return [name for name in names if name.words not in self._found]

    def save(self, name: Name, spellings: list[str]) -> None:
        saved = _SAVED.dump_json(self._saved(name.clip) | {name.words: spellings}).decode()
        if name.clip:
            self._journal.kept.add_soundalikes(name.clip, saved)
        else:
            self._journal.note({_NOTE: saved})

    def _saved(self, clip: str) -> dict[str, list[str]]:
        saved = self._journal.kept.soundalikes(clip) if clip else self._journal.notes.get(_NOTE)
        with suppress(ValidationError):  # they can be found again
            return _SAVED.validate_json(saved or "{}")
        return {}


def joined(lists: Lists, soundalikes: Mapping[str, Sequence[str]], reserved: Set[str]) -> Lists:
    """A name that was heard as nothing but `reserved` words gives way to its soundalikes."""
    if not soundalikes:
        return lists
    usable = {_spaced(name): own for name, own in _unshared(lists, soundalikes).items()}
    misheard = {name for name, own in usable.items() if own and set(name.split()) <= reserved}

    def with_them(names: Mapping[str, Value]) -> dict[str, Value]:
        more = {way: v for said, v in names.items() for way in _ways(_spaced(said), usable)}
        return {said: v for said, v in names.items() if _spaced(said) not in misheard} | more

    return {key: with_them(names) for key, names in lists.items()}


def _unshared(lists: Lists, soundalikes: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """A soundalike never takes what something else answers to, and two names never share one."""
    taken = {_bare(said) for names in lists.values() for said in names}
    claims = [each for own in soundalikes.values() for each in own]
    return {
        name: [each for each in own if claims.count(each) == 1 and each not in taken]
        for name, own in soundalikes.items()
    }


def _ways(said: str, soundalikes: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Each name in it takes its first soundalike, then each its second, and so on."""
    within = {name: own for name, own in soundalikes.items() if own and name in said}
    for turn in range(max(map(len, within.values()), default=0)):
        way = said
        for name, own in within.items():
            way = way.replace(name, f" {own[turn % len(own)]} ")
        yield way.strip()


@lru_cache(maxsize=4096)
def _bare(said: str) -> str:
    return " ".join(words_of(without_the(said)))


@lru_cache(maxsize=4096)
def _spaced(said: str) -> str:
    return f" {' '.join(words_of(said))} "
