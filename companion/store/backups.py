"""Rolling backups, copied and checked away from the game loop."""

import errno
import logging
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from companion.store.database import GamesFile
from companion.store.faults import FAULTS, Damaged, Newer, is_damage
from companion.store.files import unused

# The most play that a ruined file can cost. Each backup copies every game, which wears a card.
BACKUP_SECONDS = 300
BACKUPS_KEPT = 3

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._folder = database.parent / "backups"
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
        except FAULTS as fault:
            self.stale = True
            if is_damage(fault):
                raise Damaged from fault
            log.warning("The saved games could not be backed up: %s", fault)

    def close(self) -> None:
        self._worker.shutdown()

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
        for old in earlier[BACKUPS_KEPT - 1 :]:
            old.unlink()
