"""Games to save, and ways for a disk to fail, for the tests of the store."""

import resource
from contextlib import contextmanager

import pytest

from companion.store import Entry, Store


def entry(number):
    return Entry("roll", f"roll {number}", "Said.", f'{{"n": {number}, "x": "{"x" * 500}"}}', "[]")


def entries(count):
    return [entry(number) for number in range(count)]


def play(store, count, game="storynite"):
    game_id = store.start(game, entry(0))
    for number in range(1, count):
        store.save(game_id, entry(number), {"last": str(number)})
    return game_id


def on_disk(folder):
    """The current game's entries, as another program finds them."""
    with Store.read(folder) as view:
        return view.entries(view.current())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def full_disk(room=0):
    """No file can be written past `room` bytes. Unlike permissions, this binds root too."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        # A module first imported now would be cached cut short, and break every later import.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("sys.dont_write_bytecode", True)
            patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
