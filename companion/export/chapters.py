"""An evening as it is set out for reading: a title, and chapters of paragraphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from companion.export.evening import OPENING, Evening, Scene
from companion.export.free_words import placeholder
from companion.game_api.free_text import Clip, pieces, written_as, written_out
from companion.game_api.turn import Moment
from companion.prose import capital, listed

PARAGRAPH_WORDS = 50  # after which the next moment starts another
NARRATION_WORDS = 22  # a moment as long as this is a paragraph by itself
THE_END = "The end"  # a heading that is only a last line, if nothing follows it
MACHINE_HEARD = "Machine-heard: a rough transcript of a recording, which may be wrong."


@dataclass(frozen=True)
class Chapter:
    title: str
    paragraphs: Sequence[Sequence[Moment]]


@dataclass(frozen=True)
class Caption:
    """What is shown for a clip."""

    clip: Clip
    heard: str
    is_playable: bool
    absence: str  # what stands in its place, if it has no words
    is_first: bool  # a name that was said aloud comes up again and again


class Captions:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._is_playable: dict[str, bool] = {}  # the sounds themselves would fill a Pi's memory
        self.any_heard = False

    def __call__(self, text: str) -> list[str | Caption]:
        """The text in pieces, with typed words written out."""
        parts = pieces(written_out(text, self._evening.typed))
        return [
            part if isinstance(part, str) else self._caption(part, place == 0, after is not None)
            for place, (part, after) in enumerate(zip_longest(parts, parts[1:]))
        ]

    def _caption(self, clip: Clip, opens: bool, goes_on: bool) -> Caption:
        if is_first := clip.id not in self._is_playable:
            self._is_playable[clip.id] = bool(self._evening.clip(clip.id))
        heard = self._evening.transcript(clip)
        if goes_on:  # the sentence that it is in has a stop of its own
            heard = heard.rstrip(".")
        self.any_heard |= bool(heard)
        is_playable = self._is_playable[clip.id]
        absence = placeholder(clip, erased=self._evening.is_erased(clip.id), lost=not is_playable)
        return Caption(clip, capital(heard) if opens else heard, is_playable, absence, is_first)


def title_of(evening: Evening) -> str:
    return evening.story_title or evening.title


def byline(evening: Evening) -> str:
    played = f"A game of {evening.title}, played" if evening.story_title else "Played"
    players = f" by {listed(evening.players)}" if evening.players else ""
    date = f", starting on {evening.started[:10]}" if evening.started else ""
    return f"{played}{players}{date}." if players or date or evening.story_title else ""


def chapters_of(evening: Evening) -> list[Chapter]:
    scenes: list[Scene] = []
    for scene in evening.scenes:
        title = OPENING if scene.title == evening.story_title else scene.title
        if title == OPENING and len(scenes) == 1:  # an introduction, and what was done around it
            scenes[0].moments += scene.moments
        elif title == THE_END and scenes and not scene.moments:
            scenes[-1].moments.append(Moment(THE_END))
        else:
            scenes.append(Scene(scene.title if scenes else title, list(scene.moments)))
    return [Chapter(scene.title, list(_paragraphs(scene.moments, evening))) for scene in scenes]


def _paragraphs(moments: Sequence[Moment], evening: Evening) -> Iterator[list[Moment]]:
    paragraph: list[Moment] = []
    words = 0
    for moment in moments:
        text = written_as(written_out(moment.text, evening.typed), evening.transcript)
        alone = moment.is_note or len(text.split()) >= NARRATION_WORDS or not text.endswith(".")
        if paragraph and (alone or words >= PARAGRAPH_WORDS):
            yield paragraph
            paragraph, words = [], 0
        paragraph.append(moment)
        words += PARAGRAPH_WORDS if alone else len(text.split())
    if paragraph:
        yield paragraph
