"""A simulated room, played to the ear."""

import random
import time
from dataclasses import replace
from itertools import cycle, islice
from statistics import median
from unittest.mock import patch

import click
import numpy as np

from benchmarks.hearing.clips import PLAYERS
from benchmarks.interrupting import sounds
from benchmarks.interrupting.libraries import LIBRARIES
from companion.dialogue.lexicon import focus_for
from companion.events import Heard
from companion.hearing.audio_buffer import FRAME_SAMPLES
from companion.hearing.echo import Canceller
from drivers.sound import HEARING_RATE
from tests.support.echo import EchoPath, Table
from tests.support.hearing import ear_for

PATHS = {
    "none": EchoPath(-100),
    "equal": EchoPath(),
    "louder": EchoPath(10, 100, delay=0.3),
    "distorted": EchoPath(10, 100, delay=0.3, distortion=1),
    "loudest": EchoPath(20, 100, delay=0.3),
}
MISHAPS = {
    "gap": EchoPath(10, 100, mishap="jump"),
    "moved": EchoPath(10, 100, mishap="move"),
    "late": EchoPath(0, delay=1.3),
    "too-fast": EchoPath(0, 30_000),
}
ROOMS = {"quiet": None, "table": sounds.babble}


@click.command()
@sounds.clips_option
@click.option("--trials", default=40, help="For each echo and room.")
@click.option("--echo", "echoes", type=click.Choice(PATHS), multiple=True, default=list(PATHS))
@click.option("--room", "rooms", type=click.Choice(ROOMS), multiple=True, default=list(ROOMS))
@click.option("--library", type=click.Choice(LIBRARIES), help="In place of its own canceller.")
def heard(clips, trials, echoes, rooms, library) -> None:
    """How often "companion, stop" and "time out" are heard over its own voice."""
    players = list(islice(cycle(sounds.players(clips)), trials))
    for echo in echoes:
        for room in rooms:
            delays, wrong = [], 0
            for number, (meant, clip) in enumerate(players):
                if number % 10 == 0:  # a new room, with only a greeting to learn it from
                    table = _table(PATHS[echo], number, ROOMS[room], library)
                    table.speak(sounds.narration(number // 10))
                at = random.Random(number).uniform(0.2, 3)
                reports = table.speak(sounds.narration(number), clip, at)
                obeyed = [(now, r.command.name) for now, r in reports if _is_obeyed(r)]
                found = [now - at - clip.seconds for now, got in obeyed if got == meant][:1]
                if not found or found[0] >= sounds.IN_TIME:
                    print(f"  missed {number}, {meant} at {at:.1f} s:", *reports, flush=True)
                delays += found
                wrong += any(got != meant for _, got in obeyed)
            in_time = sum(delay < sounds.IN_TIME for delay in delays)
            print(f"{echo}, {room}: {in_time} of {trials} within a second,", end=" ")
            print(f"{wrong} wrong, median {median(delays or [np.nan]):.2f} s", flush=True)


@click.command()
@click.option("--minutes", default=7.5, help="Of its own speech, for each echo.")
@click.option("--echo", "echoes", type=click.Choice(PATHS | MISHAPS), multiple=True)
@click.option("--library", type=click.Choice(LIBRARIES), help="In place of its own canceller.")
def itself(minutes, echoes, library) -> None:
    """How often it takes its own replies and played clips for commands."""
    paths, costs, hear = PATHS | MISHAPS, [], Canceller.hear
    echoes = echoes or [echo for echo in paths if echo != "none"]

    def timed(*arguments):
        began = time.process_time()
        frames = hear(*arguments)
        costs.append(time.process_time() - began)
        return frames

    with patch.object(Canceller, "hear", timed):
        for echo in echoes:
            replies, seconds, reports = sounds.commands_of_its_own(echo), 0.0, []
            while seconds < 60 * minutes:
                noise = sounds.babble if round(seconds) % 5 == 4 else None
                table = _table(paths[echo], round(seconds), noise, library)
                for reply in islice(replies, 10):
                    reports += [report for _, report in table.speak(reply)]
                    seconds += sum(sound.seconds for sound in reply)
            obeyed = sum(map(_is_obeyed, reports))
            print(f"{echo}: {obeyed} obeyed in {seconds / 60:.1f} minutes,", end=" ")
            print(f"and {len(reports) - obeyed} other reports", *reports[:5], flush=True)
    if costs:
        print(f"The canceller took {np.mean(costs) * HEARING_RATE / FRAME_SAMPLES:.1%} of a core")


def _is_obeyed(report: object) -> bool:
    return isinstance(report, Heard) and report.sure


def _table(path: EchoPath, room: int, noise, library: str | None) -> Table:
    ear = ear_for(focus_for("chance-encounters", PLAYERS))
    if noise:
        ear.hear(noise(8 * HEARING_RATE).astype(np.int16))
    if library:
        ear._canceller, path = LIBRARIES[library](path.delay), replace(path, jitter=0)
    return Table(ear, replace(path, room=room), noise)
