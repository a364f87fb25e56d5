"""Checking a stick's table files, and putting the good ones on the shelf."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from companion.dialogue.preparation import table_file_in
from companion.games.catalogue import GAMES
from companion.problem import Problem
from companion.prose import plain, spell
from companion.settings import Settings
from companion.shelf import MOST_STORIES, Shelf, ShelvedFile, key_of_title
from companion.stick import files
from companion.stick.finding import name_without_ending, table_files
from companion.store.faults import cause
from companion.userfile import LARGEST_FILE, Mistakes, UserFile, key_of

MOST_CHECKED = 200  # files
# It marks a note as ours to replace or remove.
NOTE_HEADING = "Table Companion could not use this file. Mend it, and plug the stick in again."

_TABLE_KEYS = {key for game in GAMES.values() for key in game.table_file.model_fields}


@dataclass(frozen=True)
class Faulty:
    path: Path
    mistakes: list[str]  # each names its file, and its line if it has one


@dataclass
class Shelving:
    """What became of the files on one stick."""

    stick: Path
    shelf: Shelf
    new: list[ShelvedFile] = field(default_factory=list)
    replaced: dict[ShelvedFile, str] = field(default_factory=dict)  # with the earlier title
    unchanged: list[ShelvedFile] = field(default_factory=list)
    faulty: list[Faulty] = field(default_factory=list)
    remarks: dict[str, None] = field(default_factory=dict)  # each is said once
    is_incomplete: bool = False  # some good files may not have been shelved
    _sound: list[Path] = field(default_factory=list)
    _files: dict[tuple[str, str], str] = field(default_factory=dict)  # by game and title's key

    def take_all(self) -> None:
        found = table_files(self.stick)
        for path in islice(found, MOST_CHECKED):
            try:
                self._take(path)
            except Problem as problem:
                mistakes = problem.each if isinstance(problem, Mistakes) else [str(problem)]
                self.faulty.append(Faulty(path, mistakes))
            else:
                self._sound.append(path)
        if next(found, None):
            self._fall_short(f"I checked only the first {spell(MOST_CHECKED)} table files.")

    def write_notes(self) -> list[Faulty]:
        """Put its mistakes beside each faulty file, and give those for which that could be done."""
        for path in self._sound:
            _remove_note(path)
        return [faulty for faulty in self.faulty if _note(faulty.path, faulty.mistakes)]

    def _take(self, path: Path) -> None:
        name = plain(path.name)
        try:
            written = UserFile(Path(name), files.read(path, LARGEST_FILE + 1))
        except OSError as fault:
            raise Problem(f"I can't read {name}: {fault.strerror}.") from fault
        keys = set(map(key_of, written.content))
        if keys.isdisjoint(_TABLE_KEYS) and self._is_something_else(path, keys):
            return
        if not keys:
            raise Problem(f"{name} has nothing in it.")
        file = table_file_in(written)
        title = file.title or plain(re.sub(r"[-_]", " ", name_without_ending(path))) or name
        identity = file.game, key_of_title(title)
        if twin := self._files.get(identity):
            raise Problem(f"{name} has the same title as {twin}; give it one of its own.")
        self._files[identity] = name
        self._shelve(title, file.game, written.text)

    def _is_something_else(self, path: Path, keys: set[str]) -> bool:
        """Other programs use TOML too, but a file at the top was probably put there for us."""
        if path.name.lower() == "settings.toml" or not keys.isdisjoint(Settings.model_fields):
            if path.parent == self.stick:
                self.remarks["I never take settings from a stick."] = None
            return True
        return path.parent != self.stick

    def _shelve(self, title: str, game: str, text: str) -> None:
        try:
            added = self.shelf.add(title, game, text)
        except OSError as fault:
            return self._fall_short(f"I can't shelve stories, because {cause(fault)}.")
        if not added:
            return self._fall_short(f"The shelf is full, with {spell(MOST_STORIES)} stories.")
        if added.replaced:
            self.replaced[added.story] = added.replaced
        return (self.new if added.is_changed else self.unchanged).append(added.story)

    def _fall_short(self, why: str) -> None:
        self.remarks[why], self.is_incomplete = None, True


def _note(path: Path, mistakes: list[str]) -> bool:
    with suppress(OSError):
        note = _note_beside(path)
        if _is_ours(note) or not (note.is_symlink() or note.exists()):
            files.write(note, lambda: (f"{line}\n" for line in (NOTE_HEADING, "", *mistakes)))
            return True
    return False


def _remove_note(path: Path) -> None:
    with suppress(OSError):
        if _is_ours(note := _note_beside(path)):
            note.unlink()


def _note_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.mistakes.txt")


def _is_ours(note: Path) -> bool:
    with suppress(OSError):
        return files.read(note, len(NOTE_HEADING)) == NOTE_HEADING.encode()
    return False
