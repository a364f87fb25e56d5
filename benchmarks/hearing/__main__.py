"""The companion beside stock Vosk and PocketSphinx: `python -m benchmarks.hearing`."""

import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from benchmarks.hearing import clips as folders
from benchmarks.hearing.clips import Clip
from benchmarks.hearing.contenders import Companion, PocketSphinx, StockVosk
from benchmarks.hearing.marks import Marks, Trial, mark
from benchmarks.hearing.plot import plot
from benchmarks.hearing.room import ROOMS, record, silent_room
from benchmarks.hearing.ways_in import ways_in
from companion.dialogue.lexicon import focus_for
from companion.games.catalogue import GAMES
from companion.hearing.decision import LEEWAY
from companion.problem import Problem
from companion.runtime.downloads import model_folder
from companion.settings import load_settings
from drivers.device import DeviceError
from drivers.recogniser import VoskRecogniser
from drivers.sound import NotAudio

FILE = click.Path(path_type=Path, exists=True, dir_okay=False)
FOLDER = click.Path(path_type=Path, file_okay=False)


@click.command(help=__doc__)
@click.option("--clips", type=FOLDER, help="Recordings and their clips.tsv; made if not there.")
@click.option("--players", default=",".join(folders.PLAYERS), help="The names in the clips.")
@click.option("--piper", type=FILE, multiple=True, help="Also speak with this Piper voice.")
@click.option("--plot", "picture", type=Path, help="Instead, draw each sensitivity in this file.")
@click.option("--ways-in", "others", is_flag=True, help="Instead, try holds, answers and the rest.")
@click.option("--only", default="", help="Of the ways in, those with this in their name.")
@click.option("--verbose", is_flag=True, help="List the companion's mistakes.")
def main(clips, players, piper, picture, others, only, verbose) -> None:
    try:
        model = model_folder(load_settings(None))
        recogniser, voices = VoskRecogniser(model), folders.voices(piper)
        with tempfile.TemporaryDirectory() as scratch:
            folder = clips or Path(scratch, "clips")
            if not folder.exists():
                folder.mkdir(parents=True)
                folders.make_folder(folder, voices)
            said = folders.read_folder(folder)
        rows = trials_of(said, players.split(","))
        commands = [clip.text for clip in said if clip.kind == "command"]
        if others:
            for name, measure in ways_in(recogniser, voices, said, players.split(",")):
                if only in name and (marks := measure()):
                    size = f" of {marks.commands}" if marks.commands else ""
                    print_row(name, [f"{marks}{size}"], marks.mistakes if verbose else ())
        elif picture:
            ours = {n: _for_plot(Companion(recogniser, n), rows) for n in LEEWAY}
            plot(picture, ours, _for_plot(StockVosk(model, commands), rows))
        else:
            compare(rows, Companion(recogniser), StockVosk(model, commands), commands, verbose)
    except (Problem, DeviceError, NotAudio) as problem:
        sys.exit(str(problem))


def trials_of(clips: Sequence[Clip], players: Sequence[str]) -> dict[str, list[Trial]]:
    talk = [clip for clip in clips if clip.is_talk]
    near = [clip for clip in clips if clip.kind == "near"]
    games = sorted({clip.game for clip in clips if clip.kind == "command"})
    if not (talk and games and set(games) <= set(GAMES)):
        raise Problem(f"The clips must have some talk, and commands of {' or '.join(GAMES)}.")
    rows: dict[str, list[Trial]] = {name: [] for name in (*ROOMS, "near misses", "talk")}
    for turn, game in enumerate(games):
        commands = [clip for clip in clips if clip.kind == "command" and clip.game == game]
        work = [(name, commands, room) for name, room in ROOMS.items()]
        work += [("near misses", near, ROOMS["table"])]
        work += [("talk", talk[turn :: len(games)], ROOMS["table"])]
        for name, said, room in work:
            rows[name].append(Trial(focus_for(game, players), said, record(said, room, talk)))
    return rows


def compare(rows, ours: Companion, stock: StockVosk, commands: list[str], verbose: bool) -> None:
    contenders = (ours, stock, PocketSphinx(commands))
    print_row("", ["Companion", "Stock Vosk", "PocketSphinx"])
    marks: dict[str, list[Marks]] = {}
    for name, trials in rows.items():
        marks[name] = row = [mark(contender, trials) for contender in contenders]
        size = sum(len(trial.clips) for trial in trials)
        label = f"{name}, {size} clips, {row[0].seconds / 60:.0f} min"
        print_row(label, map(str, row), row[0].mistakes if verbose else ())
    print_row("median delay, table", (f"{m.delay:.2f} s" for m in marks["table"]))
    print_row("CPU a second of talk", (f"{m.cpu / m.seconds:.3f} s" for m in marks["talk"]))
    silence = [Trial(rows["talk"][0].focus, (), silent_room())]
    silent = (mark(contender, silence) for contender in contenders)
    print_row("CPU a second of silence", (f"{m.cpu / m.seconds:.4f} s" for m in silent))


def print_row(label: str, cells: Iterable[str], mistakes: Iterable[str] = ()) -> None:
    print(f"{label:36}" + "".join(f"{cell:20}" for cell in cells).rstrip(), flush=True)
    for mistake in mistakes:
        print(f"    {mistake}")


def _for_plot(contender, rows: dict[str, list[Trial]]) -> tuple[float, float]:
    """The shares of near misses acted on, and of commands missed."""
    near = sum(len(trial.clips) for trial in rows["near misses"])
    false = mark(contender, rows["near misses"]).wrong / max(near, 1)
    return false, 1 - mark(contender, rows["table"]).right


main()
