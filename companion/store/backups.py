"""Rolling backups, copied and checked away from the game loop."""

import errno
import logging
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from companion.store.database import GamesFile
from companion.store.faults import FAULTS, Damaged, Newer, cause, is_damage
from companion.store.files import unused
from companion.store.tally import Tally

# The most play that a ruined file can cost. Each backup copies every game, which wears a card.
BACKUP_SECONDS = 300
BACKUPS_KEPT = 3
BACKUPS = "backups"

Lengths = dict[str, int]  # how many entries each game has, by its key

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, database: Path, report: Callable[[str], None] = log.warning) -> None:
        self._database = database
        self._report = report
        self._failing = False
        self._folder = database.parent / BACKUPS
        self._worker = ThreadPoolExecutor(1, "backup")
        self._job: Future[None] | None = None
        self._due: float | None = None
        self.stale = False

    def newest_first(self) -> list[Path]:
        found = self._folder.glob(f"{self._database.stem}.{'[0-9]' * 8}.db")
        return sorted(found, reverse=True)

    def latest_good(self) -> Path | None:
        for path in self.newest_first():
            try:
                with closing(GamesFile.for_reading(path)) as backup:
                    backup.check_every_game()
            except FAULTS as fault:
                if not (is_damage(fault) or isinstance(fault, Newer)):
                    raise
            else:
                return path
        return None

    def overtaking(self) -> Path | None:
        """The latest backup, if an unclean stop has left the database an earlier copy of it."""
        if Tally(self._database).stopped:
            return None  # whoever put an older file there meant to
        # The backups first, since a running daemon may take one at any moment.
        backups = {path: _lengths(path) for path in self.newest_first()}
        lengths = _lengths(self._database)
        ahead = [path for path, theirs in backups.items() if _has_more(theirs, lengths)]
        if lengths and ahead and (good := self.latest_good()) in ahead:
            return None if _has_more(lengths, backups[good]) else good
        return None

    def set_apart_any_ahead(self, file: GamesFile) -> bool:
        """Take backups with play that a sound database lacks out of the rotation."""
        lengths = file.lengths()
        ahead = [path for path in self.newest_first() if _has_more(_lengths(path), lengths)]
        if ahead:
            file.check_every_game()  # if it is damaged, they are what will mend it
        for path in ahead:
            path.rename(unused(path.with_name(f"{path.name}.ahead")))
        return bool(ahead)

    def obstacle(self) -> str | None:
        """A sentence on why the folder would refuse a backup, if it would."""
        try:
            if self._folder.exists() or self._folder.is_symlink():
                tempfile.TemporaryFile(dir=self._folder).close()
        except OSError:
            return f"I can't make backups, because {BACKUPS} is not a folder that I can write to."
        return None

    def check_folder(self) -> None:
        if obstacle := self.obstacle():
            self._failed(obstacle)

    def retire_after(self, good: Path | None) -> None:
        """Take the backups that proved unusable out of the rotation, which would delete them."""
        for path in self.newest_first():
            if path == good:
                break
            path.rename(unused(path.with_name(f"{path.name}.unusable")))

    def tend(self, now: float) -> None:
        """Begin a backup if one is due. Raises Damaged if the last one found damage."""
        if self._job and self._job.done():
            self.wait()
        if self.stale and not self._job and (self._due is None or now >= self._due):
            self._due = now + BACKUP_SECONDS
            self._begin()

    def finish(self) -> None:
        """Bring the backups up to date before stopping."""
        self.wait()
        if self.stale:
            self._begin()
            self.wait()

    def wait(self) -> None:
        job, self._job = self._job, None
        try:
            if job:
                job.result()
                self._failing = False
        except FAULTS as fault:
            self.stale = True
            if is_damage(fault):
                raise Damaged from fault
            log.warning("The saved games could not be backed up: %s", fault)
            self._failed(self.obstacle() or f"I can't make backups, because {cause(fault)}.")

    def close(self) -> None:
        self._worker.shutdown()

    def _failed(self, sentence: str) -> None:
        if not self._failing:
            self._failing = True
            self._report(sentence)

    def _begin(self) -> None:
        self.stale = False
        self._job = self._worker.submit(self._take)

    def _take(self) -> None:
        if shutil.disk_usage(self._database.parent).free < 2 * self._database.stat().st_size:
            raise OSError(errno.ENOSPC, "the last of the disk is kept for play")
        earlier = self.newest_first()
        number = int(earlier[0].suffixes[-2][1:]) + 1 if earlier else 1
        with closing(GamesFile.for_reading(self._database)) as games:
            games.copy_to(self._folder / f"{self._database.stem}.{number:08}.db")
            self.set_apart_any_ahead(games)
        for old in self.newest_first()[BACKUPS_KEPT:]:
            old.unlink()


def _lengths(path: Path) -> Lengths:
    with suppress(*FAULTS), closing(GamesFile.for_reading(path)) as file:
        return file.lengths()
    return {}


def _has_more(these: Lengths, those: Lengths) -> bool:
    return any(length > those.get(key, 0) for key, length in these.items())
