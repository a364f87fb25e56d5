"""Writing stories, the cards and the reports to our folder on a stick."""

import errno
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.export.card import card
from companion.export.evening import Evening
from companion.export.formats import FORMATS
from companion.games.catalogue import PHRASED
from companion.journal.lookup import is_abandoned
from companion.problem import Problem
from companion.runtime.fault_log import read_fault_log
from companion.settings import Settings
from companion.stick import files
from companion.store import SavedGame, Store

ENDINGS = ("md", "html")  # the smaller first, for a stick that is nearly full


@dataclass
class Writing:
    """What got onto one stick."""

    stick: Path
    settings: Settings
    every_game: bool  # or only the current one
    games: int = 0
    left_out: bool = False  # there are other games
    files_written: int = 0
    unreadable: list[int] = field(default_factory=list)  # the numbers of damaged games
    fault: OSError | None = None  # the first

    def write_all(self, store: Store | None, reports: Mapping[str, str]) -> None:
        try:
            folder = files.our_folder(self.stick)
            for name, text in self._contents(store, reports):
                self._write(folder / name, text)
        except OSError as fault:
            self.fault = self.fault or fault

    def _write(self, path: Path, text: files.Text) -> None:
        try:
            files.write(path, text)
            self.files_written += 1
        except OSError as fault:
            if fault.errno not in (errno.ENOSPC, errno.EISDIR):
                raise
            self.fault = self.fault or fault  # the next may be smaller, or have a free name

    def _contents(
        self, store: Store | None, reports: Mapping[str, str]
    ) -> Iterator[tuple[str, files.Text]]:
        """The latest game first, as it is the one that somebody is waiting for."""
        if store:
            yield from self._stories(store)
        faults = read_fault_log(self.settings.data_dir) or "No fault is logged.\n"
        for name, text in {**reports, "Fault log.txt": faults}.items():
            yield name, partial(text.splitlines, keepends=True)
        for game in PHRASED.values():
            yield f"Card for {game.key}.html", partial(card, game, self.settings)

    def _stories(self, store: Store) -> Iterator[tuple[str, files.Text]]:
        for saved in sorted(store.games(), key=lambda s: (s.id != store.current(), -s.id)):
            if not (self.every_game or saved.id == store.current()):
                self.left_out = True
                return
            try:
                if is_abandoned(store, saved.id):
                    continue
                evening = Evening.of(store, saved.id)
            except Problem:
                self.unreadable.append(saved.id)
                continue
            if evening.players or any(evening.memory.moments()):
                self.games += 1
                for ending in ENDINGS:
                    yield f"{_name_of(saved)}.{ending}", partial(FORMATS[ending], evening)


def _name_of(saved: SavedGame) -> str:
    """With its date or its key, so that another box's game of that number is not overwritten."""
    began = re.sub(r"[^\d -]", "", saved.started[:19].replace("T", " "))
    return f"Game {saved.id}, {saved.game}, {began or saved.key[:8]}"
