"""Where the speech model and Piper's voices live, and fetching them. The daemon never does."""

import hashlib
import http.client
import os
import shutil
import urllib.request
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from filelock import FileLock
from tqdm import tqdm

from companion.problem import Problem
from companion.settings import APP, Settings

# How long a mirror may stay silent. With no network, starting can wait this long for each.
SILENCE_SECONDS = 15
BLOCK_BYTES = 1 << 16


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    sha256: str
    mirrors: tuple[str, ...]  # the folders that have it, best first


def _voice(name: str, *files: tuple[int, str]) -> tuple[Download, ...]:
    locale, speaker, quality = name.split("-")
    folder = f"https://huggingface.co/rhasspy/piper-voices/resolve/main/en/{locale}"
    return tuple(
        Download(name + ending, size, sha256, (f"{folder}/{speaker}/{quality}",))
        for ending, (size, sha256) in zip((".onnx", ".onnx.json"), files, strict=True)
    )


MODEL = Download(
    "vosk-model-small-en-us-0.15.zip",
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    (
        "https://alphacephei.com/vosk/models",
        "https://huggingface.co/rhasspy/vosk-models/resolve/main/en",
    ),
)
DEFAULT_VOICE = "en_US-ljspeech-medium"
VOICES = {
    DEFAULT_VOICE: _voice(
        DEFAULT_VOICE,
        (63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
        (4_972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ),
    "en_US-john-medium": _voice(
        "en_US-john-medium",
        (63_531_379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
        (4_965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
    ),
    "en_GB-cori-high": _voice(
        "en_GB-cori-high",
        (114_219_352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
        (4_963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
    ),
}


class _BadMirror(Exception):
    pass


def downloads_folder() -> Path:
    # Not the cache, which may be cleared on a box that has no network to fill it again.
    return platformdirs.user_data_path(APP) / "downloads"


def model_folder(settings: Settings) -> Path:
    return settings.model or downloads_folder() / Path(MODEL.name).stem


def piper_voice_file(settings: Settings) -> Path:
    """Where the voice is or would be. Its settings are beside it, with .json added."""
    name = settings.voice.name or DEFAULT_VOICE
    if name.lower().endswith(".onnx"):
        return Path(os.path.expanduser(name))  # noqa: PTH111 (Path raises for an unknown user)
    return downloads_folder() / f"{name}.onnx"


def fetch(settings: Settings) -> None:
    """Get whatever these settings need and do not have. One failure does not stop the rest."""
    problems = []
    for get in (_fetch_model, _fetch_voice):
        try:
            get(settings)
        except Problem as problem:
            problems.append(str(problem))
    if problems:
        raise Problem("\n".join(problems))


def _fetch_model(settings: Settings) -> None:
    folder = model_folder(settings)
    if settings.model or _has_files(folder):
        return
    by_hand = f"unzip it in {folder.parent}, or anywhere else that COMPANION_MODEL then names"
    with _workbench("the speech model", MODEL, by_hand) as bench:
        if not _has_files(folder):  # unless another fetch got it while this one waited
            _unpack(_download(MODEL, bench), bench)
            if folder.exists():
                folder.rmdir()
            (bench / folder.name).rename(folder)


def _fetch_voice(settings: Settings) -> None:
    if settings.voice.engine != "piper":
        return
    name, voice = settings.voice.name or DEFAULT_VOICE, piper_voice_file(settings)
    if name not in VOICES and not os.path.exists(voice):  # noqa: PTH110 (Path may raise)
        raise Problem(
            f"There is no Piper voice called {name}; "
            f"voice.name should be {', '.join(VOICES)} or the path of an .onnx file."
        )
    for download in VOICES.get(name, ()):
        path = voice.with_name(download.name)
        if not _is_whole(path, download):
            with _workbench("the voice", download, f"put it in {path.parent}") as bench:
                if not _is_whole(path, download):
                    _download(download, bench).replace(path)


def _has_files(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def _is_whole(path: Path, download: Download) -> bool:
    try:
        return path.stat().st_size == download.size
    except OSError:
        return False


@contextmanager
def _workbench(what: str, download: Download, by_hand: str) -> Iterator[Path]:
    """An empty folder for unfinished work, so that nothing half made ever has its real name."""
    bench = downloads_folder() / "unfinished"
    try:
        bench.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(bench.with_suffix(".lock")):
            shutil.rmtree(bench, ignore_errors=True)
            bench.mkdir()
            try:
                yield bench
            finally:
                shutil.rmtree(bench, ignore_errors=True)
    except (OSError, _BadMirror, zipfile.BadZipFile) as error:
        raise Problem(
            f"I couldn't fetch {what} ({_reason(error)}). "
            f"Download {download.mirrors[0]}/{download.name} and {by_hand}."
        ) from None


def _download(download: Download, bench: Path) -> Path:
    path, failures = bench / download.name, []
    for mirror in download.mirrors:
        digest = hashlib.sha256()
        try:
            with path.open("wb") as file:
                for block in _blocks(mirror, download):
                    digest.update(block)
                    file.write(block)
                file.flush()
                os.fsync(file.fileno())
            if digest.hexdigest() == download.sha256:
                return path
            raise _BadMirror("the checksum is wrong")
        except _BadMirror as error:
            failures.append(f"{urlsplit(mirror).hostname}: {error}")
    raise _BadMirror("; ".join(failures))


def _blocks(mirror: str, download: Download) -> Iterator[bytes]:
    received = 0
    try:
        with (
            urllib.request.urlopen(f"{mirror}/{download.name}", timeout=SILENCE_SECONDS) as reply,
            tqdm(desc=download.name, total=download.size, unit="B", unit_scale=True) as bar,
        ):
            while block := reply.read(BLOCK_BYTES):
                if (received := received + len(block)) > download.size:
                    raise _BadMirror("the file is too long")
                bar.update(len(block))
                yield block
    except (OSError, http.client.HTTPException) as error:
        raise _BadMirror(_reason(error)) from None
    if received < download.size:
        raise _BadMirror("the file was cut short")


def _unpack(archive: Path, bench: Path) -> None:
    with zipfile.ZipFile(archive) as zipped:
        for member in zipped.infolist():
            if not (bench / member.filename).resolve().is_relative_to(bench.resolve()):
                raise zipfile.BadZipFile(f"{member.filename} is outside the model's folder")
            path = Path(zipped.extract(member, bench))
            if path.is_file():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())


def _reason(error: Exception) -> str:
    cause = getattr(error, "reason", error)
    return str(getattr(cause, "strerror", None) or cause)
