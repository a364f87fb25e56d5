"""Clips and free words: files outside the database and its backups, so that erasing is final."""

import os
import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from companion.prose import plain
from companion.store.faults import Alarm
from companion.store.files import drafted, sync_folder
from companion.store.inventory import INVENTORY, Inventory
from drivers.sound import LeadIn, NotAudio, Sound

CLIPS = "clips"
MOST_HELD = 20  # clips that wait in memory, at 32 kB for each second

_ID = re.compile(r"[0-9a-f]{12}")
_SOUND, _TYPED, _HEARD = ".wav", ".txt", ".heard.txt"
# These are made again if they are lost.
_TRANSCRIPT, _OPUS, _SOUNDALIKES = _MADE_AGAIN = (".transcript.txt", ".opus", ".soundalikes.json")
_PARTS = (_SOUND, _TYPED, _HEARD, *_MADE_AGAIN)
_DRAFT = ".draft"
_FILE = re.compile(rf"({_ID.pattern}|\{_DRAFT})({'|'.join(map(re.escape, _PARTS))})")


class Clips:
    def __init__(self, folder: Path, alarm: Alarm, unsaved: Mapping[str, bytes] = {}) -> None:
        self._folder = folder
        self._alarm = alarm
        self._inventory = Inventory(folder.with_name(INVENTORY))
        self._held: dict[str, dict[str, bytes]] = {}  # each clip's files, oldest clip first
        self._backlog = dict(unsaved)  # by file name
        self._texts: dict[str, str] = {}  # likewise; names are wanted after every command
        self._untranscribed: list[str] = []  # the last goes first
        self._unpacked: list[str] = []  # likewise
        self._lead_ins: dict[str, LeadIn] = {}  # for the transcriber, and never for the disk
        self._hurried: list[str] = []  # held ones, which go before those

    def hold(self, sound: Sound | None, text: str = "", lead_in: LeadIn | None = None) -> str:
        """A new clip, which stays in memory unless it is kept.

        With a sound, `text` is its rough transcript. Without one, it was typed.
        """
        # Random, because a count would start again after a restore and name the wrong voice.
        clip = secrets.token_hex(6)
        files = {clip + _SOUND: sound.as_wav()} if sound else {}
        if text:
            files[clip + (_HEARD if sound else _TYPED)] = text.encode(errors="replace")
        self._held = dict([*self._held.items(), (clip, files)][-MOST_HELD:])
        if lead_in:
            self._lead_ins = dict([*self._lead_ins.items(), (clip, lead_in)][-MOST_HELD:])
        return clip

    def keep(self, clips: Iterable[str]) -> None:
        """Write any of these that are only held."""
        if held := self._held.keys() & clips:
            for clip in held:
                self._backlog |= self._held.pop(clip)
                self._untranscribed.append(clip)
                self._unpacked.append(clip)
            self.catch_up()

    def sound(self, clip: str) -> Sound | None:
        try:
            return Sound.decode(self._read(clip, _SOUND))
        except NotAudio:
            return None

    def opus(self, clip: str) -> bytes:
        """The recording, compressed. Nothing if there is none."""
        if self._has_whole(clip + _OPUS) and (packed := self._read(clip, _OPUS)):
            return packed
        return sound.as_opus() if (sound := self.sound(clip)) else b""

    def next_to_pack(self) -> tuple[str, Sound] | None:
        while self._unpacked:
            if not self._has_whole((clip := self._unpacked.pop()) + _OPUS) and (
                sound := self.sound(clip)
            ):
                return clip, sound
        return None

    def add_opus(self, clip: str, packed: bytes) -> None:
        """It only saves time, so a disk that refuses it is no fault. An erased clip gets none."""
        if (self._folder / (clip + _SOUND)).exists():
            self._inventory.remove([clip + _OPUS])
            with suppress(OSError):
                with drafted(self._folder / (clip + _OPUS)) as draft:
                    draft.write_bytes(packed)
                self._inventory.add(clip + _OPUS, len(packed))
            self._inventory.save()

    def typed(self, clip: str) -> str:
        return self._text(clip, _TYPED)

    def rough(self, clip: str) -> str:
        """What the recogniser made of it. It never changes, since notes are cut by its places."""
        return self._text(clip, _HEARD)

    def transcript(self, clip: str) -> str | None:
        """None until it has been transcribed, and "" if there were no words."""
        name = clip + _TRANSCRIPT
        if name in self._backlog or (self._read(clip, _TRANSCRIPT) and not self._is_lost(name)):
            return self._text(clip, _TRANSCRIPT)
        return None

    def hurry(self, clip: str) -> None:
        """For a held clip that nothing has cut yet. Its transcript will displace the rough one."""
        self._hurried.append(clip)

    def is_hurried(self, clip: str) -> bool:
        return clip in self._hurried

    def stop_hurrying(self) -> None:
        self._hurried.clear()

    def next_to_transcribe(self) -> tuple[str, Sound, LeadIn | None] | None:
        for line in (self._hurried, self._untranscribed):
            while line:
                is_due = self.transcript(clip := line[-1]) is None and self.is_whole(clip)
                if is_due and (sound := self.sound(clip)):
                    return clip, sound, self._lead_ins.get(clip)
                line.pop()
        return None

    def put_off(self, clip: str) -> None:
        """Until the others have been transcribed."""
        self._untranscribed.sort(key=lambda other: other != clip)

    def add_transcript(self, clip: str, words: str) -> None:
        """It goes where the clip is, and so nowhere if that has been erased meanwhile."""
        name, content = clip + _TRANSCRIPT, f"{words}\n".encode()
        self._texts.pop(name, None)
        self._lead_ins.pop(clip, None)
        if clip in self._held:
            self._held[clip][name] = content
            if words:
                self._held[clip].pop(clip + _HEARD, None)
                self._texts.pop(clip + _HEARD, None)
        elif self._read(clip, _SOUND):
            self._inventory.remove([name])
            self._backlog[name] = content
            self.catch_up()

    def soundalikes(self, clip: str) -> str:
        return self._text(clip, _SOUNDALIKES)

    def add_soundalikes(self, clip: str, saved: str) -> None:
        """Likewise."""
        if self.has(clip) and _FILE.fullmatch(name := clip + _SOUNDALIKES):
            self._texts.pop(name, None)
            self._inventory.remove([name])
            self._backlog[name] = saved.encode()
            self.catch_up()

    def has(self, clip: str) -> bool:
        """Whether it is still to be erased, even if it is damaged or lost."""
        return clip in self._held or any(
            name in self._backlog
            or name in self._inventory.sizes
            or os.path.lexists(self._folder / name)
            for name in _files_of(clip)
        )

    def lost(self, clip: str) -> list[str]:
        """The names of its files that are missing or cut short, though nobody erased them."""
        names = (name for name in _files_of(clip) if not name.endswith(_MADE_AGAIN))
        return [name for name in names if self._is_lost(name)]

    def is_whole(self, clip: str) -> bool:
        """Whether all that was said or typed is there. The transcript is only a guess at that."""
        return set(self.lost(clip)) <= {clip + _HEARD}

    def unsaved(self) -> dict[str, bytes]:
        return dict(self._backlog)

    def take_stock(self) -> None:
        """List the files that an earlier version kept, or that a power cut left unlisted."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                if _FILE.fullmatch(path.name) and path.stem != _DRAFT:
                    self._inventory.add(path.name, path.lstat().st_size)
        self._inventory.save()
        clips = [name.removesuffix(_SOUND) for name in self._inventory.sizes if _SOUND in name]
        self._untranscribed = [clip for clip in clips if not self._has_whole(clip + _TRANSCRIPT)]
        self._unpacked = [clip for clip in clips if not self._has_whole(clip + _OPUS)]

    def all(self) -> set[str]:
        """With any draft that a power cut left, which `erase` takes too."""
        names = [*self._backlog, *self._inventory.sizes]
        with suppress(OSError):
            names += (path.name for path in self._folder.iterdir())
        return {found[1] for name in names if (found := _FILE.fullmatch(name))}

    def erase(self, clip: str) -> bool:
        """Whether the clip is now gone."""
        gone = True
        self._held.pop(clip, None)
        self._lead_ins.pop(clip, None)
        self._inventory.remove(_files_of(clip))
        self._inventory.save()  # first, or a power cut would make it look lost
        for name in _files_of(clip):
            self._backlog.pop(name, None)
            self._texts.pop(name, None)
            with suppress(OSError):
                (self._folder / name).unlink()
            gone &= not os.path.lexists(self._folder / name)
        sync_folder(self._folder)
        return gone

    def catch_up(self) -> None:
        try:
            for name, content in list(self._backlog.items()):
                with drafted(self._folder / name) as draft:
                    draft.write_bytes(content)
                del self._backlog[name]
                self._inventory.add(name, len(content))
        except OSError as fault:
            self._alarm.failed(self, fault)
        else:
            self._alarm.caught_up(self)
        self._inventory.save()

    def _has_whole(self, name: str) -> bool:
        return name in self._inventory.sizes and not self._is_lost(name)

    def _is_lost(self, name: str) -> bool:
        try:
            size = (self._folder / name).stat().st_size
        except OSError:
            return name in self._inventory.sizes
        return size == 0 or size < self._inventory.sizes.get(name, 0)

    def _text(self, clip: str, part: str) -> str:
        if clip + part not in self._texts:
            self._texts[clip + part] = plain(self._read(clip, part).decode(errors="replace"))
        return self._texts[clip + part]

    def _read(self, clip: str, part: str) -> bytes:
        if clip in self._held:
            return self._held[clip].get(clip + part, b"")
        with suppress(OSError):
            if _ID.fullmatch(clip):
                return self._backlog.get(clip + part) or (self._folder / (clip + part)).read_bytes()
        return b""


def _files_of(clip: str) -> list[str]:
    return [name for part in _PARTS if _FILE.fullmatch(name := clip + part)]
