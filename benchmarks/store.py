"""What a large store costs, beside a new one. Run: python benchmarks/store.py [FOLDER]"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from companion.store import Entry, Store

OLD_GAMES, OLD_ENTRIES, LONG_GAME = 99, 200, 20_000
SAVES, OPENS = 500, 5
ENTRY = Entry("roll", "a challenge", "s" * 85, "c" * 300, "m" * 200)  # 600 bytes


def play(store: Store, entries: int) -> None:
    game = store.start("chance-encounters", ENTRY)
    for _ in range(entries - 1):
        store.save(game, ENTRY)


def milliseconds(job, *arguments) -> float:
    start = time.perf_counter()
    job(*arguments)
    return (time.perf_counter() - start) * 1000


def resume(folder: Path) -> None:
    with Store.open(folder, print) as store:
        store.entries(store.current())


def main(scratch: Path) -> None:
    large = scratch / "large"
    for games, length in ((OLD_GAMES, OLD_ENTRIES), (1, LONG_GAME)):
        with Store.open(large, print) as store:
            for _ in range(games):
                play(store, length)
            entries = sum(game.entries for game in store.games())
        size = (large / "games.db").stat().st_size
        print(f"{entries} entries: {size / 1e6:.1f} MB, {size / entries:.0f} bytes each")

    opens = [milliseconds(resume, large) for _ in range(OPENS)]
    print(f"Opening and reading the long game: {statistics.median(opens):.0f} ms")

    with Store.open(scratch / "new", print) as new, Store.open(large, print) as old:
        play(new, 1)
        # By turns, so that a busy moment falls on both alike.
        turns = [
            [milliseconds(s.save, s.current(), ENTRY) for s in (new, old)] for _ in range(SAVES)
        ]
        in_new, in_old = map(statistics.median, zip(*turns, strict=True))
        print(f"Saving: {in_new:.2f} ms in a new file, {in_old:.2f} ms in the large one")

        slowest = milliseconds(old.tend, 0)
        while not (large / "backups" / "games.00000003.db").exists():
            slowest = max(slowest, milliseconds(old.save, old.current(), ENTRY))
            time.sleep(0.01)
        print(f"Slowest save during a backup: {slowest:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder:
        main(Path(folder))
