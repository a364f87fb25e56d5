"""The `companion` program. Each command imports only what it needs, so that all start quickly."""

import io
import json
import logging
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click

from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.problem import Problem
from companion.settings import Settings, load_settings, settings_file
from companion.subcommands.program import Program

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
GAME = click.Choice(list(GAMES), case_sensitive=False)

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
players_option = click.option("--players", help="Names for buttons 1, 2, 3: Abel,Beth,Carl.")
seed_option = click.option("--seed", type=int, help="Make the dice repeatable.")
output_option = click.option("--output", "-o", type=PATH, help="A file to write, not to print.")


def settings_options(command: F) -> F:
    command = click.option("--data-dir", type=PATH, help="Where games are kept.")(command)
    return click.option("--config", type=PATH, help="A settings file.")(command)


@click.group(cls=Program)
@click.version_option(package_name="table-companion")
def main() -> None:
    """Keeps the dice for a story game, by voice and buttons."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no fault


@main.command()
@click.option("--game", type=GAME, help="The game to play.")
@players_option
@click.option("--table", type=PATH, help="Start a new game from this table file.")
@click.option("--mock", is_flag=True, help="Use mock hardware, driven from standard input.")
@seed_option
@json_flag
@settings_options
def play(
    game: str | None, players: str | None, table: Path | None, mock: bool, **options: Any
) -> None:
    """Run the companion. It resumes the last game unless given players or a table file."""
    from companion.dialogue.preparation import read_table_file
    from companion.game_api.seats import Table, table_of
    from companion.runtime.fault_log import fault_log
    from companion.runtime.outlet import unblocked_output
    from companion.runtime.printer import Printer
    from companion.subcommands import play as daemon

    settings = _settings(options["config"], options["data_dir"])
    seats = None if players is None else table_of(players.split(","))
    if table:
        prepared_for = read_table_file(table).game
        if game not in (None, prepared_for):
            raise Problem(f"{table} is a table file for {prepared_for}, not {game}.")
        settings = settings.model_copy(update={"table_file": table})
        game, seats = prepared_for, seats or Table(seating=True)
    opening = daemon.Opening(GAMES[game] if game else None, seats, options["seed"])
    printer = Printer(options["as_json"])
    if not mock:
        # Faults are spoken and printed, so they are logged only where nobody sees the printing.
        level = logging.ERROR if sys.stderr and sys.stderr.isatty() else logging.INFO
        with unblocked_output(), fault_log(settings.data_dir):
            _log_to_stderr(level)
            daemon.play(settings, opening, printer)
        return
    _log_to_stderr(logging.ERROR)
    if options["data_dir"] or "data_dir" in settings.model_fields_set:
        daemon.play_mock(settings, opening, printer)
    else:
        with _scratch(settings) as scratch:
            daemon.play_mock(scratch, opening, printer)


@main.command()
@seed_option
@settings_options
def demo(seed: int | None, config: Path | None, data_dir: Path | None) -> None:
    """Play a short scene, aloud if there is a speaker. No game is changed."""
    from companion.subcommands.demo import demo

    with _scratch(_settings(config, data_dir)) as settings:
        demo(settings.model_copy(update={"table_file": None}), seed)


@main.command()
@json_flag
@settings_options
def status(as_json: bool, config: Path | None, data_dir: Path | None) -> None:
    """Print the current game, even while it is being played."""
    from companion.export.status import as_text, status_of
    from companion.journal.lookup import open_game
    from companion.store import Store

    with Store.read(_settings(config, data_dir).data_dir) as store:
        current = store.current()
        found = status_of(None if current is None else open_game(store, current))
    click.echo(json.dumps(found) if as_json else as_text(found))


@main.command()
@click.argument("file", type=PATH)
@click.option("--game", type=GAME, default=DEFAULT_GAME.key, help="Whose phrases to listen for.")
@players_option
@json_flag
@settings_options
def listen(file: Path, game: str, players: str | None, as_json: bool, **places: Any) -> None:
    """Show what would be accepted from a recording, or a .txt file of utterances."""
    from companion.dialogue.lexicon import focus_for
    from companion.runtime.model import Model
    from companion.subcommands.listen import is_text, listen

    settings = _settings(**places)
    focus = focus_for(game, players.split(",") if players else [], settings)
    for line in listen(file, focus, None if is_text(file) else Model(settings).new_ear()):
        asks = " (it would ask)" if line.get("asks") else ""
        click.echo(json.dumps(line) if as_json else f"{line['at']}\t{line['text']}{asks}")


@main.command()
@json_flag
@settings_options
def games(as_json: bool, config: Path | None, data_dir: Path | None) -> None:
    """List the saved games."""
    from companion.export.listing import as_line, listing
    from companion.store import Store

    with Store.read(_settings(config, data_dir).data_dir) as store:
        found = list(listing(store))
    for game in found:
        click.echo(json.dumps(game) if as_json else as_line(game))
    if not (found or as_json):
        click.echo("There are no saved games.")


@main.command()
@click.argument("number", type=int, required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "md", "json", "html", "table"], case_sensitive=False),
    help="Markdown, unless the output file's ending says otherwise. A table is the party.",
)
@click.option(
    "--secrets",
    is_flag=True,
    help="Include the game master's notes, difficulties, dilemmas' titles and enemies.",
)
@output_option
@settings_options
def export(
    number: int | None, form: str | None, secrets: bool, output: Path | None, **places: Any
) -> None:
    """Write out an evening: the current game, or the one with this number."""
    from companion.export.evening import Evening
    from companion.export.formats import FORMATS
    from companion.store import Store

    with Store.read(_settings(**places).data_dir) as store:
        ending = output.suffix.lower().lstrip(".") if output else ""
        evening = Evening.of(store, number, secrets=secrets)
        _write(FORMATS.get(form or ending, FORMATS["md"])(evening), output, **places)


@main.command()
@click.option("--game", type=GAME, default=DEFAULT_GAME.key, help="Whose card to write.")
@output_option
@settings_options
def card(game: str, output: Path | None, **places: Any) -> None:
    """Write a one-page HTML card of the phrases and buttons, for printing."""
    from companion.export.card import card

    _write(card(GAMES[game], _settings(**places)), output, **places)


@main.command()
@click.argument("file", type=PATH)
@settings_options
def check(file: Path, config: Path | None, data_dir: Path | None) -> None:
    """Check a table file, and report names that the recogniser does not know."""
    from companion.subcommands.check import check

    if not check(file, _settings(config, data_dir)):
        sys.exit(1)


@main.command()
@click.argument("folder", type=PATH)
@click.option(
    "--report",
    type=click.File(encoding="utf-8", errors="replace"),
    help="A file with the doctor's report, so that it is not run.",
)
@settings_options
def stick(folder: Path, report: TextIO | None, **places: Any) -> None:
    """Treat a folder as a USB stick: shelve its table files, and write the games to it."""
    from companion.subcommands.stick import stick

    if not stick(folder, _settings(**places), places["config"], report.read() if report else None):
        sys.exit(1)


@main.command()
@settings_options
def doctor(config: Path | None, data_dir: Path | None) -> None:
    """Check every part of the box, and give the remedy for each that fails."""
    from companion.subcommands.doctor import doctor

    if not doctor(config, data_dir):
        sys.exit(1)


@main.command()
@settings_options
def fetch(config: Path | None, data_dir: Path | None) -> None:
    """Download the speech model and the transcriber, and the Piper voice if one is chosen."""
    from companion.runtime.downloads import fetch

    fetch(_settings(config, data_dir))


def _settings(config: Path | None, data_dir: Path | None) -> Settings:
    settings = load_settings(config)
    return settings.model_copy(update={"data_dir": data_dir}) if data_dir else settings


@contextmanager
def _scratch(settings: Settings) -> Iterator[Settings]:
    with tempfile.TemporaryDirectory(prefix="companion-") as folder:
        yield settings.model_copy(update={"data_dir": Path(folder)})


def _log_to_stderr(level: int) -> None:
    from companion.runtime.fault_log import Discreet

    handler = logging.StreamHandler()
    handler.setLevel(level)
    handler.setFormatter(Discreet("%(levelname)s: %(message)s"))
    logging.basicConfig(handlers=[handler], level=level)


def _write(
    text: Iterable[str], output: Path | None, config: Path | None, data_dir: Path | None
) -> None:
    if output is None:
        for piece in text:
            click.echo(piece.encode(), nl=False)
        return
    from companion.subcommands.output import write_output

    write_output(output, text, _settings(config, data_dir), settings_file(config))
