"""The games as memory has them, and what the file still lacks of each."""

import math
from dataclasses import dataclass

from companion.store.database import THE_BOX, GamesFile
from companion.store.records import BOX, Pages, Title


@dataclass
class Book:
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


class Shelf:
    def __init__(self) -> None:
        self.books = {BOX: Book(THE_BOX)}
        self.current: int | None = None
        self._current_on_file: str | None = None

    def add(self, book: Book, wanted_id: int = BOX) -> int:
        game_id = max(self.books) + 1 if wanted_id in self.books else wanted_id
        self.books[game_id] = book
        return game_id

    def match(self, file: GamesFile) -> None:
        """Take in a newly opened file's games, and queue whatever it lacks of those held."""
        titles, lengths, current = file.titles(), file.lengths(), file.current()
        for game_id, book in list(self.books.items()):
            book.match(file, lengths.get(book.title.key, 0))
            if book.title not in titles and not book.backlog:
                del self.books[game_id]
        known = {book.title for book in self.books.values()}
        for title, row in titles.items():
            if title not in known:
                self.add(Book(title, lengths[title.key]), row)
        rows = {game_id: titles.get(book.title, math.inf) for game_id, book in self.books.items()}
        self.books = {
            game_id: self.books[game_id] for game_id in sorted(rows, key=rows.__getitem__)
        }
        self._current_on_file = current
        if self.current not in self.books:
            ids = {book.title.key: game_id for game_id, book in self.books.items()}
            self.current = ids.get(current or "")
        for game_id in {BOX, self.current or BOX}:
            book = self.books[game_id]
            book.whole = book.whole or book.read(file)

    def write(self, file: GamesFile) -> bool:
        """Save the whole backlog in one transaction. False if there was none."""
        behind = {book.title: book.backlog for book in self.books.values() if book.backlog}
        current = None if self.current is None else self.books[self.current].title.key
        moved = current != self._current_on_file
        if not behind and not moved:
            return False
        file.append(behind, current if moved else None)
        self._current_on_file = current
        for book in self.books.values():
            if book.backlog:
                book.saved, book.backlog = book.length, None
        return True
