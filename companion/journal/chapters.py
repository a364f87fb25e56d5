"""A game's moments, gathered into episodes and chapters, one chapter at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from companion.game_api.turn import Moment, Part

OPENING = "The opening"  # whatever comes before the first heading
LONGEST_CHAPTER = 300  # moments, for a game that has no headings of its own

_GOES_ON = Moment("The story goes on", heading=True, part=Part.UNNAMED)


@dataclass(frozen=True)
class Episode:
    number: int
    title: str  # empty if it has none of its own


@dataclass(frozen=True)
class Chapter:
    episode: Episode
    heading: Moment
    moments: Sequence[Moment]


def scenes(moments: Iterable[Moment]) -> Iterator[tuple[Moment, Iterator[Moment]]]:
    """Each heading, with the moments under it, which last only until the next is asked for."""
    latest = 0, Moment(OPENING, heading=True)

    def scene_of(moment: Moment) -> tuple[int, Moment]:
        nonlocal latest
        latest = (latest[0] + 1, moment) if moment.heading else latest
        return latest

    for (_, heading), group in groupby(moments, scene_of):
        yield heading, (moment for moment in group if not moment.heading)


def chapters(moments: Iterable[Moment], first_title: str) -> Iterator[Chapter]:
    """Without housekeeping. An episode with no title ends with its ending, or a rest."""
    episode, has_begun, has_ended = Episode(1, first_title), False, False
    preamble: list[Moment] = []  # what was done while setting up, which opens the first episode
    for heading, told in _parts(moments):
        goes_on = heading.part not in (Part.ENDING, Part.FIGHT)
        if heading.part is Part.EPISODE:
            episode, has_ended = Episode(episode.number + has_begun, heading.title), False
            heading, has_begun = Moment(OPENING, heading=True), False
        elif has_ended and goes_on and not episode.title:
            episode, has_ended = Episode(episode.number + 1, ""), False
        if heading.text == OPENING and not episode.title and not _has_play(told):
            preamble += told
            continue
        if preamble and heading.text != OPENING:
            yield Chapter(episode, Moment(OPENING, heading=True), preamble)
            preamble = []
        yield Chapter(episode, heading, [*preamble, *told])
        preamble, has_begun, has_ended = [], True, has_ended or heading.part is Part.ENDING
    if preamble:
        yield Chapter(episode, Moment(OPENING, heading=True), preamble)


def _parts(moments: Iterable[Moment]) -> Iterator[tuple[Moment, list[Moment]]]:
    for heading, scene in scenes(moments):
        told: list[Moment] = []
        for moment in scene:
            if len(told) == LONGEST_CHAPTER:
                yield heading, told
                heading, told = _GOES_ON, []
            if moment.part is not Part.HOUSEKEEPING:
                told.append(moment)
        yield heading, told


def _has_play(moments: Iterable[Moment]) -> bool:
    return any(moment.dice or moment.is_note for moment in moments)
