"""Has the names' soundalikes found in the background. Until then, each answers as it is spelt."""

from collections.abc import Set
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from companion.dialogue.current_game import CurrentGame
from companion.dialogue.soundalikes import Name, Names
from companion.phrases.vocabulary import words_in_phrases
from companion.phrases.words import words_of
from companion.soundalikes.search import Search
from companion.store.clips import Clips
from drivers.recogniser import Recogniser
from drivers.sound import Sound

Found = dict[Name, list[str]]


@dataclass(frozen=True)
class _Clues:
    spellings: list[str]
    sound: Sound | None


class NameFinder:
    """Only the thread that tends it touches the game. Its own thread has nothing but clues."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._worker = ThreadPoolExecutor(1, "names")
        self._job: tuple[CurrentGame[Any], Future[Found]] | None = None
        self._seen: Names | None = None

    def tend(self, current: CurrentGame[Any]) -> None:
        """Never blocks. Names are taken together, as each change means new grammars."""
        if self._job and self._job[1].done():
            (game, found), self._job = self._job, None
            if game is current:
                current.add_soundalikes(found.result())
        if self._job or current.names is self._seen:
            return
        self._seen = current.names
        if names := current.names.lacking_soundalikes(self._recogniser.knows):
            clues = {name: _clues(name, current.journal.kept) for name in names}
            reserved = words_in_phrases(current.journal.game.phrases)
            self._job = current, self._worker.submit(self._find, clues, reserved)

    def finish(self, current: CurrentGame[Any]) -> None:
        self.tend(current)
        while self._job:
            self._job[1].result()
            self.tend(current)

    def _find(self, names: dict[Name, _Clues], reserved: Set[str]) -> Found:
        search = Search(self._recogniser, reserved)
        return {
            name: search.for_recorded(clues.sound, clues.spellings)
            if clues.sound
            else search.for_written(name.words)
            for name, clues in names.items()
        }


def _clues(name: Name, clips: Clips) -> _Clues:
    written = (name.words, clips.rough(name.clip), clips.transcript(name.clip) or "")
    spellings = dict.fromkeys(" ".join(words_of(each)) for each in written)
    return _Clues(list(filter(None, spellings)), clips.sound(name.clip))
