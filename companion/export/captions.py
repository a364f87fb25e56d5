"""What is shown in print for each clip."""

from dataclasses import dataclass
from itertools import zip_longest

from companion.export.evening import Evening
from companion.export.free_words import placeholder
from companion.game_api.free_text import Clip, pieces, written_out
from companion.prose import capital

MACHINE_HEARD = "Machine-heard: a rough transcript of a recording, which may be wrong."


@dataclass(frozen=True)
class Caption:
    """What is shown for a clip."""

    clip: Clip
    heard: str
    is_playable: bool
    absence: str  # what stands in its place, if it has no words
    is_first: bool  # a name that was said aloud comes up again and again


class Captions:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._is_playable: dict[str, bool] = {}  # the sounds themselves would fill a Pi's memory
        self.any_heard = False

    def __call__(self, text: str) -> list[str | Caption]:
        """The text in pieces, with typed words written out."""
        parts = pieces(written_out(text, self._evening.typed))
        return [
            part if isinstance(part, str) else self._caption(part, place == 0, after is not None)
            for place, (part, after) in enumerate(zip_longest(parts, parts[1:]))
        ]

    def _caption(self, clip: Clip, opens: bool, goes_on: bool) -> Caption:
        if is_first := clip.id not in self._is_playable:
            self._is_playable[clip.id] = self._evening.is_playable(clip.id)
        heard = self._evening.transcript(clip)
        if goes_on:  # the sentence that it is in has a stop of its own
            heard = heard.rstrip(".")
        self.any_heard |= bool(heard)
        is_playable = self._is_playable[clip.id]
        absence = placeholder(clip, erased=self._evening.is_erased(clip.id), lost=not is_playable)
        return Caption(clip, capital(heard) if opens else heard, is_playable, absence, is_first)
