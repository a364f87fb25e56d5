"""Chooses a name's soundalikes: by its phonemes if it was written, and by ear if it was said."""

from collections.abc import Sequence, Set
from itertools import chain

import numpy as np

from companion.soundalikes.nearness import Nearness, other_readings
from drivers.recogniser import Decoder, Recogniser
from drivers.sound import Sound

# For each name. More hears it from more voices, and finds it in more talk.
BY_PHONEMES, BY_EACH_OTHER_READING, IN_ANY_WORDS, IN_SHORT_WORDS = 3, 3, 5, 2
# Places among the recogniser's words. The commonest would be found in all talk.
COMMONEST, RAREST = 300, 70_000
SHORT = 4  # letters


class Search:
    """It takes some 50 MB while it works, so make one when there are names to look for."""

    def __init__(self, recogniser: Recogniser, reserved: Set[str]) -> None:
        self._recogniser = recogniser
        rarer = recogniser.words(RAREST)[COMMONEST:]
        self._words = [w for w in rarer if w.isalpha() and w[1:] and w not in reserved]

    def for_written(self, words: Sequence[str]) -> list[list[str]]:
        if not words:
            return []
        nearest = Nearness(self._words).nearest

        def for_one(word: str) -> list[str]:
            others = (nearest(reading, BY_EACH_OTHER_READING) for reading in other_readings(word))
            return list(dict.fromkeys(chain(nearest(word, BY_PHONEMES), *others)))

        return list(map(for_one, words))

    def for_recorded(self, clips: Sequence[Sound]) -> list[list[str]]:
        """Short words can piece together a name that no one word is like."""
        if not clips:
            return []
        whole = self._heard(clips, self._words, IN_ANY_WORDS)
        pieces = self._heard(clips, [w for w in self._words if len(w) <= SHORT], IN_SHORT_WORDS)
        return [one + other for one, other in zip(whole, pieces, strict=True)]

    def _heard(self, clips: Sequence[Sound], words: Sequence[str], most: int) -> list[list[str]]:
        """Each word is as likely as any other, so the sound alone decides."""
        decoder = self._recogniser.decoder(words)
        found = (dict.fromkeys(filter(None, guesses_at(clip, decoder))) for clip in clips)
        return [list(guesses)[:most] for guesses in found]


def guesses_at(clip: Sound, decoder: Decoder) -> list[str]:
    """Those that score alike are spellings of one sound, as Lucy and Lucie are, so one will do."""
    sound = np.pad(clip.samples, (5760, 0))
    decoder.adapt(sound)
    decoder.feed(sound)
    by_sound: dict[float, str] = {}
    for guess in decoder.finish():
        words = " ".join(word.text for word in guess.words if word.text != "[unk]")
        by_sound.setdefault(round(guess.score, 2), words)
    return list(by_sound.values())
