"""Free words said with a command, and names said again: `python -m benchmarks.free_words`.

Everything is spoken by synthetic voices in a quiet room, and goes through the whole program.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path

import click
from scipy.signal import correlate

from benchmarks.hearing import clips, lines
from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.room import ROOMS, Recording, record
from companion.phrases.words import words_of
from drivers.recogniser import VoskRecogniser
from drivers.sound import Sound
from tests.support.sitting import Sitting

PLAYING = ("skip introductions", "next scene", "set Beth to nine story dice")
NAMES = "Harriet|Victor|Sophie|Duncan|Miranda|Felix|Rachel|Benjamin|Clara|Edward|Ursula|Patrick"
PLACES = (
    "the lighthouse|the bakery|the old mill|the railway station|the library|the harbor"
    "|the hospital|the casino|the farm|the museum|the swimming pool|the courthouse"
)
FACTS = (
    "the mayor owes everybody money|it has rained for three weeks|her brother is in prison"
    "|the bridge is closed at night|there is a key under the mat|the doctor is not who he says"
)
SIDES = "she tells the truth|he runs away|they miss the last train|the dog finds the letter"
# How the game stands, the command, and what it is said with.
COMMANDS = (
    ((), "add a location called", PLACES),
    ((), "Beth is playing", NAMES),
    (PLAYING, "Beth adds a fact,", FACTS),
    (PLAYING, "Beth wants to bring in a new character called", NAMES),
    (PLAYING, "make a note,", FACTS),
    (PLAYING, "the first side is", SIDES),
    (PLAYING, "the second side is", SIDES),
)
# Naming, what comes between, and using the name.
USES = (
    ("Beth is playing {}", PLAYING, "{} spends two", NAMES),
    ("add a location called {}", ("add a location", *PLAYING), "this scene is at {}", PLACES),
)
# Seconds by which a clip may miss the start of its words, and their end, which the room prolongs.
CLOSE, ECHO = 0.15, 0.3


class Room:
    def __init__(self, folder: Path, talk: list[Clip]) -> None:
        self._talk, self._folders = talk, (folder / str(number) for number in count())
        self._model = Path(os.environ["COMPANION_MODEL"])
        self._recogniser = VoskRecogniser(self._model)

    def table(self) -> Sitting:
        return Sitting(next(self._folders), model=self._model)

    def start_of(self, ending: str, said: Recording, text: str) -> float:
        """By a decoder that knows only this sentence."""
        decoder = self._recogniser.decoder([" ".join(words_of(f"companion {text}"))] * 20)
        decoder.feed(said.sound.samples)
        return decoder.finish()[0].words[-len(words_of(ending))].start

    def say(self, table: Sitting, voice: Voice, text: str) -> Recording:
        file = table.settings.data_dir / "said.wav"
        said = record([Clip(voice(f"Companion, {text}."))], ROOMS["quiet"], self._talk)
        file.write_bytes(said.sound.as_wav())
        table(f"/audio {file}")
        return said


def same_breath(room: Room, voices: Iterator[Voice]) -> Iterator[tuple[str, bool]]:
    for setup, opening, endings in COMMANDS:
        for words, voice in zip(endings.split("|"), voices, strict=False):
            with room.table() as spoken, room.table() as typed:
                spoken("#", *setup)
                said = room.say(spoken, voice, text := f"{opening} {words}")
                typed(*setup, text)
                span = room.start_of(words, said, text), said.spans[0][1]
                files = spoken.settings.data_dir.glob("clips/*.wav")
                off = [_off_by(Sound.read(file), said.sound, *span) for file in files]
                is_cut = [abs(a) <= CLOSE and -CLOSE <= b <= CLOSE + ECHO for a, b in off] == [True]
                note = f"{text}: {spoken.daemon.box.last_reply} {off}"
                yield note, is_cut and _game(spoken) == _game(typed)


def said_again(room: Room, voices: Iterator[Voice]) -> Iterator[tuple[str, bool]]:
    for naming, between, use, names in USES:
        for name in names.split("|"):
            with room.table() as spoken, room.table() as typed:
                room.say(spoken, next(voices), naming.format(name))
                spoken(*between)
                room.say(spoken, next(voices), use.format(name))
                typed(naming.format(name), *between, use.format(name))
                heard = [f.read_text() for f in spoken.settings.data_dir.glob("clips/*.heard.txt")]
                note = f"{name}, heard as {heard}: {spoken.daemon.box.last_reply}"
                yield note, _game(spoken) == _game(typed)


def _off_by(clip: Sound, whole: Sound, start: float, end: float) -> tuple[float, float]:
    likeness = correlate(whole.samples.astype(float), clip.samples.astype(float), "valid")
    at = int(likeness.argmax()) / whole.rate
    return round(at - start, 2), round(at + clip.seconds - end, 2)


def _game(table: Sitting) -> str:
    """Without the ids of its clips, which are random."""
    return re.sub(r"ue000\w{12}", "", repr(table.game))


@click.command(help=__doc__)
@click.option("--piper", type=Path, multiple=True, help="Also speak with this Piper voice.")
@click.option("--verbose", is_flag=True, help="List the mistakes.")
def main(piper, verbose) -> None:
    voices = list(clips.voices(piper).values())
    with tempfile.TemporaryDirectory() as scratch:
        room = Room(Path(scratch), [Clip(voices[0](text)) for text in lines.talk()[::8]])
        for name, trial in (("In the same breath", same_breath), ("Said again", said_again)):
            results = list(trial(room, cycle(voices)))
            print(f"{name}: {sum(right for _, right in results)} right of {len(results)}")
            for note in (note for note, right in results if verbose and not right):
                print(f"    {note}", flush=True)


if __name__ == "__main__":
    main()
