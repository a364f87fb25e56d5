"""Scripted evenings, in which the lines that start with `#>` are what the companion must say.

The first line gives the game and the players, and `# restart` switches it off and on again.
After a change of wording, `python -m tests.support.evening FILE...` writes the replies afresh,
for you to read as a diff.
"""

import re
import sys
import tempfile
from pathlib import Path

from tests.support.checkout import ROOT
from tests.support.sitting import Sitting

REPLY = "#> "


def played(script: str, folder: Path) -> str:
    """The script, with the replies that are given now."""
    command, *lines = (line for line in script.splitlines() if not line.startswith(REPLY))
    flags = dict(re.findall(r"--(\w+) (?!-)(\S+)", command))
    options = {"model": folder / "no-model"}
    if "table" in flags:
        options["table_file"] = ROOT / flags["table"]
    with Sitting(folder, flags.get("game"), flags.get("players"), **options) as table:
        written = [command, REPLY + table.greeting]
        for line in lines:
            replies = [table.restart()] if line == "# restart" else table.replies(line)
            written += [line, *(REPLY + reply for reply in replies)]
    return "\n".join(written) + "\n"


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as scratch:
            path.write_text(played(path.read_text("utf-8"), Path(scratch)), "utf-8")
