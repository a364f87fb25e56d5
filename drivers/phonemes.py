"""How eSpeak would say words that may be in no dictionary."""

import re
import subprocess
from collections.abc import Sequence

PATIENCE = 120.0  # seconds; nobody is waiting

Phonemes = tuple[str, ...]  # in eSpeak's own notation, without stresses


def phonemes_of(words: Sequence[str]) -> dict[str, Phonemes]:
    """Nothing, on a machine that has no eSpeak."""
    speak = ["espeak-ng", "-q", "-x", "--sep= ", "-v", "en-us"]
    try:
        said = subprocess.run(
            speak, input="\n".join(words), capture_output=True, encoding="utf-8", timeout=PATIENCE
        ).stdout
        lines = (re.sub(r"[',;:#%=!_|-]", "", line).split() for line in said.splitlines())
        return dict(zip(words, map(tuple, lines), strict=True))
    except (OSError, subprocess.TimeoutExpired, ValueError):
        return {}
