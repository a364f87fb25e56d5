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

from benchmarks.hearing import clips, lines
from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.room import ROOMS, record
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
CLOSE = 0.3  # seconds by which a clip may be longer or shorter than its words said alone


class Room:
    def __init__(self, folder: Path, talk: list[Clip]) -> None:
        self._talk, self._folders = talk, (folder / str(number) for number in count())

    def table(self) -> Sitting:
        return Sitting(next(self._folders), model=Path(os.environ["COMPANION_MODEL"]))

    def say(self, table: Sitting, voice: Voice, text: str) -> None:
        file = table.settings.data_dir / "said.wav"
        said = record([Clip(voice(f"Companion, {text}."))], ROOMS["quiet"], self._talk)
        file.write_bytes(said.sound.as_wav())
        table(f"/audio {file}")


def same_breath(room: Room, voices: Iterator[Voice]) -> Iterator[tuple[str, bool]]:
    for setup, opening, endings in COMMANDS:
        for words, voice in zip(endings.split("|"), voices, strict=False):
            with room.table() as spoken, room.table() as typed:
                spoken("#", *setup)
                room.say(spoken, voice, f"{opening} {words}")
                typed(*setup, f"{opening} {words}")
                kept = [Sound.read(f).seconds for f in spoken.settings.data_dir.glob("clips/*.wav")]
                alone = voice(words).seconds
                is_cut = len(kept) == 1 and abs(kept[0] - alone) <= CLOSE
                note = f"{opening} {words} ({alone:.1f} s): {spoken.daemon.box.last_reply} {kept}"
                yield note, is_cut and _game(spoken) == _game(typed)


def said_again(room: Room, voices: Iterator[Voice]) -> Iterator[tuple[str, bool]]:
    for naming, between, use, names in USES:
        for name in names.split("|"):
            with room.table() as spoken, room.table() as typed:
                room.say(spoken, next(voices), naming.format(name))
                spoken(*between)
                room.say(spoken, next(voices), use.format(name))
                typed(naming.format(name), *between, use.format(name))
                heard = [f.read_text() for f in spoken.settings.data_dir.glob("clips/*.txt")]
                note = f"{name}, heard as {heard}: {spoken.daemon.box.last_reply}"
                yield note, _game(spoken) == _game(typed)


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
