"""The games as memory has them, and what the file still lacks of each."""

import math
from dataclasses import dataclass, replace

from companion.store.database import THE_BOX, GamesFile
from companion.store.records import BOX, Pages, Title


@dataclass
class HeldGame:
    title: Title
    saved: int = 0  # how many entries the file has
    whole: Pages | None = None  # held for games in play, so that they outlive a ruined file
    backlog: Pages | None = None

    @property
    def length(self) -> int:
        return self.saved + (len(self.backlog.entries) if self.backlog else 0)

    def add(self, pages: Pages) -> None:
        self.backlog = self.backlog or Pages(after=self.saved)
        self.backlog.add(pages)
        if self.whole:
            self.whole.add(pages)

    def read(self, file: GamesFile) -> Pages:
        pages = file.pages(self.title.key)
        pages.add(self.backlog or Pages())
        return pages

    def match(self, file: GamesFile, saved: int) -> None:
        """Work out the backlog afresh, for a file that may be older than the last one."""
        self.saved = saved
        if self.whole:
            on_file = file.pages(self.title.key)
            self.backlog = self.whole.beyond(on_file)
            if self.backlog:
                self.whole.notes = on_file.notes | self.whole.notes
            else:  # the two went different ways, so both are kept
                self.title, self.saved = Title.new(self.title.game), 0
                self.backlog = self.whole.beyond(Pages())
        elif self.backlog:
            self.backlog.after = saved


class Backlog:
    def __init__(self) -> None:
        self.games = {BOX: HeldGame(THE_BOX)}
        self.current: int | None = None
        self._current_on_file: str | None = None

    @property
    def saved(self) -> int:
        """How many entries the file has, of all games."""
        return sum(held.saved for held in self.games.values())

    def lengths_in_memory(self) -> dict[str, int]:
        """Of the games that would outlive a ruined file, by their keys."""
        return {held.title.key: held.length for held in self.games.values() if held.whole}

    def copy(self) -> "Backlog":
        """One that later play leaves as it is."""
        copy = Backlog()
        copy.current = self.current
        for game_id, held in self.games.items():
            whole, backlog = (pages and pages.copy() for pages in (held.whole, held.backlog))
            copy.games[game_id] = replace(held, whole=whole, backlog=backlog)
        return copy

    def add(self, held: HeldGame, wanted_id: int = BOX) -> int:
        game_id = max(self.games) + 1 if wanted_id in self.games else wanted_id
        self.games[game_id] = held
        return game_id

    def match(self, file: GamesFile, *, to_play: bool = True) -> None:
        """Take in a newly opened file's games, and queue whatever it lacks of those held."""
        titles, lengths, current = file.titles(), file.lengths(), file.current()
        for game_id, held in list(self.games.items()):
            held.match(file, lengths.get(held.title.key, 0))
            if held.title not in titles and not held.backlog:
                del self.games[game_id]
        known = {held.title for held in self.games.values()}
        for title, row in titles.items():
            if title not in known:
                self.add(HeldGame(title, lengths[title.key]), row)
        rows = {game_id: titles.get(held.title, math.inf) for game_id, held in self.games.items()}
        self.games = {
            game_id: self.games[game_id] for game_id in sorted(rows, key=rows.__getitem__)
        }
        self._current_on_file = current
        if self.current not in self.games:
            ids = {held.title.key: game_id for game_id, held in self.games.items()}
            self.current = ids.get(current or "")
        for game_id in {BOX, self.current or BOX}:
            held = self.games[game_id]
            if to_play:
                held.whole = held.whole or held.read(file)
            else:
                file.check_game(held.title.key)

    def write(self, file: GamesFile) -> bool:
        """Save the whole backlog in one transaction. False if there was none."""
        behind = {held.title: held.backlog for held in self.games.values() if held.backlog}
        current = None if self.current is None else self.games[self.current].title.key
        moved = current != self._current_on_file
        if not behind and not moved:
            return False
        file.append(behind, current if moved else None)
        self._current_on_file = current
        for held in self.games.values():
            if held.backlog:
                held.saved, held.backlog = held.length, None
        return True
