"""Does it roll the dice that were asked for? `python -m benchmarks.wordings.dice`.

The requests are made one after another at the open table, typed or aloud.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

import click

from benchmarks.hearing import clips, lines
from benchmarks.hearing.clips import Clip, Voice
from benchmarks.hearing.room import ROOMS, Room, record
from benchmarks.wordings.marks import Row, rows_in
from companion.phrases.dice import expression_of
from drivers.sound import HEARING_RATE, Sound
from tests.support.sitting import Sitting

FILE = click.Path(path_type=Path, exists=True, dir_okay=False)
VERDICTS = ("right", "asked", "asked about other dice", "missed", "wrong")
AROUND = {False: (1.5, 1.5), True: (0.35, 0.35)}  # seconds before and after, by whether it is held


@click.command(help=__doc__)
@click.option("--wordings", type=FILE, default=Path(__file__).with_name("dice.tsv"))
@click.option("--room", type=click.Choice(list(ROOMS)), help="Say them aloud, in this room.")
@click.option("--hold", is_flag=True, help="Into a held button, and not after the wake word.")
@click.option("--piper", type=FILE, multiple=True, help="Add this voice to Flite's.")
@click.option("--every", default=1, help="Take every Nth row.")
@click.option("--verbose", is_flag=True, help="List each row that is not right at once.")
def main(wordings, room, hold, piper, every, verbose) -> None:
    rows, tally = rows_in(wordings)[::every], Counter()
    model = Path(os.environ["COMPANION_MODEL"] if room else os.devnull)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Sitting(Path(scratch, "games"), rows[0].game, rows[0].players, model=model) as table,
    ):
        said = (row.said for row in rows)
        if room:
            voices = list(clips.voices(piper).values())
            said = spoken(rows, voices, ROOMS[room], hold, Path(scratch))
        for row, line in zip(rows, said, strict=True):
            verdict, reply = mark(table, row, line)
            tally[verdict] += 1
            if verbose and verdict != "right":
                print(f"{verdict}: {row.said} -> {reply}", flush=True)
    print(f"{len(rows)} requests: {', '.join(f'{tally[each]} {each}' for each in VERDICTS)}")


def spoken(
    rows: Sequence[Row], voices: Sequence[Voice], room: Room, hold: bool, folder: Path
) -> Iterator[str]:
    """The typed lines that play each row's words. The voices take turns."""
    talk = [Clip(voices[0](text), "talk") for text in lines.talk()[::8]]
    call = "" if hold else "Companion, "
    said = [Clip(voice(call + row.said)) for row, voice in zip(rows, cycle(voices))]
    recording, (before, after) = record(said, room, talk), AROUND[hold]
    for number, (start, end) in enumerate(recording.spans):
        first, last = (round(at * HEARING_RATE) for at in (start - before, end + after))
        file = folder / f"{number}.wav"
        file.write_bytes(Sound(recording.sound.samples[first:last]).as_wav())
        yield f"{'/hold 1 ' * hold}/audio {file}"


def mark(table: Sitting, row: Row, line: str) -> tuple[str, str]:
    """A question about what was meant is answered with yes."""
    before, actions = table.journal.state.last_roll, table.journal.length
    reply = table(line)
    has_acted = table.journal.length > actions
    if is_asked := not has_acted and bool(re.search("Did you (mean|say)", reply)):
        reply += f" [yes] {table('yes')}"
    last, wanted = table.journal.state.last_roll, expression_of(row.means[0].removeprefix("roll "))
    is_one_roll = last is not before and table.journal.length == actions + 1
    table("never mind")
    if is_one_roll and expression_of(last.dice) == wanted:
        return "asked" if is_asked else "right", reply
    return "wrong" if has_acted else "asked about other dice" if is_asked else "missed", reply


main()
