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

from companion.dialogue.preparation import read_table_file
from companion.game_api.names import parts_of_title
from companion.game_api.question import MOST_TAPS
from companion.game_api.table_file import TableFile
from companion.games.catalogue import GAMES
from companion.phrases.words import without_the, words_of
from companion.store.files import drafted

SHELF = "shelf"
MOST_STORIES = MOST_TAPS  # so that any of them can be chosen by button
LONGEST_TITLE = 80  # characters; the rest is neither said nor listened for


@dataclass(frozen=True)
class Story:
    title: str
    game: str
    path: Path

    def read(self) -> TableFile:
        file = read_table_file(self.path)
        return file.model_copy(update={"title": file.title or self.title})


class Shelf:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / SHELF
        self._changed: int | None = None
        self._stories: list[Story] = []
        self._titles: dict[str, str] = {}

    def stories(self) -> list[Story]:
        """In the order in which they first came, which gives them their numbers."""
        self._keep_up()
        return self._stories

    def titles(self) -> Mapping[str, str]:
        """Each title's key, by its words. The same object for as long as the shelf is the same."""
        self._keep_up()
        return self._titles

    def called(self, words: str) -> list[Story]:
        """The story with this title, or else all that have these words in theirs."""
        whole = [story for story in self.stories() if key_of_title(story.title) == words]
        return whole or [s for s in self.stories() if words in parts_of_title(s.title)]

    def add(self, title: str, game: str, text: str) -> tuple[Story, bool] | None:
        """It replaces any of the same title. Gives whether that is a change, or None if full."""
        self.refresh()
        title = textwrap.shorten(title, LONGEST_TITLE, placeholder="") or title[:LONGEST_TITLE]
        same = [s.path for s in self._stories if key_of_title(s.title) == key_of_title(title)]
        if not same and len(self._stories) >= MOST_STORIES:
            return None
        story = Story(title, game, same[0] if same else self._next_path())
        content = f"# {json.dumps({'title': title, 'game': game})}\n{text}".encode()
        if same and story.path.read_bytes() == content:
            return story, False
        with drafted(story.path) as draft:
            draft.write_bytes(content)
        self.refresh()
        return story, True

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


def _story_in(path: Path) -> Story | None:
    with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as file:
        label = json.loads(file.readline(20 * LONGEST_TITLE).removeprefix(b"#"))
        return Story(str(label["title"]), GAMES[label["game"]].key, path)
    return None
