"""The companion, and the two things that one would otherwise build: each hears a recording."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from companion.command import Command
from companion.events import Heard, Woken
from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.ear import Ear
from companion.phrases.choices import NUMBERS
from companion.phrases.focus import WOKEN_FOR, Focus
from companion.phrases.phrase_file import Slot
from companion.phrases.words import Words, words_of
from drivers.recogniser import Recogniser
from drivers.sound import HEARING_RATE, Samples, Sound

STOCK_BLOCK = 4000  # samples, as in Vosk's own examples


@dataclass(frozen=True)
class Acted:
    at: float
    text: str
    command: Command | None  # None if it would only ask or chime


class Companion:
    """Listens for everything that the game has."""

    def __init__(self, recogniser: Recogniser, sensitivity: int = 3) -> None:
        self._recogniser, self._sensitivity = recogniser, sensitivity

    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]:
        ear = Ear(self._recogniser, self._sensitivity)
        ear.attend(focus)
        woken_until = 0.0
        for at, block in _blocks(sound, FRAME_SAMPLES):
            for hearing in ear.hear(block):
                woken_until = at + WOKEN_FOR if isinstance(hearing, Woken) else 0.0
                if isinstance(hearing, Heard):
                    yield Acted(at, hearing.text, hearing.command if hearing.sure else None)
                else:
                    yield Acted(at, type(hearing).__name__, None)
            ear.attend(replace(focus, woken=at < woken_until))


class StockVosk:
    """The commands and `[unk]` as a grammar, acting on any command found in a result."""

    def __init__(self, model: Path, said: Iterable[str]) -> None:
        import vosk

        self._vosk, self._model, self._said = vosk, vosk.Model(str(model)), list(said)

    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]:
        known = commands_of(focus, self._said)
        grammar = json.dumps([*known, "[unk]"])
        kaldi = self._vosk.KaldiRecognizer(self._model, HEARING_RATE, grammar)
        for at, block in _blocks(sound, STOCK_BLOCK):
            if kaldi.AcceptWaveform(block.tobytes()):
                yield from _found(at, json.loads(kaldi.Result())["text"], known)


class PocketSphinx:
    """The same commands as a JSGF grammar, on the utterances that its own endpointer finds."""

    def __init__(self, said: Iterable[str]) -> None:
        import pocketsphinx

        self._sphinx, self._said = pocketsphinx, list(said)
        self._decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL", bestpath=False)

    def hear(self, sound: Sound, focus: Focus) -> Iterator[Acted]:
        decoder, known = self._decoder, commands_of(focus, self._said)
        every = (tuple(text.split()) for text in known)
        rule = _factored([words for words in every if all(map(decoder.lookup_word, words))])
        decoder.add_jsgf_string("game", f"#JSGF V1.0; grammar game; public <command> = {rule};")
        decoder.activate_search("game")
        endpointer = self._sphinx.Endpointer(vad_mode=self._sphinx.Vad.STRICT)
        speech = b""
        for at, block in _blocks(sound, endpointer.frame_bytes // 2):
            speech += endpointer.process(block.tobytes()) or b""
            if speech and not endpointer.in_speech:
                decoder.start_utt()
                decoder.process_raw(speech, full_utt=True)
                decoder.end_utt()
                speech = b""
                yield from _found(at, decoder.hyp().hypstr if decoder.hyp() else "", known)


def commands_of(focus: Focus, said: Iterable[str]) -> dict[str, Command]:
    """The hands-free commands with numbers up to ten, and any others said; longest first."""
    book = focus.phrasebook

    def ways(part: str | Slot) -> Sequence[Words]:
        if isinstance(part, str):
            return [(part,)]
        choices = book.lists[part.choices]
        return list(choices.values)[1:11] if choices is NUMBERS else list(choices.values)

    free = (product(*map(ways, p.parts)) for p in book.patterns if p.hands_free)
    every = {sum(parts, ()) for pattern in free for parts in pattern} | set(map(words_of, said))
    ordered = sorted(every, key=lambda words: (-len(words), words))
    return {
        " ".join(words): match.command for words in ordered if (match := focus.overheard(words))
    }


def _factored(commands: Sequence[Words]) -> str:
    """A JSGF rule that shares beginnings and endings. A flat list is far slower to search."""
    firsts: dict[str, list[str]] = defaultdict(list)
    for first in dict.fromkeys(words[0] for words in commands if words):
        firsts[_factored([words[1:] for words in commands if words[:1] == (first,)])].append(first)
    ways = " | ".join(f"({' | '.join(words)}) {rest}" for rest, words in firsts.items())
    return ways and (f"[{ways}]" if () in commands else f"({ways})")


def _found(at: float, text: str, known: dict[str, Command]) -> Iterator[Acted]:
    if command := next((command for command in known if f" {command} " in f" {text} "), None):
        yield Acted(at, command, known[command])


def _blocks(sound: Sound, size: int) -> Iterator[tuple[float, Samples]]:
    for end in range(size, len(sound.samples) + 1, size):
        yield end / HEARING_RATE, sound.samples[end - size : end]
