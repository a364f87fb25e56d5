"""The doctor's checks of what is on the disk. They change nothing there."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from companion.dialogue.preparation import read_table_file
from companion.games.catalogue import GAMES
from companion.problem import Problem
from companion.prose import counted
from companion.runtime.downloads import model_folder, transcriber_folder
from companion.settings import Settings
from companion.shelf import Shelf
from companion.store import Store
from companion.store.backups import Backups
from companion.store.clips import CLIPS, Clips
from companion.store.faults import Alarm, cause
from companion.store.folder import DATABASE, LOCK
from companion.store.inventory import INVENTORY
from companion.userfile import Mistakes
from drivers.device import DeviceError
from drivers.recogniser import VoskRecogniser
from drivers.transcriber import MoonshineTranscriber

LEAST_FREE_MB = 20  # room for an evening with clips, and its backups


def in_use(folder: Path) -> bool:
    """Whether a daemon has this data folder."""
    try:
        if (folder / LOCK).exists():
            with FileLock(folder / LOCK, blocking=False):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def check_data_folder(folder: Path) -> str:
    with Store.read(folder) as store:
        games = len(store.games())
    # The daemon makes the folder, so until then it is enough that it could.
    nearest = next(filter(os.path.exists, [folder, *folder.absolute().parents]))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(bytes(4_096))
        free = shutil.disk_usage(nearest).free // 1_000_000
    except OSError as error:
        raise Problem(
            f"I can't save in {folder}, because {cause(error)}; mend that, or change data_dir."
        ) from error
    if free < LEAST_FREE_MB:
        raise Problem(f"{folder} has only {free} MB free; make room on its disk.")
    kept = "1 saved game" if games == 1 else f"{games} saved games"
    return f"fine. {folder} has {kept} and {free:,} MB free."


def check_backups(folder: Path) -> str:
    backups = Backups(folder / DATABASE)
    if obstacle := backups.obstacle():
        raise Problem(f"{obstacle} Move it out of {folder}, or change its owner.")
    return f"fine. It has {counted(len(backups.newest_first()), 'backup')}."


def check_clips(folder: Path) -> str:
    clips = Clips(folder / CLIPS, Alarm(lambda _: None))
    if lost := sorted(name for clip in clips.all() for name in clips.lost(clip)):
        raise Problem(
            f"Notes or other words of the table's are missing or cut short: {', '.join(lost)}. "
            f"Copy them back into {folder / CLIPS}. If there is no copy, stop the companion, and "
            f"delete what is left of them and {folder / INVENTORY}."
        )
    return "fine. None is missing."


def check_shelf(folder: Path) -> str:
    shelf = Shelf(folder)
    damaged = set(shelf.emptied())
    for story in shelf.stories():
        try:
            read_table_file(story.path)
        except Problem:
            damaged.add(story.path)
    if damaged:
        raise Problem(
            f"These stories are empty or damaged: {', '.join(map(str, sorted(damaged)))}. "
            "Delete them, and plug in the stick that they came on."
        )
    return f"fine. It has {counted(len(shelf.stories()), 'story', 'stories')}."


def check_table_file(path: Path) -> str:
    """Its mistakes are left to `companion check`: they may quote secrets, and sticks get this."""
    try:
        title = GAMES[read_table_file(path).game].title
    except Mistakes as mistakes:
        count = counted(len(mistakes.each), "mistake")
        raise Problem(f"{path} has {count}; run companion check on it.") from None
    return f"fine. {path} is for {title}; companion check tries its names."


def check_model(settings: Settings) -> str:
    folder = model_folder(settings)
    recogniser = VoskRecogniser(folder)
    for word in settings.wake_word.split():
        if not recogniser.knows(word):
            raise Problem(f'It does not know "{word}"; set wake_word to a commoner word.')
    return f'fine. {folder} loads, and knows "{settings.wake_word}".'


def check_transcriber(settings: Settings) -> str:
    folder = transcriber_folder(settings)
    try:
        with closing(MoonshineTranscriber(folder)) as transcriber:
            transcriber.open()
    except DeviceError as error:
        raise Problem(
            f"{error} It belongs in {folder}. Clips are kept meanwhile, and transcribed later."
        ) from error
    return f"fine. {folder} loads."
