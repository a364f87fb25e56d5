"""The child process that turns text into sound, so that an engine can hang or crash alone.

It takes (text, words a minute), and sends ("sound", the bytes of a file) or ("fault", sentence).
To stay small it imports little but the one engine.
"""

import io
import json
import os
import sys
import tempfile
import threading
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drivers import memory
from drivers.child import Parent
from drivers.device import DeviceError

PIPER_WORDS_A_MINUTE = 185  # roughly the pace that its voices were recorded at
PIPER_CHARACTERS = 100  # at once; its memory grows with the length, and each cut is a pause

Render = Callable[[str, int], bytes]


class SystemEngine:
    """pyttsx3, which can only speak into a file."""

    def __init__(self, name: str) -> None:
        self._finished = threading.Event()
        self._errors: list[Exception] = []
        try:
            self._engine = self._new_engine()
        except Exception as error:
            raise DeviceError("The voice is missing; install espeak-ng.") from error
        self._voice = self._choose(name) if name else None

    def __call__(self, text: str, words_a_minute: int) -> bytes:
        if sys.platform == "linux":  # a file in memory works when every disk is full
            with os.fdopen(os.memfd_create("speech"), "rb") as file:
                self._save(text, words_a_minute, f"/proc/self/fd/{file.fileno()}")
                return file.read()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "speech.wav")
            self._save(text, words_a_minute, str(path))
            return path.read_bytes()

    def _new_engine(self) -> Any:
        import pyttsx3

        engine = pyttsx3.Engine()
        engine.connect("finished-utterance", lambda **_: self._finished.set())
        engine.connect("error", lambda exception, **_: self._errors.append(exception))
        return engine

    def _choose(self, name: str) -> str:
        voices = self._engine.getProperty("voices")
        alike = [v.id for v in voices if name.casefold() in f"{v.id} {v.name}".casefold()]
        self._engine.proxy.setBusy(False)  # or settings wait for the first sentence
        for voice in [name, *alike]:
            self._errors.clear()
            self._engine.setProperty("voice", voice)
            if not self._errors:  # a bad voice raises nothing
                return str(voice)
        raise DeviceError(f"There is no voice called {name}; change the setting.")

    def _save(self, text: str, words_a_minute: int, path: str) -> None:
        # On Windows an engine speaks only once. On macOS a used one begins a sentence before its
        # loop does, and the loop's first step is then to end it.
        if self._engine.driver_name != "espeak":
            self._engine = self._new_engine()
            if self._voice:
                self._engine.setProperty("voice", self._voice)
        self._finished.clear()
        self._engine.setProperty("rate", words_a_minute)
        self._engine.save_to_file(text, path)
        if self._engine.driver_name == "espeak":
            # This loop ends with the sentence. runAndWait() returns early the first time, and
            # later cancels a sentence that closely follows another.
            self._engine.proxy.startLoop(True)
        else:
            self._engine.runAndWait()
        self._finished.wait()


def piper_engine(model: str) -> Render:
    try:
        import onnxruntime
        from piper import PiperConfig, PiperVoice, SynthesisConfig
    except ImportError as error:
        raise DeviceError("Piper is not installed; install the piper extra.") from error
    memory.give_back_large_blocks_at_once(1 << 20)  # any less would slow each sentence
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except Exception as error:
        raise DeviceError("The Piper voice is missing or damaged; fetch it again.") from error
    voice = PiperVoice(session, config)

    def render(text: str, words_a_minute: int) -> bytes:
        pace = SynthesisConfig(
            length_scale=config.length_scale * PIPER_WORDS_A_MINUTE / words_a_minute
        )
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for piece in pieces(text):
                for chunk in voice.synthesize(piece, pace):
                    file.writeframes(chunk.audio_int16_bytes)
        memory.give_back()
        return buffer.getvalue()

    return render


def pieces(text: str) -> list[str]:
    """Short enough for Piper, and cut after punctuation where there is any."""
    cut = []
    while len(text) > PIPER_CHARACTERS:
        head = text[:PIPER_CHARACTERS]
        pause = max(head.rfind(f"{mark} ") for mark in ",;:.")
        end = pause + 1 or head.rfind(" ") + 1 or len(head)
        cut.append(text[:end])
        text = text[end:].lstrip()
    return [*cut, text]


def main() -> None:
    parent = Parent()
    engine, name = parent.arguments
    try:
        render = piper_engine(name) if engine == "piper" else SystemEngine(name)
    except DeviceError as error:
        parent.send("fault", str(error))
        return
    while True:
        parent.send("sound", render(*parent.inbox.get()))


if __name__ == "__main__":
    main()
