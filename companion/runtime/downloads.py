"""Where the speech models and Piper's voices live, and fetching them. The daemon never does."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from companion.problem import Problem
from companion.runtime.mirrors import BadMirror, Download, get, reason
from companion.settings import APP, Settings
from drivers import moonshine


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
_MOONSHINE = (
    "https://huggingface.co/onnx-community/moonshine-base-ONNX"
    "/resolve/b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
)
TRANSCRIBER = tuple(
    Download(name, size, moonshine.SHA256[name], (folder,))
    for name, size, folder in (
        (moonshine.ENCODER, 80_818_781, f"{_MOONSHINE}/onnx"),
        (moonshine.DECODER, 42_498_870, f"{_MOONSHINE}/onnx"),
        (moonshine.TOKENS, 3_761_754, _MOONSHINE),
    )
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


def downloads_folder() -> Path:
    # Not the cache, which may be cleared on a box that has no network to fill it again.
    return platformdirs.user_data_path(APP) / "downloads"


def model_folder(settings: Settings) -> Path:
    return settings.model or downloads_folder() / Path(MODEL.name).stem


def transcriber_folder(settings: Settings) -> Path:
    return settings.transcriber or downloads_folder() / "moonshine-base"


def piper_voice_file(settings: Settings) -> Path:
    """Where the voice is or would be. Its settings are beside it, with .json added."""
    name = settings.voice.name or DEFAULT_VOICE
    if name.lower().endswith(".onnx"):
        return Path(os.path.expanduser(name))  # noqa: PTH111 (Path raises for an unknown user)
    return downloads_folder() / f"{name}.onnx"


def fetch(settings: Settings) -> None:
    """Get whatever these settings need and do not have. One failure does not stop the rest."""
    problems = []
    for fetch_one in (_fetch_model, _fetch_voice, _fetch_transcriber):
        try:
            fetch_one(settings)
        except Problem as problem:
            problems.append(str(problem))
    if problems:
        raise Problem("\n".join(problems))


def _fetch_model(settings: Settings) -> None:
    folder = model_folder(settings)
    if settings.model or _has_files(folder):
        return
    by_hand = f"unzip it in {folder.parent}, or anywhere else that COMPANION_MODEL then names"
    with _fetching("the speech model", MODEL, by_hand):
        if not _has_files(folder):  # unless another fetch got it while this one waited
            _unpack(get(MODEL, folder.parent), folder)


def _fetch_transcriber(settings: Settings) -> None:
    folder = transcriber_folder(settings)
    for download in () if settings.transcriber else TRANSCRIBER:
        with _fetching("the transcriber", download, f"put it in {folder}"):
            get(download, folder)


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
        with _fetching("the voice", download, f"put it in {voice.parent}"):
            get(download, voice.parent)


def _has_files(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False


@contextmanager
def _fetching(what: str, download: Download, by_hand: str) -> Iterator[None]:
    """One fetch at a time, and any failure says how to do without it."""
    try:
        downloads_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(downloads_folder() / "unfinished.lock"):
            yield
    except (OSError, BadMirror, zipfile.BadZipFile) as error:
        raise Problem(
            f"I couldn't fetch {what} ({reason(error)}). "
            f"Download {download.mirrors[0]}/{download.name} and {by_hand}."
        ) from None


def _unpack(archive: Path, folder: Path) -> None:
    """By way of another folder, so that nothing half made ever has its real name."""
    bench = folder.with_name("unfinished")
    shutil.rmtree(bench, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                if not (bench / member.filename).resolve().is_relative_to(bench.resolve()):
                    raise zipfile.BadZipFile(f"{member.filename} is outside the model's folder")
                path = Path(zipped.extract(member, bench))
                if path.is_file():
                    with path.open("rb+") as file:
                        os.fsync(file.fileno())
        if folder.exists():
            folder.rmdir()
        (bench / folder.name).rename(folder)
    finally:
        shutil.rmtree(bench, ignore_errors=True)
        archive.unlink()
