"""Getting one file from whichever mirror has it, whole and unaltered."""

import hashlib
import http.client
import os
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from tqdm import tqdm

# How long a mirror may stay silent. With no network, starting can wait this long for each.
SILENCE_SECONDS = 15
BLOCK_BYTES = 1 << 16


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    sha256: str
    mirrors: tuple[str, ...]  # the folders that have it, best first

    def is_at(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


class BadMirror(Exception):
    pass


def get(download: Download, folder: Path) -> Path:
    """Put it in the folder, unless it is there. A broken download is kept, and gone on with."""
    path, part = folder / download.name, folder / f"{download.name}.part"
    if download.is_at(path):
        return path
    folder.mkdir(parents=True, exist_ok=True)
    failures = []
    for mirror in download.mirrors:
        try:
            _complete(download, part, mirror)
            return part.replace(path)
        except BadMirror as error:
            failures.append(f"{urlsplit(mirror).hostname}: {error}")
    raise BadMirror("; ".join(failures))


def reason(error: Exception) -> str:
    cause = getattr(error, "reason", error)
    return str(getattr(cause, "strerror", None) or cause)


def _complete(download: Download, part: Path, mirror: str) -> None:
    with part.open("ab") as file:
        if (had := file.tell()) < download.size:
            for block in _blocks(mirror, download, had):
                file.write(block)
        file.flush()
        os.fsync(file.fileno())
    if download.is_at(part):
        return
    too_long = part.stat().st_size > download.size
    part.unlink()
    if not had:
        raise BadMirror("the file is too long" if too_long else "the checksum is wrong")
    _complete(download, part, mirror)  # the fault may have been in what it had


def _blocks(mirror: str, download: Download, had: int) -> Iterator[bytes]:
    """The rest of the file. It stops as soon as there is too much."""
    wanted = {"Range": f"bytes={had}-"} if had else {}
    request = urllib.request.Request(f"{mirror}/{download.name}", headers=wanted)
    try:
        with (
            urllib.request.urlopen(request, timeout=SILENCE_SECONDS) as reply,
            tqdm(desc=download.name, total=download.size, unit="B", unit_scale=True) as bar,
        ):
            at = had if reply.status == HTTPStatus.PARTIAL_CONTENT else 0
            bar.update(at)
            while at <= download.size and (block := reply.read1(BLOCK_BYTES)):
                yield block[max(0, had - at) :]
                at += len(block)
                bar.update(len(block))
    except (OSError, http.client.HTTPException) as error:
        raise BadMirror(reason(error)) from None
    if at < download.size:
        raise BadMirror("the file was cut short")
