"""Keeps the decoders for this moment ready. They are made on a thread of their own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from companion.hearing import grammar
from companion.phrases.focus import Focus
from drivers.recogniser import Decoder, Recogniser

# A decoder grows with all that it has heard, so it is replaced after this many utterances.
# Fewer saves memory, and costs CPU while each new one learns its way about.
LIFETIME = 30

Grammar = Callable[[Focus, Recogniser], list[str]]

_WORKSHOP = ThreadPoolExecutor(1, "grammars")


@dataclass
class _Kept:
    focus: Focus
    decoder: Future[Decoder]
    uses: int = 0


class Decoders:
    """One for each grammar. Asking for one that is still being made waits for it."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._kept: dict[Grammar, _Kept] = {}

    def prepare(self, focus: Focus) -> None:
        """Start on any that this focus lacks, or that have grown old."""
        self._find(_for_the_table(focus), focus, LIFETIME)
        self._find(grammar.wordings, focus, LIFETIME)

    def wait(self) -> None:
        """Until all that were started are ready."""
        wait([kept.decoder for kept in self._kept.values()])

    def use(self, focus: Focus, *, addressed: bool) -> Decoder:
        wanted = grammar.wordings if addressed else _for_the_table(focus)
        kept = self._find(wanted, focus, 2 * LIFETIME)  # in case nobody ever pauses
        kept.uses += 1
        return kept.decoder.result()

    def _find(self, wanted: Grammar, focus: Focus, lifetime: int) -> _Kept:
        answers = focus.answers if wanted is grammar.answers else None
        focus = Focus(focus.phrasebook, focus.wake_word, answers=answers)
        kept = self._kept.get(wanted)
        if not kept or kept.focus != focus or kept.uses >= lifetime:
            if kept:
                kept.decoder.cancel()
            kept = self._kept[wanted] = _Kept(focus, _WORKSHOP.submit(self._make, wanted, focus))
        return kept

    def _make(self, wanted: Grammar, focus: Focus) -> Decoder:
        return self._recogniser.decoder(wanted(focus, self._recogniser))


def _for_the_table(focus: Focus) -> Grammar:
    return grammar.answers if focus.answers and focus.bare_answers else grammar.spotting
