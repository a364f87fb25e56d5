"""The child process that writes clips down, so that its memory can be given back.

It sends ("ready",) or ("fault", sentence). For each (sound, lead-in) it sends ("words", text).
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from drivers import memory
from drivers.child import Parent
from drivers.device import DeviceError
from drivers.moonshine import Moonshine

NICENESS = 10


def give_way() -> None:
    """To the game, when the processor is busy or the memory runs out."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    give_way()
    memory.give_back_large_blocks_at_once()
    parent = Parent()
    (folder,) = parent.arguments
    try:
        model = Moonshine(folder)
    except DeviceError as error:
        parent.send("fault", str(error))
        return
    parent.send("ready")
    while True:
        parent.send("words", model.transcribe(*parent.inbox.get()))
        memory.give_back()


if __name__ == "__main__":
    main()
