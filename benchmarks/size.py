"""What ten long evenings and a full shelf cost: `python -m benchmarks.size`.

Every figure is of the whole daemon on mock hardware, with a real database on the disk.
"""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.support.sitting import Sitting

ACTIONS, OTHER_GAMES, SAMPLES = 20_000, 99, 1_000
# Each of these lines is one action, and the story grows with every round of them.
ROUNDS = {
    "chance-encounters": (
        "next scene; set Beth to nine story dice; set Carl to nine story dice; "
        "Beth spends on a new character; Carl spends on a fact; Beth counters; "
        "Carl spends on a new location; Beth spends on a location trait; /tap 2; "
        "Beth spends on a fact the mayor is in debt; Carl spends on a fact the ferry is late; "
        "new challenge, four against three; /tap 3 2; roll challenge; undo; redo"
    ),
    "storynite": (
        "new dilemma; Abel rolls craft; clever; give Beth courage; Beth rolls history; "
        "Beth spends courage; new enemy, health ninety; start combat; attack enemy one; plus two; "
        "undo; redo; end combat; safe harbor"
    ),
}
OPENINGS = {
    "chance-encounters": ["skip introductions"],
    "storynite": [f"{name} is untrained in the rest" for name in ("Abel", "Beth", "Carl")],
}


def new_game(folder, game):
    table = Sitting(folder, game, model=folder / "no-model")
    table(*OPENINGS[game])
    return table, cycle(ROUNDS[game].split("; "))


def seconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def play_up_to(table, lines, actions):
    """Play until the game has this many actions, and give the database's size."""
    while (short := actions - table.daemon.store.games()[-1].entries) > 0:
        table(*islice(lines, min(short, 500)))
    table.restart()  # which folds SQLite's log into the file
    return (table.settings.data_dir / "games.db").stat().st_size / 1e6


def measure(game, scratch):
    for _ in range(OTHER_GAMES):
        table, lines = new_game(scratch / "full", game)
        with table:
            table(*islice(lines, 28))
    long, long_lines = new_game(scratch / "full", game)
    new, new_lines = new_game(scratch / "new", game)
    with long, new:
        sizes = [play_up_to(long, long_lines, n) for n in (2, ACTIONS // 2, ACTIONS)]
        resuming = [median(seconds(t.restart) for _ in range(5)) for t in (new, long)]
        # In turns, so that both meet the same noise from the machine.
        pairs = [
            (seconds(new, next(new_lines)), seconds(long, next(long_lines))) for _ in range(SAMPLES)
        ]
    fresh, worn = ([1000 * cost for cost in costs] for costs in zip(*pairs, strict=True))
    print(game)
    print(f"  A command, new and long: {median(fresh):.2f} and {median(worn):.2f} ms (medians)")
    print(f"  Long over new: {median(worn) / median(fresh):.2f} by median,", end=" ")
    print(f"{sum(worn) / sum(fresh):.2f} by mean; the slowest took {max(worn):.0f} ms")
    print(f"  Stopping and resuming, new and long: {resuming[0]:.2f} and {resuming[1]:.2f} s")
    print(f"  The file at 0, {ACTIONS // 2:,} and {ACTIONS:,} actions:", end=" ")
    print(", ".join(f"{size:.1f} MB" for size in sizes))


if __name__ == "__main__":
    for game in ROUNDS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(game, Path(scratch))
