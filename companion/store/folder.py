"""The data folder: who has it, and finding a sound file in it to write to."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.store.backups import BACKUPS, Backups
from companion.store.database import FORMAT, GamesFile
from companion.store.faults import FAULTS, Damaged, Newer, Taken, is_damage
from companion.store.files import make_folder, sync_folder, unused, with_logs
from companion.store.tally import Tally

LOCK = "daemon.lock"
DATABASE = "games.db"
BESIDE_A_NEWER_ONE = f"games-format-{FORMAT}.db"
WRITE_VERSION_AT = 18  # in SQLite's header: 1 for a rollback journal, 2 for a log


class Folder:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path = path
        self._report = report
        self._lock = FileLock(path / LOCK, blocking=False, thread_local=False)
        self._lock_inode: int | None = None
        self._database = path / DATABASE
        self._file: GamesFile | None = None
        self._inodes: list[int | None] = []
        self._size = 0
        self._condemned = False
        self._damaged: Path | None = None  # set aside, and not yet replaced
        self._is_restored = False  # and not yet checked for what that lost
        self._news = ""
        self.backups = Backups(self._database, report)

    @property
    def tally(self) -> Tally:
        return Tally(self._database)

    def claim(self) -> None:
        """Keep other daemons out, afresh if the lock file has been deleted."""
        if self._lock.is_locked and self._lock_inode == _inode(self._path / LOCK):
            return
        self._lock.release()
        make_folder(self._path)
        try:
            self._lock.acquire()
        except Timeout:
            raise Taken from None
        self._lock_inode = _inode(self._path / LOCK)

    def is_open(self) -> bool:
        """Whether the file is open and in its place. SQLite would write on to a deleted one."""
        if not self._file or self._condemned or self._inodes != self._inodes_now():
            return False
        size, self._size = self._size, self._database.stat().st_size
        if self._size < size:
            raise Damaged
        return True

    def has(self, file: GamesFile) -> bool:
        return file is self._file

    def condemn(self) -> None:
        """Have the file set aside and replaced when it is next opened."""
        self._condemned = True

    def open(self, in_memory: Mapping[str, int]) -> GamesFile:
        """A sound file to write to: the usual one, or else the best that can be made.

        `in_memory` has the lengths of the games that the caller can write out again.
        """
        with suppress(Damaged):
            self.backups.wait()
        if self._file and not self._condemned:
            if self._inodes != self._inodes_now():
                self._rescue(self._file)
            self.close_file()
        if self._condemned or not self._is_sound():
            self._damaged = self._set_aside("damaged") or self._damaged
        if not self._database.exists():
            self._restore()
        else:
            self._notice_lost_log()
        self._file = GamesFile.for_writing(self._database)
        if self._damaged:
            with suppress(*FAULTS), closing(GamesFile.for_reading(self._damaged)) as damaged:
                self._file.salvage(damaged)
            self._damaged = None
        if self._is_restored:
            self._own_up_to_loss(self._file.lengths(), in_memory)
        self._take_stock(self._file)
        self._inodes, self._size = self._inodes_now(), self._database.stat().st_size
        self.backups.stale |= not self.backups.newest_first()
        if news := self._news:
            self._news = ""
            self._report(news)
        self.backups.check_folder()
        return self._file

    def peek(self) -> GamesFile | None:
        """The best that can be read while nothing can be written."""
        with suppress(*FAULTS):
            if not self._condemned and self._database.exists() and self._is_sound(throughout=True):
                return GamesFile.for_reading(self.backups.overtaking() or self._database)
            if backup := self.backups.latest_good():
                return GamesFile.for_reading(backup)
        return None

    def other_databases(self) -> list[Path]:
        """Backups, files that were set aside, and any that another version plays from."""
        places = ("games*.db", f"{BACKUPS}/games*.db*", "damaged-*/*.db", "displaced-*/*.db")
        found = {path for place in places for path in self._path.glob(place)}
        logs = {log for path in found for log in with_logs(path)[1:]}
        return sorted(found - logs - {self._database})

    def close_file(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def close(self) -> None:
        self.backups.close()
        if self._condemned:
            with suppress(OSError):
                self._set_aside("damaged")
        was_open = self._file is not None
        self.close_file()
        # A reader or a full disk can keep SQLite from folding its log in as it closes.
        if was_open and not with_logs(self._database)[1].exists():
            self.tally.stop()
        with suppress(OSError):
            self._lock.release()

    def _inodes_now(self) -> list[int | None]:
        return [_inode(path) for path in with_logs(self._database)[:2]]

    def prove_writable(self) -> None:
        """Far quicker than checking every page, only to find that the disk still refuses."""
        with tempfile.TemporaryFile(dir=self._path) as probe:
            probe.write(bytes(65_536))

    def _is_sound(self, *, throughout: bool = False) -> bool:
        if not self._database.exists():
            return not with_logs(self._database)[1].exists()  # a stray log would ruin a new file
        try:
            with closing(GamesFile.for_reading(self._database)) as file:
                if throughout:
                    file.check_every_game()
                else:
                    file.check()
            # SQLite takes this byte's being wrong to mean "read-only", which would never pass.
            with self._database.open("rb") as header:
                return header.read(WRITE_VERSION_AT + 1)[-1] <= 2
        except Newer:
            if self._database.name == BESIDE_A_NEWER_ONE:
                return False
            self._database = self._path / BESIDE_A_NEWER_ONE
            self.backups = Backups(self._database, self._report)
            self._report(
                "The saved games are from a newer version, so I'll leave them be and save apart."
            )
            return self._is_sound(throughout=throughout)
        except FAULTS as fault:
            if not is_damage(fault):
                raise
            return False

    def _notice_lost_log(self) -> None:
        """With its log damaged, cut or missing, a file opens soundly as of an earlier moment."""
        if self.backups.overtaking():
            self._set_aside("damaged")
            self._restore()
            self._news = "The saved games were damaged, so I restored the latest backup."
        if self._is_restored or self.tally.stopped:
            return
        with closing(GamesFile.for_reading(self._database)) as file:
            if sum(file.lengths().values()) >= self.tally.entries:
                return
        self._news = "The saved games were damaged, and the latest play is lost."
        if (log := with_logs(self._database)[1]).exists():  # play would write over it
            make_folder(aside := unused(self._path / "damaged"))
            for path in (self._database, log):
                shutil.copy(path, aside)

    def _own_up_to_loss(self, on_file: Mapping[str, int], in_memory: Mapping[str, int]) -> None:
        self._is_restored = False
        if (Counter(on_file) | Counter(in_memory)).total() >= self.tally.entries:
            return
        if self.backups.newest_first():
            self._news += " The play since then is lost."
        else:
            self._news = self._news or "The saved games were missing, with no backup."
            self._news += " Earlier play is lost."

    def _take_stock(self, file: GamesFile) -> None:
        with suppress(OSError):  # a folder that refuses this refuses to rotate too
            if self.backups.set_apart_any_ahead(file) and not self._news:
                self._news = "A backup has play that the saved games lack, so I have kept it apart."
        self.tally.begin(sum(file.lengths().values()))

    def _rescue(self, deleted: GamesFile) -> None:
        """A deleted file can be read for as long as it stays open."""
        rescued = self._path / "rescued.db"
        deleted.copy_to(rescued)
        self._set_aside("displaced")
        rescued.replace(self._database)
        sync_folder(self._path)
        self.backups.stale = True
        self._news = "The saved games were removed, so I have put them back."

    def _set_aside(self, why: str) -> Path | None:
        """Move the file and its log to a new folder, and say where the file went."""
        aside = unused(self._path / why)
        # Moved while open, since closing would first write the log into the damaged file.
        for path in filter(Path.exists, with_logs(self._database)):
            make_folder(aside)
            try:
                path.rename(aside / path.name)
            except PermissionError:  # Windows moves no open file
                self.close_file()
                path.rename(aside / path.name)
        sync_folder(aside)
        self.close_file()
        self._condemned = False
        return aside / self._database.name if aside.exists() else None

    def _restore(self) -> None:
        good = self.backups.latest_good()
        self.backups.retire_after(good)
        if good:
            with closing(GamesFile.for_reading(good)) as backup:
                backup.copy_to(self._database)
            fault = "damaged" if self._damaged else "missing"
            self._news = f"The saved games were {fault}, so I restored the latest backup."
        else:
            GamesFile.create(self._database)
            if self._damaged:
                self._news = "The saved games were damaged, with no backup; I kept what I could."
        self._is_restored = True


def _inode(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None
