"""Mono 16-bit sound, in memory and in files."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.int16]

HEARING_RATE = 16_000  # what the recogniser's model was trained on
FULL_SCALE = 32_768
BLOCKS_AT_ONCE = 50  # from a file, as each reading costs more than hearing a silent block does
SILENT_BELOW = 0.004  # of a sound's peak; any higher and trimming clips a soft "f" or "th"


class NotAudio(Exception):
    """A file could not be read as sound. The message names it and says why."""


@dataclass(frozen=True, eq=False)
class Sound:
    samples: Samples
    rate: int = HEARING_RATE

    @classmethod
    def read(cls, path: Path) -> Self:
        with _opened(path) as file:
            return cls(_mono(file.read(dtype="float32", always_2d=True)), file.samplerate)

    @classmethod
    def decode(cls, file: bytes) -> Self:
        """The contents of a sound file, in any format."""
        try:
            frames, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
        except soundfile.SoundFileError as error:
            raise NotAudio("That is not an audio file; use WAV, FLAC or Ogg.") from error
        return cls(_mono(frames), rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at_rate(self, rate: int) -> "Sound":
        if rate == self.rate:
            return self
        return Sound(_quantised(soxr.resample(_scaled(self.samples), self.rate, rate)), rate)

    def at_volume(self, volume: float) -> "Sound":
        return Sound(_quantised(_scaled(self.samples) * np.float32(volume)), self.rate)

    def trimmed(self) -> "Sound":
        """Without the silence at either end."""
        level = np.abs(_scaled(self.samples))
        audible = np.flatnonzero(level > level.max(initial=0) * SILENT_BELOW)
        start, end = (audible[0], audible[-1] + 1) if len(audible) else (0, 0)
        return Sound(self.samples[start:end], self.rate)

    def as_wav(self) -> bytes:
        buffer = io.BytesIO()
        soundfile.write(buffer, self.samples, self.rate, format="WAV", subtype="PCM_16")
        return buffer.getvalue()

    def as_opus(self) -> bytes:
        """An Ogg file, of about a tenth the size."""
        buffer, speech = io.BytesIO(), self.at_rate(HEARING_RATE)  # Opus takes only a few rates
        soundfile.write(buffer, speech.samples, speech.rate, format="OGG", subtype="OPUS")
        return buffer.getvalue()


class Downmixer:
    """Turns a stream in any device's format into what the recogniser hears."""

    def __init__(self, rate: int) -> None:
        self._resampler = None
        if rate != HEARING_RATE:
            # The higher qualities hold sound back for longer, and speech gains nothing by them.
            self._resampler = soxr.ResampleStream(rate, HEARING_RATE, 1, quality="LQ")

    def __call__(self, frames: NDArray[np.float32]) -> Samples:
        """Convert the next frames, which have a column for each channel."""
        if self._resampler is None:
            return _mono(frames)
        return _quantised(self._resampler.resample_chunk(frames.mean(axis=1)))


@dataclass(frozen=True)
class LeadIn:
    """What was said just before a short clip, as "call me" is before a name."""

    sound: Sound
    words: str


def stream_file(path: Path, block_seconds: float) -> Iterator[Samples]:
    """A recording of any length, a block at a time, as a microphone would deliver it."""
    with _opened(path) as file:
        downmix = Downmixer(file.samplerate)
        size = max(1, round(HEARING_RATE * block_seconds))
        at_once = max(1, round(file.samplerate * block_seconds * BLOCKS_AT_ONCE))
        while len(frames := file.read(at_once, dtype="float32", always_2d=True)):
            samples = downmix(frames)
            yield from (samples[start : start + size] for start in range(0, len(samples), size))


@contextmanager
def _opened(path: Path) -> Iterator[soundfile.SoundFile]:
    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            yield file
    except OSError as error:
        raise NotAudio(f"I can't read {path.name}: {error.strerror or error}.") from error
    except soundfile.SoundFileError as error:
        raise NotAudio(f"{path.name} is not an audio file; use WAV, FLAC or Ogg.") from error


def _mono(frames: NDArray[np.float32]) -> Samples:
    return _quantised(frames.mean(axis=1))


def _scaled(samples: Samples) -> NDArray[np.float32]:
    return samples.astype(np.float32) / np.float32(FULL_SCALE)


def _quantised(wave: NDArray[np.float32]) -> Samples:
    whole = np.rint(np.nan_to_num(wave) * FULL_SCALE).clip(-FULL_SCALE, FULL_SCALE - 1)
    return np.asarray(whole, dtype=np.int16)
