"""Turns sound into guesses at the words in it."""

import json
import shutil
import tempfile
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from drivers.device import DeviceError
from drivers.sound import HEARING_RATE, Samples

CHUNK = 0.12  # seconds decoded at once; shorter answers sooner and costs more CPU
LOOK_AHEAD = 0.18  # seconds that the model must hear beyond a chunk before it decodes it
BEAM = 12.0  # wider keeps a command alive through a noisy syllable, for more CPU
GUESS_BEAM = 6.0  # no guess is reported that scores more than this below the best
MOST_GUESSES = 16  # each costs a little time at the end of every utterance

_MODEL_FILES = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf")
_GRAPH_FILES = ("graph/HCLr.fst", "graph/Gr.fst")
_FST_MAGIC = bytes.fromhex("d6fdb27e")
_REMEDY = "Run `companion fetch`, or name the folder of a small Vosk model."


@dataclass(frozen=True)
class Word:
    text: str
    start: float  # seconds since the decoder's first sample
    end: float


@dataclass(frozen=True)
class Guess:
    words: tuple[Word, ...]
    score: float = 0.0  # a log likelihood, comparable only with other guesses at the same sound


class Decoder(Protocol):
    """Follows one stream of 16 kHz sound, an utterance at a time."""

    def feed(self, samples: Samples) -> bool:
        """Take more sound. True if that completed a chunk, so that `so_far` may have changed."""

    def so_far(self) -> tuple[str, ...]:
        """The likeliest words of the utterance, which later sound may still change."""

    def cut(self) -> list[Guess]:
        """End the utterance at the last chunk, and give the guesses at it, best first."""

    def finish(self) -> list[Guess]:
        """Like `cut`, but up to the last sample. Nothing more may be fed."""


class Recogniser(Protocol):
    def knows(self, word: str) -> bool: ...

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        """A decoder for these words, which expects each pair as often as it occurs here."""


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except (ImportError, OSError) as error:
            raise DeviceError(f"The Vosk library can't be loaded: {error}.") from error
        _check(folder)
        vosk.SetLogLevel(-3)  # below Kaldi's errors, which would otherwise go to standard error
        self._vosk = vosk
        try:
            with tempfile.TemporaryDirectory(prefix="companion-model-") as scratch:
                self._model = _load(vosk, _retuned(folder, Path(scratch)))
        except OSError as error:
            raise DeviceError(f"I can't load the speech model in {folder}: {error}.") from error
        if self._model is None:
            raise DeviceError(f"The speech model in {folder} is damaged. {_REMEDY}")

    def knows(self, word: str) -> bool:
        return word.isprintable() and self._model.vosk_model_find_word(word) > 0

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        grammar = json.dumps([*sentences, "[unk]"], ensure_ascii=False)
        return _VoskDecoder(self._vosk.KaldiRecognizer(self._model, HEARING_RATE, grammar))


class _VoskDecoder:
    def __init__(self, kaldi: Any) -> None:
        self._kaldi = kaldi
        self._fed = 0
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(MOST_GUESSES)

    def feed(self, samples: Samples) -> bool:
        before, self._fed = self._fed, self._fed + len(samples)
        self._kaldi.AcceptWaveform(samples.tobytes())
        return _chunks(self._fed) > _chunks(before)

    def so_far(self) -> tuple[str, ...]:
        return tuple(json.loads(self._kaldi.PartialResult()).get("partial", "").split())

    def cut(self) -> list[Guess]:
        return _guesses(self._kaldi.Result())

    def finish(self) -> list[Guess]:
        return _guesses(self._kaldi.FinalResult())


def _chunks(samples: int) -> int:
    return max(0, samples - round(LOOK_AHEAD * HEARING_RATE)) // round(CHUNK * HEARING_RATE)


def _guesses(result: str) -> list[Guess]:
    guesses = [
        Guess(
            tuple(Word(w["word"], w["start"], w["end"]) for w in guess.get("result", ())),
            guess["confidence"],
        )
        for guess in json.loads(result).get("alternatives", ())
    ]
    return guesses or [Guess(())]


def _check(folder: Path) -> None:
    """Kaldi would load some of these faults without complaint, and crash on them later."""
    if not folder.is_dir():
        raise DeviceError(f"There is no speech model in {folder}. {_REMEDY}")
    for name in (*_MODEL_FILES, *_GRAPH_FILES):
        if not (folder / name).is_file():
            raise DeviceError(f"The speech model in {folder} lacks {name}. {_REMEDY}")


def _retuned(folder: Path, scratch: Path) -> Path:
    """The model with our decoding options, which Vosk takes only from a file inside it."""
    shutil.copytree(folder, scratch, copy_function=_link, dirs_exist_ok=True)
    options = scratch / "conf" / "model.conf"
    theirs = options.read_bytes()
    ours = f"--frames-per-chunk={round(CHUNK * 100)}\n--beam={BEAM}\n--lattice-beam={GUESS_BEAM}\n"
    options.unlink()  # or the write would follow the link into the user's folder
    options.write_bytes(theirs + b"\n" + ours.encode())
    return scratch


def _link(source: str, target: str) -> None:
    try:
        Path(target).symlink_to(Path(source).resolve())
    except OSError:  # Windows allows links only to administrators
        shutil.copyfile(source, target)


def _load(vosk: Any, folder: Path) -> Any:
    try:
        return vosk.Model(str(folder))
    except Exception:  # Vosk raises nothing more exact
        return None


class MockRecogniser:
    """Hears what it is told to, in the next sound that any of its decoders is fed."""

    def __init__(self, unknown: Iterable[str] = ()) -> None:
        self._unknown = set(unknown)
        self.script: deque[str] = deque()

    def knows(self, word: str) -> bool:
        return word.islower() and " " not in word and word not in self._unknown

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        return _MockDecoder(self.script, {word for line in sentences for word in line.split()})


class _MockDecoder:
    def __init__(self, script: deque[str], vocabulary: set[str]) -> None:
        self._script, self._vocabulary = script, vocabulary
        self._fed = 0
        self._words: list[str] = []
        self._sound: list[float] = []

    def feed(self, samples: Samples) -> bool:
        before, self._fed = self._fed, self._fed + len(samples)
        if samples.any():
            self._sound += [before / HEARING_RATE, self._fed / HEARING_RATE]
            if not self._words and self._script:
                said = self._script.popleft().split()
                self._words = [word if word in self._vocabulary else "[unk]" for word in said]
        return _chunks(self._fed) > _chunks(before)

    def so_far(self) -> tuple[str, ...]:
        return tuple(self._words)

    def cut(self) -> list[Guess]:
        words, sound, self._words, self._sound = self._words, self._sound, [], []
        if not words:
            return [Guess(())]
        start, each = sound[0], (sound[-1] - sound[0]) / len(words)
        timed = (Word(w, start + n * each, start + (n + 1) * each) for n, w in enumerate(words))
        return [Guess(tuple(timed))]

    def finish(self) -> list[Guess]:
        return self.cut()
