"""Voice clips: files outside the database and its backups, so that erasing one is final."""

import re
import secrets
from pathlib import Path

from companion.store.faults import Alarm
from companion.store.files import drafted, sync_folder
from drivers.sound import NotAudio, Sound

_ID = re.compile(r"[0-9a-f]{12}")


class Clips:
    def __init__(self, folder: Path, alarm: Alarm) -> None:
        self._folder = folder
        self._alarm = alarm
        self._backlog: dict[str, Sound] = {}

    def keep(self, sound: Sound) -> str:
        # Random, because a count would start again after a restore and name the wrong voice.
        clip = secrets.token_hex(6)
        self._backlog[clip] = sound
        self.catch_up()
        return clip

    def sound(self, clip: str) -> Sound | None:
        if clip in self._backlog:
            return self._backlog[clip]
        try:
            return Sound.read(self._path(clip)) if _ID.fullmatch(clip) else None
        except NotAudio:
            return None

    def erase(self, clip: str) -> bool:
        """Whether the clip is now gone."""
        self._backlog.pop(clip, None)
        if _ID.fullmatch(clip):
            try:
                if self._path(clip).exists():
                    self._path(clip).unlink()
            except OSError:
                return False
            sync_folder(self._folder)
        return True

    def catch_up(self) -> None:
        try:
            for clip, sound in list(self._backlog.items()):
                with drafted(self._path(clip)) as draft:
                    draft.write_bytes(sound.as_wav())
                del self._backlog[clip]
        except OSError as fault:
            self._alarm.failed(self, fault)
        else:
            self._alarm.caught_up(self)

    def _path(self, clip: str) -> Path:
        return self._folder / f"{clip}.wav"
