"""Keeps a decoder ready for each vocabulary in use, within a Pi's memory."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from companion.hearing.grammar import dictation, only_calls, only_commands, only_faces, sentences
from companion.phrases.focus import Focus
from drivers.recogniser import Decoder, Recogniser

KEPT = 4  # each grows to about 15 MB; one that was not kept takes a moment to make again
# A decoder grows with all that it has heard, so it is replaced after this many utterances.
# Fewer saves memory, and costs CPU while each new one learns its way about.
LIFETIME = 30


@dataclass
class _Kept:
    sentences: list[str]  # which take longer to write than the decoder takes to make
    decoder: Decoder | None = None
    uses: int = 0


class Decoders:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._kept: dict[tuple[Focus, bool], _Kept] = {}  # the longest unused first
        self._calls = lru_cache(maxsize=1)(partial(only_calls, recogniser=recogniser))

    def prepare(self, focus: Focus) -> None:
        """Do any slow work now, while nobody is waiting for it."""
        self._decoder(self._find(_key(focus, held=False)), LIFETIME)

    def prepare_to_be_addressed(self, focus: Focus) -> None:
        """Likewise. This grammar is the slowest to make."""
        self.prepare(replace(focus, answers=None, recording=False, woken=True))

    def use(self, focus: Focus, *, held: bool = False) -> Decoder:
        kept = self._find(_key(focus, held))
        decoder = self._decoder(kept, 2 * LIFETIME)  # in case nobody ever pauses
        kept.uses += 1
        return decoder

    def for_dictation(self, focus: Focus) -> Decoder:
        """For free words. It is not kept, as it is seldom wanted."""
        return self._recogniser.decoder(dictation(focus, self._recogniser))

    def for_commands(self, focus: Focus) -> Decoder:
        """One that knows no talk. It is not kept, as it is quickly made."""
        return self._recogniser.decoder(only_commands(focus, self._recogniser))

    def for_calls(self, focus: Focus) -> Decoder:
        """For the wake word in running talk. Only its sentences are kept."""
        return self._recogniser.decoder(self._calls(Focus(focus.phrasebook, focus.wake_word)))

    def for_faces(self, focus: Focus) -> Decoder:
        return self._recogniser.decoder(only_faces(focus.wake_word))

    def _decoder(self, kept: _Kept, lifetime: int) -> Decoder:
        if not kept.decoder or kept.uses >= lifetime:
            kept.decoder, kept.uses = None, 0  # so that the two are never in memory at once
            kept.decoder = self._recogniser.decoder(kept.sentences)
        return kept.decoder

    def _find(self, key: tuple[Focus, bool]) -> _Kept:
        if not (kept := self._kept.pop(key, None)):
            if len(self._kept) == KEPT:
                del self._kept[min(self._kept, key=lambda old: _worth(old, key))]
            focus, held = key
            kept = _Kept(sentences(focus, self._recogniser, held=held))
        self._kept[key] = kept
        return kept


def _key(focus: Focus, held: bool) -> tuple[Focus, bool]:
    """Just after the wake word, it expects what it would in a hold."""
    held |= focus.woken
    answers = focus.answers if held or focus.bare_answers else None
    return Focus(
        focus.phrasebook,
        focus.wake_word,
        focus.hands_free,
        answers,
        recording=held and focus.recording,
    ), held


def _worth(kept: tuple[Focus, bool], new: tuple[Focus, bool]) -> int:
    """Least for a game that has moved on, and most for the two that are always wanted."""
    focus = kept[0]
    if focus.phrasebook is not new[0].phrasebook:
        return 0
    return 1 if focus.answers or focus.recording else 2
