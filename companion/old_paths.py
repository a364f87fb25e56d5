"""Keeps released import paths working. Nothing in the project itself goes through this table."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

# Old modules, and where each is now. A package's modules move with it.
MODULES = {
    "announcer": "runtime.announcer",
    "check": "subcommands.check",
    "console": "runtime.console",
    "daemon": "runtime.daemon",
    "demo": "subcommands.demo",
    "doctor": "subcommands.doctor",
    "downloads": "runtime.downloads",
    "game": "game_api.game",
    "games.storynite.combat": "games.storynite.fighting",
    "games.storynite.rolling": "games.storynite.checks",
    "hearing.clean": "hearing.denoising",
    "hearing.listen": "subcommands.listen",
    "hearing.overhearing": "hearing.hands_free",
    "hearing.readings": "hearing.candidates",
    "hearing.take": "hearing.decoding",
    "hearing.tape": "hearing.audio_buffer",
    "hearing.voices": "hearing.voice_activity",
    "journal.shelf": "journal.lookup",
    "mock_console": "runtime.mock_console",
    "model": "runtime.model",
    "notes": "game_api.free_text",
    "notify": "runtime.notify",
    "play": "subcommands.play",
    "printer": "runtime.printer",
    "question": "game_api.question",
    "rig": "runtime.rig",
    "seats": "game_api.seats",
    "status": "export.status",
    "store.shelf": "store.backlog",
    "table": "dialogue",
    "table.controls.sittings": "dialogue.controls.games",
    "table_file": "game_api.table_file",
    "turn": "game_api.turn",
}
# Names that an old module had, and what each is now.
NAMES = {
    **{
        f"games.chance_encounters.{old}": {
            name: f"games.chance_encounters.{new}:{name}" for name in names.split()
        }
        for old, new, names in (
            ("challenges", "results", "odds read_the_dice why"),
            ("guidance", "story", "recap"),
            (
                "setting_up",
                "places",
                "add_location name_location add_location_trait count_location_traits",
            ),
            ("spending", "countering", "counter raise_bid"),
        )
    },
    "games.storynite.combat": {
        name: f"games.storynite.enemies:{name}"
        for name in ("new_enemy", "set_enemy_level", "bring_in")
    },
    "games.storynite.rolling": {
        name: f"games.storynite.courage:{name}"
        for name in ("give_courage", "spend_courage", "go_beyond")
    },
    "hearing.overhearing": {
        "Overhearing": "hearing.hands_free:HandsFree",
        "LONGEST_TAKE": "hearing.hands_free:LONGEST_UTTERANCE",
        "LONGEST_SECOND_TAKE": "hearing.hands_free:LONGEST_SECOND_LISTEN",
    },
    "hearing.readings": {
        "Reader": "hearing.candidates:CandidateFinder",
        "Reading": "hearing.candidates:Candidate",
        **{
            name: f"hearing.pauses:{name}" for name in ("PAUSE_BEFORE", "ECHO", "FAINTER", "MURMUR")
        },
    },
    "hearing.take": {
        "Take": "hearing.decoding:Decoding",
        "second_take": "hearing.decoding:decode_again",
    },
    "hearing.tape": {"Tape": "hearing.audio_buffer:AudioBuffer"},
    "hearing.voices": {"Voices": "hearing.voice_activity:VoiceActivity"},
    "table.gate": {name: f"dialogue.manner:{name}" for name in ("TIMES_SAID", "INVITATION")},
    "store.shelf": {"Book": "store.backlog:HeldGame", "Shelf": "store.backlog:Backlog"},
    "table.controls": {"sittings": "dialogue.controls:games"},
    "table.attention": {
        name: f"dialogue.conversation:{name}" for name in ("BARE_FACES", "TOO_LATE")
    },
}
_ROOT = "companion."


def new_path(old: str) -> str | None:
    """Where a module within `companion` is now, if it has moved."""
    if old in MODULES:
        return MODULES[old]
    package, _, name = old.rpartition(".")
    return f"{moved}.{name}" if package and (moved := new_path(package)) else None


class OldPaths(MetaPathFinder, Loader):
    """An old path gives the very same module as the new, so classes and patches are shared."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(_ROOT):
            return None
        if new := new_path(old := fullname.removeprefix(_ROOT)):
            return ModuleSpec(fullname, self) if find_spec(_ROOT + new) else None
        spec = PathFinder.find_spec(fullname, path) if old in NAMES else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(fullname, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_ROOT)
        sys.modules[module.__name__] = moved = import_module(f"{_ROOT}{new_path(old)}")
        for name, now in NAMES.get(old, {}).items():
            setattr(moved, name, resolve_name(_ROOT + now))


class _WithOldNames(SourceFileLoader):
    """For a module that stayed. What left it is fetched on demand, as that often imports it."""

    def exec_module(self, module: ModuleType) -> None:
        names = NAMES[module.__name__.removeprefix(_ROOT)]

        def old_name(name: str) -> object:
            if name not in names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(_ROOT + names[name])

        vars(module)["__getattr__"] = old_name
        super().exec_module(module)
