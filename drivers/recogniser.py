"""Turns sound into guesses at the words in it."""

import json
import shutil
import sys
import tempfile
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from drivers import memory, model_checks
from drivers.device import DeviceError
from drivers.graphs import Usage, commonest_words, is_cut_short, read_language_model
from drivers.model_checks import GRAPH, LANGUAGE_MODEL, OPTIONS
from drivers.sound import HEARING_RATE, Samples
from drivers.word_pairs import WordPairs

CHUNK = 0.51  # seconds decoded at once; longer costs less CPU, but leaves more for `finish` to do
LOOK_AHEAD = 0.24  # at least what the model must hear beyond a chunk before it decodes it
BEAM = 12.0  # wider keeps a command alive through a noisy syllable, for more CPU
MOST_PATHS = 400  # followed at once; more does the same
FEWEST_PATHS, SPARE_BEAM = 50, 0.1  # Kaldi's own spend much on paths that the next frame drops
GUESS_BEAM = 6.0  # no guess is reported that scores more than this below the best
UNSORTED_FRAMES = 200  # of 30 ms, before it tidies its guesses; sooner does much of that twice
MOST_GUESSES = 30  # each costs a little time at the end of every utterance

_REMEDY = "Run `companion fetch`, or name the folder of a small Vosk model."
_MEND = "Move that folder away and run `companion fetch`, or name another."


@dataclass(frozen=True)
class Word:
    text: str
    start: float  # seconds since the utterance's first sample
    end: float


@dataclass(frozen=True)
class Guess:
    words: tuple[Word, ...]
    score: float = 0.0  # a log likelihood, comparable only with other guesses at the same sound
    expected: float | None = None  # the grammar's part of that, if the decoder is to `explain`


class Decoder(Protocol):
    """Takes 16 kHz sound an utterance at a time, and carries nothing from one to the next."""

    def feed(self, samples: Samples) -> None: ...

    def adapt(self, samples: Samples) -> None:
        """Learn a voice and its room from this sound, for the next utterance alone."""

    def so_far(self) -> tuple[str, ...]:
        """The likeliest words, up to a chunk or two ago. Later sound may still change them."""

    def finish(self) -> list[Guess]:
        """End the utterance, and give at least one guess at it, best first."""


class Recogniser(Hashable, Protocol):
    usage: Usage

    def knows(self, word: str) -> bool: ...

    def words(self, most: int) -> list[str]:
        """Commonest first. They are read afresh, as they take too much memory to keep."""

    def decoder(self, sentences: Sequence[str], *, explain: bool = False) -> Decoder:
        """A decoder for these words, which expects each pair as often as it occurs here."""


class VoskRecogniser:
    """`proven` is a folder in which to note sound models, so that each is tried only once."""

    def __init__(self, folder: Path, proven: Path | None = None) -> None:
        try:
            vosk = _library()
        except (ImportError, OSError) as error:
            raise DeviceError(f"The Vosk library can't be loaded: {error}.") from error
        memory.give_back_large_blocks_at_once()
        vosk.SetLogLevel(-3)  # below Kaldi's errors, which would otherwise go to standard error
        self._vosk, self._folder = vosk, folder
        try:
            _check(folder)
            model_checks.require_address_space()
            if is_cut_short(folder / GRAPH):
                raise ValueError("cut short")
            self.usage, only_words = read_language_model(folder / LANGUAGE_MODEL)
            with tempfile.TemporaryDirectory(prefix="companion-model-") as scratch:
                retuned = _retuned(folder, Path(scratch), only_words)
                model_checks.prove(folder, retuned, list(self.usage.words), proven)
                self._model = _load(vosk, retuned)
        except OSError as error:
            cause = error.strerror or error
            raise DeviceError(f"I can't load the speech model in {folder}: {cause}.") from error
        except ValueError as error:
            raise DeviceError(f"The speech model in {folder} is damaged. {_MEND}") from error
        except MemoryError as error:
            raise DeviceError(
                "There is too little memory for the speech model; free some, or lift ulimit -v."
            ) from error

    def knows(self, word: str) -> bool:
        return word.isprintable() and self._model.vosk_model_find_word(word) > 0

    def words(self, most: int) -> list[str]:
        return commonest_words(self._folder / LANGUAGE_MODEL, most)

    def decoder(self, sentences: Sequence[str], *, explain: bool = False) -> Decoder:
        sentences = [*sentences, "[unk]"]
        grammar = json.dumps(sentences, ensure_ascii=False)
        kaldi = self._vosk.KaldiRecognizer(self._model, HEARING_RATE, grammar)
        decoder = _VoskDecoder(kaldi, WordPairs(sentences) if explain else None)
        memory.give_back()  # from earlier decoders, and from reading this grammar
        return decoder


class _VoskDecoder:
    def __init__(self, kaldi: Any, pairs: WordPairs | None) -> None:
        self._kaldi, self._pairs = kaldi, pairs
        self._fed = self._began = 0  # samples; Vosk's clock runs on across utterances
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(MOST_GUESSES)

    def feed(self, samples: Samples) -> None:
        self._fed += len(samples)
        self._kaldi.AcceptWaveform(samples.tobytes())

    def adapt(self, samples: Samples) -> None:
        # A reset keeps the speaker's i-vector, and also any sound short of a whole chunk. So the
        # sound is made up to a chunk with its own opening, which is a pause.
        chunk, ahead = round(CHUNK * HEARING_RATE), round(LOOK_AHEAD * HEARING_RATE)
        padding = np.resize(samples[:ahead], ahead + -len(samples) % chunk)
        self.feed(np.concatenate([samples, padding]))
        self._kaldi.Reset()
        self._began = self._fed

    def so_far(self) -> tuple[str, ...]:
        return tuple(json.loads(self._kaldi.PartialResult()).get("partial", "").split())

    def finish(self) -> list[Guess]:
        began, self._began = self._began / HEARING_RATE, self._fed
        alternatives = json.loads(self._kaldi.FinalResult()).get("alternatives", ())
        return [self._guess(alternative, began) for alternative in alternatives] or [Guess(())]

    def _guess(self, alternative: dict[str, Any], began: float) -> Guess:
        timed = alternative.get("result", ())
        words = tuple(Word(w["word"], w["start"] - began, w["end"] - began) for w in timed)
        expected = self._pairs.score([word.text for word in words]) if self._pairs else None
        return Guess(words, alternative["confidence"], expected)


def _library() -> Any:
    """Vosk imports `requests` only to download models, which it is never asked to do."""
    stand_in = sys.modules.setdefault("requests", ModuleType("a stand-in, which saves 5 MB"))
    try:
        import vosk
    finally:
        if not stand_in.__spec__:
            del sys.modules["requests"]
    return vosk


def _check(folder: Path) -> None:
    if not folder.is_dir():
        raise DeviceError(f"There is no speech model in {folder}. {_REMEDY}")
    if name := model_checks.missing_file(folder):
        raise DeviceError(f"The speech model in {folder} lacks {name}. {_REMEDY}")


def _retuned(folder: Path, scratch: Path, only_words: bytes) -> Path:
    """The model with our decoding options, which Vosk takes only from a file inside it.

    Its language model is left out, since a grammar replaces it, and that saves 20 MB of memory.
    """
    shutil.copytree(folder, scratch, copy_function=_link, dirs_exist_ok=True)
    ours = (
        f"\n--frames-per-chunk={round(CHUNK * 100)}\n--beam={BEAM}"
        f"\n--max-active={MOST_PATHS}\n--min-active={FEWEST_PATHS}\n--beam-delta={SPARE_BEAM}"
        f"\n--lattice-beam={GUESS_BEAM}\n--prune-interval={UNSORTED_FRAMES}"
        f"\n--determinize-max-delay={UNSORTED_FRAMES}\n"
    )
    options = (folder / OPTIONS).read_bytes() + ours.encode()
    for name, contents in ((OPTIONS, options), (LANGUAGE_MODEL, only_words)):
        (scratch / name).parent.chmod(0o700)  # the copy of a read-only folder is read-only
        (scratch / name).unlink()  # or the write would follow the link into the user's folder
        (scratch / name).write_bytes(contents)
    return scratch


def _link(source: str, target: str) -> None:
    try:
        Path(target).symlink_to(Path(source).resolve())
    except OSError:  # Windows allows links only to administrators
        shutil.copyfile(source, target)


def _load(vosk: Any, folder: Path) -> Any:
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing more exact
        raise ValueError("Kaldi refused it") from error
