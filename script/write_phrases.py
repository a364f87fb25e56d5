"""Print the manual's page of phrases: `python script/write_phrases.py > docs/phrases.md`."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby

from companion.games.catalogue import PHRASED
from companion.phrases.phrase_file import Phrase, PhraseFile, read_phrases
from companion.phrases.vocabulary import ANY_GAME

OPENING = """\
# Every phrase

<!-- Written from the phrase files by script/write_phrases.py. -->

This is a reference: nobody needs to learn it. After "companion", or while you hold your button,
[just say it](at-the-table.md#just-say-it) in your own words. The wordings marked ● also work
hands-free: word for word, with a pause either side. Any names and numbers will do.

In a wording, `(this|that)` is a choice, `(this;that)` is both in any order, and `[this]` is
optional. `{this}` is one of a list: a player, a number, a name from the game in play, or one of
those at the end of each section. `{this+}` is one or more. A wording that names no player is for
whoever is holding a button.
"""


def section(title: str, file: PhraseFile) -> Iterator[str]:
    yield f"## {title}\n"
    for topic, phrases in groupby(file.phrases, lambda phrase: phrase.topic):
        yield f"### {topic}\n"
        yield table(("Say", "What it does", "All its wordings"), map(row, phrases))
    yield "### Lists\n"
    lists = ((name, map(" ".join, choices.values)) for name, choices in file.lists.items())
    yield table(("List", "Words"), ((f"`{{{name}}}`", ", ".join(words)) for name, words in lists))


def row(phrase: Phrase) -> tuple[str, ...]:
    wordings = [f"● `{shown(template)}`" for template in phrase.hands_free]
    wordings += [f"`{shown(template)}`" for template in phrase.addressed]
    return phrase.example, phrase.effect, "<br>".join(wordings)


def shown(template: str) -> str:
    """Without the names of its slots, which matter only to the code."""
    return re.sub(r":\w+", "", template).replace("|", r"\|")


def table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heads, ("---",) * len(heads), *rows)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def page() -> str:
    files = {"Any game": ANY_GAME, **{game.title: game.phrases for game in PHRASED.values()}}
    parts = (part for title, path in files.items() for part in section(title, read_phrases(path)))
    return "\n".join([OPENING, *parts])


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
