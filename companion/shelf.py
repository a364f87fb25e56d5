"""The shelf: copies of the table files that came on a stick, which the table calls stories.

Each is a table file in the data folder, whose first line is a comment with its title and game. So
the shelf can be listed without parsing any of them.
"""

import json
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.game_api.names import parts_of_title
from companion.game_api.question import MOST_TAPS
from companion.games.catalogue import GAMES
from companion.phrases.words import without_the, words_of
from companion.store.files import drafted

SHELF = "shelf"
MOST_STORIES = MOST_TAPS  # so that any of them can be chosen by button
LONGEST_TITLE = 80  # characters; the rest is neither said nor listened for


@dataclass(frozen=True)
class ShelvedFile:
    title: str
    game: str
    path: Path


@dataclass(frozen=True)
class Added:
    story: ShelvedFile
    is_changed: bool = True
    replaced: str = ""  # the title that was there before


class Shelf:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / SHELF
        self._changed: int | None = None
        self._stories: list[ShelvedFile] = []
        self._titles: dict[str, str] = {}

    def stories(self) -> list[ShelvedFile]:
        """In the order in which they first came, which gives them their numbers."""
        self._keep_up()
        return self._stories

    def titles(self) -> Mapping[str, str]:
        """Each title's key, by its words. The same object for as long as the shelf is the same."""
        self._keep_up()
        return self._titles

    def called(self, words: str) -> list[ShelvedFile]:
        """The stories with this title, or else all that have these words in theirs."""
        whole = [story for story in self.stories() if key_of_title(story.title) == words]
        return whole or [s for s in self.stories() if words in parts_of_title(s.title)]

    def add(self, title: str, game: str, text: str) -> Added | None:
        """It replaces any story for the same game with a like title. None if the shelf is full."""
        self.refresh()
        title = textwrap.shorten(title, LONGEST_TITLE, placeholder="") or title[:LONGEST_TITLE]
        like = (s for s in self._stories if key_of_title(s.title) == key_of_title(title))
        old = next((story for story in like if story.game == game), None)
        if not old and len(self._stories) >= MOST_STORIES:
            return None
        story = ShelvedFile(title, game, old.path if old else self._next_path())
        content = f"# {json.dumps({'title': title, 'game': game})}\n{text}".encode()
        if old and old.path.read_bytes() == content:
            return Added(story, is_changed=False)
        with drafted(story.path) as draft:
            draft.write_bytes(content)
        self.refresh()
        return Added(story, replaced=old.title if old else "")

    def emptied(self) -> list[Path]:
        """The files that have lost their first line, or all that follows it."""
        return [
            p for p in self._paths() if not (_story_in(p) and p.read_bytes().partition(b"\n")[2])
        ]

    def refresh(self) -> None:
        self._stories = list(filter(None, map(_story_in, self._paths())))
        self._titles = {story.title: key_of_title(story.title) for story in self._stories}

    def _keep_up(self) -> None:
        """Another process does the shelving."""
        changed = None
        with suppress(OSError):
            changed = self._folder.stat().st_mtime_ns
        if changed != self._changed:
            self._changed = changed
            self.refresh()

    def _paths(self) -> list[Path]:
        with suppress(OSError):
            numbered = (path for path in self._folder.glob("*.toml") if path.stem.isdecimal())
            return sorted(numbered, key=lambda path: int(path.stem))
        return []

    def _next_path(self) -> Path:
        last = max((int(path.stem) for path in self._paths()), default=0)
        return self._folder / f"{last + 1}.toml"


def key_of_title(title: str) -> str:
    """Equal for titles that sound the same."""
    return " ".join(words_of(without_the(title))) or title


def _story_in(path: Path) -> ShelvedFile | None:
    with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as file:
        label = json.loads(file.readline(20 * LONGEST_TITLE).removeprefix(b"#"))
        return ShelvedFile(str(label["title"]), GAMES[label["game"]].key, path)
    return None
