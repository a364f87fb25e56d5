"""What is shown in print for each clip."""

import re
from dataclasses import dataclass

from companion.export.evening import Evening
from companion.export.free_words import placeholder
from companion.game_api.free_text import Clip, pieces, written_out
from companion.game_api.sentences import PLAIN_WORDS
from companion.prose import capital

MACHINE_HEARD = "Machine-heard: a rough transcript of a recording, which may be wrong."

_MID_SENTENCE = re.compile(r"[\w,;] $")
_NEVER_CAPITALISED = PLAIN_WORDS - {"i", "ok", "will"}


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

    def __call__(self, text: str, is_a_title: bool = False) -> list[str | Caption]:
        """The text in pieces, with typed words written out."""
        parts = pieces(written_out(text, self._evening.typed))
        return [
            part
            if isinstance(part, str)
            else self._caption(part, str(before), bool(after) or is_a_title)
            for before, part, after in zip(["", *parts], parts, [*parts[1:], ""], strict=False)
        ]

    def _caption(self, clip: Clip, before: str, needs_no_stop: bool) -> Caption:
        """The transcriber writes each clip as a sentence, though it may be only a part of one."""
        if is_first := clip.id not in self._is_playable:
            self._is_playable[clip.id] = self._evening.is_playable(clip.id)
        heard, is_within = self._evening.transcript(clip), _MID_SENTENCE.search(before)
        if needs_no_stop or is_within:
            heard = heard.rstrip(".")
        if is_within and heard.partition(" ")[0].lower() in _NEVER_CAPITALISED:
            heard = heard[0].lower() + heard[1:]
        self.any_heard |= bool(heard)
        is_playable = self._is_playable[clip.id]
        absence = placeholder(clip, erased=self._evening.is_erased(clip.id), lost=not is_playable)
        return Caption(clip, heard if before else capital(heard), is_playable, absence, is_first)
