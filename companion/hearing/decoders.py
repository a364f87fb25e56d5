"""Keeps a decoder for each grammar, and replaces it when the table's words change."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

from companion.hearing import grammar
from companion.phrases.focus import Focus
from companion.understanding.meanings import warm_up
from drivers.recogniser import Decoder, Recogniser

# A decoder grows with all that it has heard, so it is replaced after this many utterances.
# Fewer saves memory, and costs CPU while each new one learns its way about.
LIFETIME = 30

Grammar = Callable[[Focus, Recogniser], list[str]]

# A thread for each, so that a question's small grammar never waits behind the large one.
_WORKSHOPS: dict[Grammar, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))


@dataclass
class _Kept:
    focus: Focus
    decoder: Future[Decoder]
    stand_in: Decoder | None = None  # the one that it replaces, which lacks only the newest names
    uses: int = 0


class Decoders:
    """At a `live` table they are made ahead, and an old one serves until the new one is ready.

    A recording can wait, so each is made when it is needed, and nothing depends on how quickly.
    """

    def __init__(self, recogniser: Recogniser, *, live: bool = False) -> None:
        self._recogniser, self._live = recogniser, live
        self._kept: dict[Grammar, _Kept] = {}

    def prepare(self, focus: Focus) -> None:
        """Start on those that this focus listens with, if they are lacking or have grown old."""
        self.keep_ready(_for_the_table(focus), focus)
        self.keep_ready(grammar.wordings, focus)

    def keep_ready(self, wanted: Grammar, focus: Focus) -> None:
        if self._live:
            self._find(wanted, focus)

    def drop(self, unwanted: Grammar) -> None:
        self._kept.pop(unwanted, None)

    def use(self, focus: Focus, *, addressed: bool) -> Decoder:
        return self.of(grammar.wordings if addressed else _for_the_table(focus), focus)

    def of(self, wanted: Grammar, focus: Focus) -> Decoder:
        kept = self._find(wanted, focus)
        kept.uses += 1
        return kept.stand_in or kept.decoder.result()

    def _find(self, wanted: Grammar, focus: Focus) -> _Kept:
        focus, kept = _all_that_matters(wanted, focus), self._kept.get(wanted)
        if not kept or kept.focus != focus or kept.uses >= LIFETIME:
            stand_in = self._retire(kept, focus) if kept else None
            making = _WORKSHOPS[wanted].submit(self._make, wanted, focus)
            kept = self._kept[wanted] = _Kept(focus, making, stand_in)
        if kept.decoder.done():
            kept.stand_in = None
        return kept

    def _retire(self, old: _Kept, focus: Focus) -> Decoder | None:
        """Gives what can stand in for its successor, if anything can."""
        is_ready = not old.decoder.cancel() and old.decoder.done() and not old.decoder.exception()
        if not self._live or _purpose(old.focus) != _purpose(focus):
            return None
        return old.decoder.result() if is_ready else old.stand_in

    def _make(self, wanted: Grammar, focus: Focus) -> Decoder:
        if self._live and wanted is grammar.wordings:
            warm_up(focus.phrasebook)
        explain = wanted in (grammar.spotting, grammar.answers)
        return self._recogniser.decoder(wanted(focus, self._recogniser), explain=explain)


def _all_that_matters(wanted: Grammar, focus: Focus) -> Focus:
    """To this grammar, so that it outlasts any other change."""
    plain = Focus(focus.phrasebook, focus.wake_word)
    if wanted is grammar.answers:
        return replace(plain, answers=focus.answers, dice_wanted=min(focus.dice_wanted, 1))
    return plain


def _purpose(focus: Focus) -> object:
    return focus.phrasebook.source, focus.wake_word, focus.answers


def _for_the_table(focus: Focus) -> Grammar:
    return grammar.answers if focus.answers and focus.bare_answers else grammar.spotting
