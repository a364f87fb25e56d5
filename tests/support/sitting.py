"""A table of players at the daemon, on mock hardware and a real database."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from companion.export.status import status_of
from companion.game_api.seats import table_of
from companion.games.catalogue import GAMES
from companion.runtime.daemon import WENT_WRONG
from companion.runtime.printer import Printer
from companion.settings import Settings
from companion.subcommands.play import Opening, mock_table

PLAYERS = "Abel,Beth,Carl"


class Transcript(Printer):
    def __init__(self):
        super().__init__()
        self.lines = []

    def _print(self, data, text):
        self.lines.append(text)

    def take(self):
        lines, self.lines = self.lines, []
        assert not any(WENT_WRONG in line for line in lines), "a handler raised; see the log"
        return lines


class Sitting:
    """Call it with typed lines, and it returns what was said after the last of them."""

    def __init__(self, folder, game="chance-encounters", players=PLAYERS, seed=1, **settings):
        settings.setdefault("transcriber", Path(os.devnull))
        self.settings = Settings(data_dir=folder, **settings)
        self._seed, self._stack, self._transcript = seed, ExitStack(), Transcript()
        table = table_of(players.split(",")) if players else None
        self.greeting = self._power_on(Opening(GAMES.get(game), table, seed))

    def __call__(self, *lines):
        return " ".join([self.replies(line) for line in lines][-1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def replies(self, line):
        self.console.take(line)
        return self._transcript.take()

    def said(self):
        """Whatever is said once all that was done behind the console's back has been dealt with."""
        self.console.settle()
        return " ".join(self._transcript.take())

    def restart(self):
        self._stack.close()
        return self._power_on(Opening(seed=self._seed))

    def press(self, button, seconds=0.1):
        self.console.edge(button, down=True)
        self.wait(seconds)
        self.console.edge(button, down=False)

    def wait(self, seconds):
        self.console.pass_time(seconds)

    @property
    def daemon(self):
        return self.console.daemon

    @property
    def journal(self):
        return self.daemon.box.journal

    @property
    def game(self):
        """All that is saved of it."""
        return self.journal.table, self.journal.state

    @property
    def status(self):
        return status_of(self.journal)

    def each(self, key):
        return [player[key] for player in self.status["players"]]

    def _power_on(self, opening):
        table = mock_table(self.settings, opening, self._transcript)
        self.console = self._stack.enter_context(table)
        return self.said()


def model():
    return Path(os.environ["COMPANION_MODEL"])


def transcriber():
    return Path(os.environ["COMPANION_TEST_TRANSCRIBER"])


@pytest.fixture
def sit(tmp_path):
    """Seats a table. It has no speech model unless it is given `model=model()`."""
    with ExitStack() as stack:

        def sit(*opening, folder=tmp_path / "games", **options):
            options.setdefault("model", tmp_path / "no-model")
            return stack.enter_context(Sitting(folder, *opening, **options))

        yield sit
