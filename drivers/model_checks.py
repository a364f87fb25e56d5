"""Whether it is safe to load a Vosk model. Kaldi meets a fault by crashing or hanging, often late.

The usual model is known by its checksums. Any other is tried first in a process of its own.
"""

import ctypes
import hashlib
import mmap
import os
import queue
import struct
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from drivers.child import ENDED, Child, Message
from drivers.graphs import highest_inputs

OPTIONS = "conf/model.conf"
LANGUAGE_MODEL = "graph/Gr.fst"
GRAPH = "graph/HCLr.fst"
_ACOUSTICS = "am/final.mdl"
_MARKERS = "graph/disambig_tid.int"
_BOUNDARIES = "graph/phones/word_boundary.int"
_NEEDED = (
    *(_ACOUSTICS, "conf/mfcc.conf", "ivector/final.ie", "ivector/splice.conf", OPTIONS),
    *(GRAPH, LANGUAGE_MODEL, _MARKERS, _BOUNDARIES),
)

Contents = dict[str, tuple[int, int]]  # the size and CRC-32 of each file

USUAL: Contents = {  # vosk-model-small-en-us-0.15
    _ACOUSTICS: (15_962_575, 0xA30BFFEF),
    "conf/mfcc.conf": (131, 0x72413790),
    OPTIONS: (290, 0xA2E5D8E5),
    LANGUAGE_MODEL: (24_013_795, 0x507EFC9F),
    GRAPH: (22_416_994, 0xD63B5CD0),
    _MARKERS: (102, 0xE26C8BA9),
    _BOUNDARIES: (1_761, 0x36AE3841),
    "ivector/final.dubm": (168_048, 0x3D3F54EB),
    "ivector/final.ie": (8_288_887, 0x49870104),
    "ivector/final.mat": (44_975, 0x7A1A988F),
    "ivector/global_cmvn.stats": (1_080, 0x3C6ADF52),
    "ivector/online_cmvn.conf": (95, 0x5D4D6640),
    "ivector/splice.conf": (35, 0xC1955A83),
}

TRIAL_SECONDS = 60  # a slow board must have time to load a sound model
# Kaldi loads on eight threads, and its OpenBLAS may reserve 128 MB for each, though it uses little.
ADDRESS_SPACE_MB = 1_400
_M_ARENA_MAX = -8


def missing_file(folder: Path) -> str | None:
    sizes = {name: (folder / name).is_file() and (folder / name).stat().st_size for name in _NEEDED}
    return next((name for name, size in sizes.items() if not size), None)


def require_address_space() -> None:
    """Raise MemoryError under a `ulimit -v` at which OpenBLAS would ask for memory for ever."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)  # or glibc reserves 64 MB more a thread
            try:
                mmap.mmap(-1, ADDRESS_SPACE_MB << 20, mmap.MAP_PRIVATE, prot=0).close()
            except OSError as error:
                raise MemoryError from error


def prove(folder: Path, retuned: Path, words: Sequence[str], proven: Path | None) -> None:
    """Raise ValueError unless the model is sound. Those that pass a trial are noted in `proven`."""
    contents = _contents(folder)
    if contents == USUAL:
        return
    note = proven and proven / hashlib.sha256(repr(contents).encode()).hexdigest()
    if note and note.exists():
        return
    _check_against_the_usual(contents)
    _check_lists(folder)
    _try(retuned, words)
    if note:
        with suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()


def _contents(folder: Path) -> Contents:
    paths = (
        Path(place, name)
        for place, _, names in os.walk(folder, followlinks=True)
        for name in names
        if Path(place) != folder  # Vosk has no use for the README
    )
    return {
        path.relative_to(folder).as_posix(): (path.stat().st_size, _checksum(path))
        for path in sorted(filter(Path.is_file, paths))
    }


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _check_against_the_usual(contents: Contents) -> None:
    """People do edit the options and remake the graphs, but some differences can only be damage."""
    changed = {name for name in USUAL if contents.get(name) != USUAL[name]}
    if any(contents[name][0] == USUAL[name][0] for name in changed & {GRAPH, LANGUAGE_MODEL}):
        raise ValueError("a graph that was remade would be of another size")
    if _ACOUSTICS not in changed and any(name.startswith("ivector/final") for name in changed):
        raise ValueError("these were trained together")


def _check_lists(folder: Path) -> None:
    """A trial would miss a list that lacks only what some rare word needs."""
    markers = set(map(int, (folder / _MARKERS).read_bytes().split()))
    if not highest_inputs(folder / GRAPH, min(markers)) <= markers:
        raise ValueError("the graph has markers that are not listed")
    placed = set(map(int, (folder / _BOUNDARIES).read_bytes().split()[::2]))
    if not _phones(folder / _ACOUSTICS) <= placed:
        raise ValueError("some phones have no place in a word")


def _phones(acoustics: Path) -> set[int]:
    opening = b"\0B<TransitionModel> <Topology> \4"
    with acoustics.open("rb") as file:
        if file.read(len(opening)) != opening:
            return set()  # Kaldi also has a text format, which is left to the trial
        count = int.from_bytes(file.read(4), "little")
        try:
            return set(struct.unpack(f"<{count}i", file.read(4 * min(count, 1 << 16))))
        except struct.error as error:
            raise ValueError("cut short") from error


def _try(folder: Path, words: Sequence[str]) -> None:
    replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
    child = Child("drivers.model_trial", [str(folder), words], replies.put)
    try:
        if replies.get(timeout=TRIAL_SECONDS) is ENDED:
            raise ValueError("Kaldi refused it, or crashed")
    except queue.Empty:
        raise ValueError("Kaldi hung") from None
    finally:
        child.kill()
