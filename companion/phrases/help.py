"""Help on a topic, as data.

Each table of a `help.toml` beside a phrase file is one `Topic`, under the name that it answers to.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ANY_GAME = Path(__file__).with_name("help.toml")


@dataclass(frozen=True)
class Topic:
    words: str  # its other names, with commas between
    say: str  # what can be said about it, in at most 25 words
    rule: str  # how it works, in at most 60


@cache
def topics_of(phrase_file: Path) -> dict[str, Topic]:
    files = (file for file in (ANY_GAME, phrase_file.with_name("help.toml")) if file.exists())
    tables = (tomllib.loads(file.read_text("utf-8")) for file in files)
    return {name: Topic(**topic) for table in tables for name, topic in table.items()}


def spoken_topics(phrase_file: Path) -> dict[str, str]:
    topics = topics_of(phrase_file).items()
    return {said: name for name, topic in topics for said in (name, *topic.words.split(", "))}
