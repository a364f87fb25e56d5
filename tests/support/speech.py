"""Synthetic speech for tests, from Flite."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from drivers.sound import HEARING_RATE, Sound

VOICES = ("slt", "rms", "awb", "kal16")


@cache
def say(text: str, voice: str = "slt") -> Sound:
    """The words at 16 kHz, with Flite's own short silence either side."""
    assert voice in VOICES, "Flite would quietly use another voice"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True, timeout=60)
        sound = Sound.read(path).at_rate(HEARING_RATE)
    sound.samples.flags.writeable = False  # every test shares it
    return sound
