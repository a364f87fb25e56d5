"""Chooses a name's soundalikes: by its phonemes if it was written, and by ear if it was said."""

from collections.abc import Sequence, Set

from companion.hearing.rough_transcripts import guesses_at
from companion.soundalikes.nearness import Nearness
from drivers.recogniser import Recogniser
from drivers.sound import Sound

KEPT = 3  # for each name; more hears it from more voices, and finds it in more talk
AUDITIONED = 25  # for each way that a recording has been written down
# Places among the recogniser's words. The commonest would be found in all talk.
COMMONEST, RAREST = 300, 70_000


class Search:
    """It takes some 10 MB, so make one when there are names to look for."""

    def __init__(self, recogniser: Recogniser, reserved: Set[str]) -> None:
        self._recogniser = recogniser
        words = recogniser.words(RAREST)[COMMONEST:]
        self._nearness = Nearness([w for w in words if w.isalpha() and w[1:] and w not in reserved])

    def for_written(self, word: str) -> list[str]:
        return self._near(word, KEPT)

    def for_recorded(self, clip: Sound, spellings: Sequence[str]) -> list[str]:
        """`spellings` are what it has been taken for."""
        near = [each for spelling in spellings for each in self._near(spelling, AUDITIONED)]
        guesses = guesses_at(clip, self._recogniser.decoder(near)) if near else []
        return list(dict.fromkeys(filter(None, guesses)))[:KEPT]

    def _near(self, name: str, most: int) -> list[str]:
        return [" ".join(words) for words in self._nearness.by_sound(name, most)]
