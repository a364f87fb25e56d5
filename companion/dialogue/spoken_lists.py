"""Lists that were said in one breath. Only the transcriber hears where their commas are."""

from collections.abc import Iterator

from companion.command import Command
from companion.dialogue.box import Box
from companion.dialogue.conversation import Mode
from companion.dialogue.errands import Errand
from companion.game_api.free_text import clips_in

ONE_MOMENT = "One moment, while I write that down."


class SpokenLists:
    """Each is acted on once it has been transcribed, or cannot be. Play goes on meanwhile."""

    def __init__(self, box: Box) -> None:
        self._box, self._clips = box, box.store.clips
        self._waiting: dict[str, tuple[int, Errand]] = {}  # by clip, with the number of its game

    def sets_aside(self, given: Command, button: int | None) -> bool:
        patterns = self._box.phrasebook.patterns_for(given.name)
        is_a_list = any(pattern.phrase.takes_a_list for pattern in patterns)
        return is_a_list and self.waits_for_commas(given, button)

    def waits_for_commas(self, given: Command, button: int | None = None) -> bool:
        """False if its note is typed, and so has them."""
        for clip in clips_in(str(given.slots.get("note", ""))):
            if self._clips.sound(clip.id):
                self._clips.hurry(clip.id)
                self._waiting[clip.id] = self._box.journal.id, Errand(given, button)
                return True
        return False

    def drop_latest(self) -> bool:
        if not self._waiting:
            return False
        self._clips.erase(self._waiting.popitem()[0])
        return True

    def ready(self) -> Iterator[Errand]:
        for clip, (game, errand) in list(self._waiting.items()):
            if self._box.mode is Mode.PLAYING and not self._clips.is_hurried(clip):
                del self._waiting[clip]
                if game == self._box.journal.id and self._clips.has(clip):
                    yield errand
