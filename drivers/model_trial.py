"""The process in which an unknown Vosk model is tried, so that a crash takes nothing else down."""

import json

import numpy as np

from drivers.child import Parent
from drivers.model_checks import require_address_space
from drivers.sound import HEARING_RATE


def main() -> None:
    parent = Parent()
    folder, words = parent.arguments
    import vosk

    require_address_space()
    decoder = vosk.KaldiRecognizer(vosk.Model(folder), HEARING_RATE, json.dumps([*words, "[unk]"]))
    decoder.SetWords(True)
    decoder.SetMaxAlternatives(2)
    noise = np.random.default_rng(0).normal(0, 3000, 2 * HEARING_RATE)
    decoder.AcceptWaveform(noise.astype(np.int16).tobytes())
    json.loads(decoder.FinalResult())
    parent.send("sound")


if __name__ == "__main__":
    main()
