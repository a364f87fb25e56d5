"""A rough transcript of a clip, from a grammar of single words: enough to know a name by."""

from collections import Counter
from dataclasses import replace

import numpy as np

from companion.events import FreeWords, Heard, Hearing, HoldEnded
from companion.hearing.audio_buffer import FRAME_SAMPLES, level_of
from companion.hearing.decoders import Decoders
from companion.hearing.grammar import english, written
from companion.hearing.listening import louder
from companion.phrases.focus import Focus
from companion.phrases.words import Words
from drivers.recogniser import Decoder, Recogniser
from drivers.sound import HEARING_RATE, Sound

# How many times each is in the grammar.
ENGLISH, EACH_PLAYER = 60_000, 30
SILENT_OPENING = 0.36  # seconds; words out of a sentence have no pause to begin in
# Seconds, for which the reply waits. A longer clip keeps the words that were first heard in it.
ADAPTED_TO, LONGEST = 2.5, 10.0


def transcribed(hearing: Hearing, focus: Focus, decoders: Decoders) -> Hearing:
    """With words for what may be kept: free words, and a hold that may be a recording."""

    def written_down(run: FreeWords) -> FreeWords:
        if not run.sound or run.sound.seconds > LONGEST:
            return run
        return replace(run, text=_transcript(run.sound, decoders.of(dictation, focus)))

    if not isinstance(hearing, HoldEnded):
        return hearing.with_each_run(written_down) if isinstance(hearing, Heard) else hearing
    heard = hearing.heard and hearing.heard.with_each_run(written_down)
    is_a_command = heard and heard.sure and not (focus.recording and heard.chance)
    words = hearing.words if focus.may_record and not is_a_command else None
    return replace(hearing, heard=heard, transcript=written_down(words).text if words else "")


def _transcript(clip: Sound, decoder: Decoder) -> str:
    starts = range(0, len(clip.samples) - FRAME_SAMPLES, FRAME_SAMPLES)
    peak = max((level_of(clip.samples[at : at + FRAME_SAMPLES]) for at in starts), default=0.0)
    sound = np.pad(louder(clip.samples, peak), (round(SILENT_OPENING * HEARING_RATE), 0))
    decoder.adapt(sound[: round(ADAPTED_TO * HEARING_RATE)])
    decoder.feed(sound)
    return " ".join(word.text for word in decoder.finish()[0].words if word.text != "[unk]")


def dictation(focus: Focus, recogniser: Recogniser) -> list[str]:
    said: Counter[Words] = Counter((word,) for word in recogniser.usage.rarer)
    if players := focus.phrasebook.lists.get("player"):
        said.update(list(players.values) * EACH_PLAYER)
    return [*english(recogniser, ENGLISH), *written(said.elements(), recogniser)]
