"""`--output`: writing a user's file whole or not at all, and never over one of ours."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from companion.problem import Problem
from companion.runtime.downloads import downloads_folder, model_folder, piper_voice_file
from companion.runtime.fault_log import FAULT_LOG
from companion.settings import Settings
from companion.shelf import SHELF
from companion.store.backups import BACKUPS
from companion.store.clips import CLIPS
from companion.store.erasures import ERASED
from companion.store.files import drafted
from companion.store.folder import DATABASE, LOCK
from companion.store.inventory import INVENTORY

_IN_A_DATA_FOLDER = (
    *("games*.db", "games*.db-*", "games*.tally", "rescued.db", LOCK, f"{FAULT_LOG}*"),
    *(BACKUPS, CLIPS, INVENTORY, ERASED, SHELF, "damaged-*[0-9]", "displaced-*[0-9]"),
)


def write_output(path: Path, text: Iterable[str], settings: Settings, settings_file: Path) -> None:
    try:
        is_stream = path.exists() and not path.is_file()  # a pipe or a device has nothing to lose
        if not is_stream and _is_ours(_real(path), settings, settings_file):
            raise Problem(f"I won't write {path}, as it is one of my own files; choose another.")
        if is_stream or path.match("/dev/std*") or path.match("/dev/fd/*"):
            _write(path, text)
        else:
            _replace(_real(path), text)
    except OSError as error:
        raise Problem(f"I can't write {path}: {error.strerror}.") from error


def _replace(path: Path, text: Iterable[str]) -> None:
    path.parent.stat()  # a folder that is missing is a slip, and not one to make
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with drafted(path, f".companion-{secrets.token_hex(4)}") as draft:
        _write(draft, text)
        if path.exists():
            shutil.copymode(path, draft)


def _write(path: Path, text: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(text)


def _is_ours(path: Path, settings: Settings, settings_file: Path) -> bool:
    voice = piper_voice_file(settings)
    named = [settings_file, settings.table_file, voice, Path(f"{voice}.json")]
    named += [downloads_folder(), model_folder(settings)]
    named += [settings.data_dir / name for name in (DATABASE, BACKUPS, CLIPS)]  # may be links
    return any(path.is_relative_to(_real(ours)) for ours in named if ours) or any(
        fnmatch(part.name.lower(), pattern)
        for part in (path, *path.parents)
        if part.parent == _real(settings.data_dir) or (part.parent / DATABASE).exists()
        for pattern in _IN_A_DATA_FOLDER
    )


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises for a loop of links
