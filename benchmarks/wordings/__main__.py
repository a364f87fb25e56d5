"""Does it understand people who have never read the phrases? `python -m benchmarks.wordings`.

Each wording is played in a new game, beside the manual's phrase for the same thing.
"""

import os
import re
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import click

from benchmarks.hearing import clips, lines
from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.room import ROOMS, Room, record
from benchmarks.wordings.marks import Row, mark, rows_in
from drivers.sound import HEARING_RATE, Sound

FILE = click.Path(path_type=Path, exists=True, dir_okay=False)
AROUND_A_HOLD = 0.35  # seconds


@click.command(help=__doc__)
@click.option("--wordings", type=FILE, default=Path(__file__).with_name("wordings.tsv"))
@click.option("--room", type=click.Choice(list(ROOMS)), help="Say them aloud, in this room.")
@click.option("--piper", type=FILE, multiple=True, help="Speak with these voices, and not Flite's.")
@click.option("--every", default=1, help="Take every Nth row.")
@click.option("--verbose", is_flag=True, help="List each row that is not right at once.")
def main(wordings, room, piper, every, verbose) -> None:
    voices = [
        v for name, v in clips.voices(piper).items() if not piper or name not in clips.FLITE_VOICES
    ]
    talk = [Clip(voices[0](text), "talk") for text in lines.talk()[:: 8 if room else 1000]]
    tallies: dict[str, Counter[str]] = {"Commands": Counter(), "Others": Counter()}
    with tempfile.TemporaryDirectory() as scratch:
        for number, (row, voice) in enumerate(zip(rows_in(wordings)[::every], cycle(voices))):
            if room:
                line = spoken(row, voice, ROOMS[room], talk, Path(scratch, f"{number}.wav"))
                verdict, reply = mark(row, line, model=Path(os.environ["COMPANION_MODEL"]))
            else:
                verdict, reply = mark(row, row.said)
            tallies["Commands" if row.means else "Others"][verdict] += 1
            if verbose and verdict != "right":
                print(f"{verdict}: {row.said} [{'; '.join(row.means)}] -> {reply}", flush=True)
    for name, tally in tallies.items():
        counts = (
            f"{tally[verdict]} {verdict}" for verdict in ("right", "asked", "missed", "wrong")
        )
        print(f"{name}, {tally.total()}: {', '.join(counts)}")


def spoken(row: Row, voice: Voice, room: Room, talk: list[Clip], file: Path) -> str:
    """The typed line that plays the row's words, in a hold or else after the wake word."""
    hold, words = re.fullmatch(r"(/hold \d )?(.*)", row.said).groups("")
    recording = record([Clip(voice(words if hold else f"Companion, {words}"))], room, talk)
    samples, (start, end) = recording.sound.samples, recording.spans[0]
    if hold:
        first, last = (
            round(at * HEARING_RATE) for at in (start - AROUND_A_HOLD, end + AROUND_A_HOLD)
        )
        samples = samples[first:last]
    file.write_bytes(Sound(samples).as_wav())
    return f"{hold}/audio {file}"


main()
