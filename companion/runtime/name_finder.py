"""Has the names' soundalikes found in the background. Until then, each answers as it is spelt."""

from collections.abc import Mapping, Set
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from companion.dialogue.current_game import CurrentGame
from companion.dialogue.soundalikes import Name, Names, can_be_guessed
from companion.phrases.vocabulary import reserved_words
from companion.soundalikes.search import Search
from drivers import memory
from drivers.recogniser import Recogniser
from drivers.sound import Sound

Found = dict[Name, list[str]]


class NameFinder:
    """Only the thread that tends it touches the game. Its own thread has only words and sounds."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._worker = ThreadPoolExecutor(1, "names")
        self._job: tuple[CurrentGame[Any], Future[Found]] | None = None
        self._seen: Names | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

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
            sounds = {name: current.journal.kept.sound(name.clip) for name in names}
            reserved = reserved_words(current.journal.game.phrases)
            self._job = current, self._worker.submit(self._find, sounds, reserved)

    def finish(self, current: CurrentGame[Any]) -> None:
        self.tend(current)
        while self._job:
            self._job[1].result()
            self.tend(current)

    def _find(self, sounds: Mapping[Name, Sound | None], reserved: Set[str]) -> Found:
        """A name that was said and then spelt is looked for in both ways."""
        search, knows = Search(self._recogniser, reserved), self._recogniser.knows
        recorded = {name: sound for name, sound in sounds.items() if sound}
        written = [n for n in sounds if can_be_guessed(n.words) and not knows(n.words)]
        heard = dict(zip(recorded, search.for_recorded(list(recorded.values())), strict=True))
        read = dict(zip(written, search.for_written([n.words for n in written]), strict=True))
        del search
        memory.give_back()
        return {n: list(dict.fromkeys(read.get(n, []) + heard.get(n, []))) for n in sounds}
