"""Folders of clips: reading one of real recordings, and making one in synthetic voices."""

import csv
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.hearing import lines
from companion.problem import Problem
from drivers.sound import HEARING_RATE, Sound

FLITE_VOICES = ("slt", "rms", "awb", "kal16")
PLAYERS = ("Nora", "Jim", "Hassan")
COLUMNS = ("file", "kind", "game", "voice", "text")

Voice = Callable[[str], Sound]


@dataclass(frozen=True)
class Clip:
    sound: Sound
    kind: str = "command"  # or "near" for a near miss, or "answer"; any other kind is talk
    game: str = ""
    text: str = ""

    @property
    def is_talk(self) -> bool:
        return self.kind not in ("command", "near", "answer")


def read_folder(folder: Path) -> list[Clip]:
    try:
        with (folder / "clips.tsv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
        return [
            Clip(
                Sound.read(folder / r["file"]).at_rate(HEARING_RATE),
                r["kind"],
                r["game"],
                r["text"],
            )
            for r in rows
        ]
    except (OSError, KeyError, UnicodeDecodeError) as error:
        raise Problem(
            f"{folder} needs a clips.tsv with the columns {', '.join(COLUMNS)}."
        ) from error


def make_folder(folder: Path, speakers: dict[str, Voice]) -> None:
    """Every voice says every command and half the near misses, and they share out the talk."""
    rows = ["\t".join(COLUMNS)]
    for turn, (name, voice) in enumerate(speakers.items()):
        dice = random.Random(name)
        for number, (kind, game, line) in enumerate(_script(turn, len(speakers))):
            text, file = lines.filled(line, PLAYERS, dice), f"{name}-{number:03}.wav"
            (folder / file).write_bytes(voice(text).as_wav())
            rows.append("\t".join((file, kind, game, name, text)))
    (folder / "clips.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")


def voices(piper_files: Sequence[Path]) -> dict[str, Voice]:
    flite: dict[str, Voice] = {name: partial(_flite, name) for name in FLITE_VOICES}
    return flite | {file.stem: partial(_piper, file) for file in piper_files}


def _script(turn: int, speakers: int) -> Iterator[tuple[str, str, str]]:
    for game, commands in lines.COMMANDS.items():
        yield from (("command", game, line) for line in lines.split(commands))
    yield from (("near", "", line) for line in lines.split(lines.NEAR_MISSES)[turn % 2 :: 2])
    yield from (("answer", "", line) for line in lines.split(lines.ANSWERS))
    yield from (("talk", "", line) for line in lines.talk()[turn::speakers])


@cache
def _flite(voice: str, text: str) -> Sound:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        try:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        except FileNotFoundError as error:
            raise Problem("Synthetic clips need the program flite; install it.") from error
        return _tight(Sound.read(path))


@cache
def _piper(file: Path, text: str) -> Sound:
    chunks = list(_piper_voice(file).synthesize(text))
    samples = np.concatenate([chunk.audio_int16_array for chunk in chunks])
    return _tight(Sound(samples, chunks[0].sample_rate))


@cache
def _piper_voice(file: Path):
    from piper import PiperVoice

    return PiperVoice.load(file)


def _tight(sound: Sound) -> Sound:
    """Cut where the speech ends, so that delays are not flattered by a voice's own hiss."""
    samples = sound.at_rate(HEARING_RATE).samples
    level = np.abs(samples.astype(float))
    loud = np.flatnonzero(level > level.max() / 50)
    return Sound(samples[max(0, loud[0] - 160) : loud[-1] + 160])
