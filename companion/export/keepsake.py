"""A game as it is set out for reading: episodes, of chapters, of paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from companion.export.evening import Evening
from companion.game_api.free_text import clips_in
from companion.game_api.names import name_in
from companion.game_api.sentences import PLAIN_WORDS
from companion.game_api.turn import Moment, Part
from companion.journal.chapters import Chapter, Episode
from companion.journal.memory import Memory, story_of
from companion.prose import capital, counted, listed, sentence, spell

PARAGRAPH_WORDS = 50  # after which the next moment starts another
NARRATION_WORDS = 16  # a moment as long as this is a paragraph by itself
TITLE_WORDS = 9
TITLE_NAMES = 3

_END_OF_CLAUSE = re.compile(r"[.?!](?: |$)|[,;:] | (?:and|but|so|because|while|until) ")


@dataclass(frozen=True)
class Section:
    """A chapter in print."""

    number: int  # through the whole game
    episode: Episode
    title: str
    occasion: str  # such as whose scene it was, if the title does not say
    secret: str
    moments: Sequence[Moment]


@dataclass
class Listing:
    """An episode in the contents."""

    episode: Episode
    chapters: list[tuple[int, str]] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"Episode {spell(self.episode.number)}"

    @property
    def title(self) -> str:
        return self.episode.title or self.label


class Keepsake:
    def __init__(self, evening: Evening) -> None:
        self._evening, self._memory = evening, evening.memory
        self.contents = [
            Listing(episode, [(section.number, section.title) for section in sections])
            for episode, sections in groupby(self.sections(), lambda section: section.episode)
        ]
        self.is_a_campaign = len(self.contents) > 1
        self.openings = {listing.chapters[0][0]: listing for listing in self.contents}

    @property
    def title(self) -> str:
        if self.is_a_campaign:
            return f"Our {self._evening.title} campaign"
        return self._own_title or self._evening.title

    @property
    def byline(self) -> str:
        evening, has_title = self._evening, self._own_title and not self.is_a_campaign
        played = f"A game of {evening.title}, played" if has_title else "Played"
        players = f" by {listed(evening.players)}" if evening.players else ""
        date = f", starting on {evening.started[:10]}" if evening.started else ""
        return f"{played}{players}{date}." if players or date or has_title else ""

    def sections(self) -> Iterator[Section]:
        """Afresh each time, so that only one is ever in memory."""
        for number, chapter in enumerate(self._memory.chapters(), 1):
            heading = chapter.heading
            secret = heading.secret * self._evening.has_secrets
            if chapter.moments or secret:
                title = name_of(chapter, self._memory)
                occasion = heading.text * (heading.part is Part.UNNAMED and title != heading.text)
                moments = self._memory.together(_without_lesser_blows(chapter.moments))
                told = list(map(self._as_told, moments))
                yield Section(number, chapter.episode, title, occasion, secret, told)

    def paragraphs(self, section: Section) -> Iterator[list[Moment]]:
        paragraph: list[Moment] = []
        words = 0
        for moment in section.moments:
            length = len(self._memory.written_out(moment.text).split())
            is_narration = moment.part is Part.STORY and length >= NARRATION_WORDS
            alone = moment.is_note or moment.is_description or is_narration
            if paragraph and (alone or words >= PARAGRAPH_WORDS):
                yield paragraph
                paragraph, words = [], 0
            paragraph.append(moment)
            words += PARAGRAPH_WORDS if alone else length
        if paragraph:
            yield paragraph

    @property
    def _own_title(self) -> str:
        memory, first = self._memory, next((each.episode.title for each in self.contents), "")
        subject = memory.written_out(memory.subject)
        setting = "" if clips_in(subject) else _first_clause(subject)
        return first or memory.title or setting or _tale_of_the_party(memory)

    def _as_told(self, moment: Moment) -> Moment:
        text, secret = moment.story or moment.text, moment.secret * self._evening.has_secrets
        if not (self._memory.written_out(text).endswith((*'.?!"\u201d',))):
            text += "."
        return replace(moment, text=text, secret=secret)


def name_of(chapter: Chapter, memory: Memory) -> str:
    """For what happened in it, and in the table's own words if there are any."""
    heading = chapter.heading
    if heading.part is not Part.UNNAMED:
        return _without_a_stop(heading.title or heading.text, memory)
    public = [moment for moment in chapter.moments if not moment.is_secret]
    offered = [moment.title for moment in public if moment.title]
    lines = list(story_of(public))
    names = [
        *(moment.text for moment in public if moment.is_description),
        *(title for title in reversed(offered) if clips_in(title)),
        *(str(clip) for line in reversed(lines) for clip in memory.longer_clips(line)),
        *offered,
    ]
    readable = (name for name in map(memory.written_out, names) if not clips_in(name))
    return next(map(_first_clause, readable), heading.text)


def _tale_of_the_party(memory: Memory) -> str:
    """Nothing, unless their characters have names."""
    players = {seat.name for seat in memory.view.table.seats}
    own = (page.title for page in memory.subjects if players.intersection(page.called[1:]))
    written = (memory.written_out(f"({name})")[1:-1] for name in own)  # with no stop
    names = [name_in(name) for name in written if not clips_in(name)]
    if names[TITLE_NAMES:]:
        names[1:] = ["company"]
    return f"The tale of {listed(names)}" if names else ""


def _without_a_stop(title: str, memory: Memory) -> str:
    written = memory.written_out(title)
    return written.rstrip(".") if written.endswith(".") and not clips_in(written) else title


def _first_clause(text: str) -> str:
    """As much as makes a title. An opening such as "In the end," is too little."""
    clauses = (text[: end.start()] for end in _END_OF_CLAUSE.finditer(text))
    whole = (c for c in clauses if len(set(c.lower().split()) - PLAIN_WORDS) >= 3)
    words = next(whole, text.rstrip(".")).split()
    if len(words) <= TITLE_WORDS:
        return capital(" ".join(words))
    words = words[:TITLE_WORDS]
    while words[1:] and words[-1].lower() in PLAIN_WORDS:
        words.pop()
    return capital(" ".join(words).rstrip(",;:.")) + "\u2026"


def _without_lesser_blows(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Falls, flights and the heaviest blow are a fight's turning points."""
    blows = [moment for moment in moments if moment.part is Part.BLOW]
    heaviest = max((blow for blow in blows if blow.weight), key=lambda b: b.weight, default=None)
    for moment in moments:
        if moment is heaviest:
            yield replace(moment, part=Part.STORY)
        elif moment.part is not Part.BLOW:
            yield moment
        if blows and moment is blows[-1] and (lesser := len(blows) - bool(heaviest)):
            count = counted(lesser, "other exchange" if heaviest else "exchange")
            yield Moment(sentence(f"{count} of blows"), part=Part.ASIDE)
