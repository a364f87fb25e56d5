"""Moonshine, an open-vocabulary speech model, as ONNX Runtime runs it."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivers import memory
from drivers.device import DeviceError
from drivers.sound import HEARING_RATE, LeadIn, Sound

ENCODER, DECODER, TOKENS = (
    "encoder_model.onnx",
    "decoder_model_merged_quantized.onnx",
    "tokenizer.json",
)
SHA256 = {
    ENCODER: "153e128e7abd64a74ee47f2c3f585c3171c4d46cbb368b032827934c4e01e779",
    DECODER: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    TOKENS: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
}
START, END = 1, 2  # tokens
HEADS, HEAD_SIZE = 8, 52
PEAK = 0.7
TOKENS_A_SECOND = 6.5  # its makers' limit: nobody speaks faster, so any more is a loop
LONGEST_PIECE = 15 * HEARING_RATE  # its memory grows with the length
PAUSE = HEARING_RATE // 4
# Four times or more, since people do say "no, no, no".
_LOOP = re.compile(r"(?<!\S)(\S.*?)(?:\W+\1\b){3,}", re.IGNORECASE)

Wave = NDArray[np.float32]


class Moonshine:
    """Its two halves are loaded in turn for each clip, which costs a second and saves 100 MB."""

    def __init__(self, folder: Path) -> None:
        check_files(folder)
        self._folder, self._spellings = folder, _spellings(folder / TOKENS)
        _session(folder / ENCODER)  # so that it fails now, if it cannot run here

    def transcribe(self, sound: Sound, lead_in: LeadIn | None = None) -> str:
        """It hears any lead-in, and is told the words of it, so that it writes only the rest."""
        sounds = (lead_in.sound, sound) if lead_in else (sound,)
        opening = list(self._tokens_of(f" {lead_in.words.capitalize()}")) if lead_in else []
        wave = np.concatenate([s.at_rate(HEARING_RATE).samples for s in sounds], dtype=np.float32)
        waves = [np.pad(w * (PEAK / np.abs(w).max()), PAUSE) for w in pieces(wave) if w.any()]
        encoder = _session(self._folder / ENCODER)
        encoded = [encoder.run(None, {"input_values": wave[None]})[0] for wave in waves]
        del encoder
        decoder = _session(self._folder / DECODER)
        limits = (round(len(wave) / HEARING_RATE * TOKENS_A_SECOND) for wave in waves)
        texts = map(self._spelt, map(partial(_tokens, decoder, opening), encoded, limits))
        text = " ".join(filter(None, texts)).lstrip(",:;. ")
        return text[:1].upper() + text[1:]

    def _tokens_of(self, text: str) -> Iterator[int]:
        """The longest each time. There is one for every byte, so any text can be spelt."""
        tokens, rest = {spelt: token for token, spelt in self._spellings.items()}, text.encode()
        while rest:
            length = next(n for n in range(len(rest), 0, -1) if rest[:n] in tokens)
            yield tokens[rest[:length]]
            rest = rest[length:]

    def _spelt(self, tokens: Iterator[int]) -> str:
        spelt = b"".join(self._spellings.get(token, b"") for token in tokens)
        return without_loops(spelt.decode(errors="ignore").strip())


def check_files(folder: Path) -> None:
    """Damaged weights may well load, and then write nonsense."""
    for name, sha256 in SHA256.items():
        try:
            with (folder / name).open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise DeviceError("The transcriber's model is missing; run companion fetch.") from error
        if found != sha256:
            raise DeviceError("The transcriber's model is damaged; run companion fetch.")


def pieces(wave: Wave) -> Iterator[Wave]:
    """Short enough for the model, and each cut at the quietest moment of its second half."""
    while len(wave) > LONGEST_PIECE:
        half = LONGEST_PIECE // 2
        energy = np.cumsum(np.square(wave[half:LONGEST_PIECE], dtype=np.float64))
        cut = half + int((energy[PAUSE:] - energy[:-PAUSE]).argmin()) + PAUSE // 2
        yield wave[:cut]
        wave = wave[cut:]
    yield wave


def without_loops(text: str) -> str:
    return _LOOP.sub(r"\1", text)


def _session(file: Path) -> Any:
    import onnxruntime

    memory.give_back()  # from the other half
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are for hearing and speaking
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest clip
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.disable_prepacking", "1")  # a copy of the weights
    return onnxruntime.InferenceSession(str(file), options, ["CPUExecutionProvider"])


def _tokens(decoder: Any, opening: list[int], encoded: Wave, limit: int) -> Iterator[int]:
    """The likeliest each time, until the end or the limit."""
    names = [given.name for given in decoder.get_inputs() if given.name.startswith("past")]
    past = dict.fromkeys(names, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
    latest = [START, *opening]
    for step in range(limit):
        given = {
            "input_ids": np.array([latest], np.int64),
            "encoder_hidden_states": encoded,
            "use_cache_branch": np.array([step > 0]),
        }
        scores, *present = decoder.run(None, given | past)
        if (token := int(scores[0, -1].argmax())) == END:
            return
        yield token
        latest = [token]
        # What it has worked out about the sound is only given at the first step.
        past |= {n: p for n, p in zip(names, present, strict=True) if not step or "decoder" in n}


def _spellings(file: Path) -> dict[int, bytes]:
    """Each token is part of a word, or one byte, as in <0xC3>, or a marker, as in <unk>."""
    vocabulary = json.loads(file.read_bytes())["model"]["vocab"]
    return {
        token: bytes.fromhex(text[3:5])
        if text.startswith("<0x")
        else text.replace("▁", " ").encode()
        for text, token in vocabulary.items()
        if token > END
    }
