"""What a game remembers of its story and its people, for the keepsake and for answering aloud."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Any

from companion.game_api.free_text import Clip, clips_in, written_as
from companion.game_api.names import name_in, telling_words
from companion.game_api.sentences import PLAIN_WORDS
from companion.game_api.turn import Moment, Part, View
from companion.games.any_game import reports
from companion.journal.chapters import OPENING, Chapter, chapters
from companion.journal.joining import done_alike, done_in_a_row, is_all_theirs
from companion.journal.journal import Journal
from companion.journal.transcripts import Transcripts
from companion.phrases.words import words_of
from companion.prose import sentence

THE_END = "The end"  # a heading that is only a last line
SHORTEST_SAYING = 3  # words; anything shorter is a name or a trait

# A sentence that opens with a pronoun is about whoever the last one was.
_NEXT_SENTENCE = re.compile(r"(?<=[.?!]) (?!(?:He|She|They|His|Her|Their|It|In the end)\b)")


@dataclass(frozen=True)
class Saying:
    """A sentence or so of the story."""

    text: str  # with its clips
    words: str  # as it reads
    is_routine: bool = False
    chapter: int = 0  # its number, if that is known


class Memory:
    """It has the game master's secrets only if it is asked to."""

    def __init__(self, journal: Journal[Any], *, secrets: bool = False) -> None:
        self._journal, self._secrets = journal, secrets
        self._transcript = Transcripts(journal)
        self.view = View(journal.state, journal.table, words_for=journal.words_for)
        self.title = journal.game.story_title(self.view)
        self.subject = journal.game.story_subject(self.view)
        self.counts = [page for page in reports.pages(self.view) if page.lines]
        self.pages = [*(page for page in journal.game.pages(self.view) if page.lines), *self.counts]
        self.subjects = journal.game.subjects(self.view)

    def written_out(self, text: str) -> str:
        """With the words of each clip that has any."""
        return written_as(text, self.words_of)

    def words_of(self, clip: Clip) -> str:
        return clip.words(self._journal.typed) or self._transcript(clip)

    def moments(self, last: int = 0) -> Iterator[Moment]:
        told = self._journal.moments(secrets=self._secrets, last=last)
        return (m for m in told if not (is_all_theirs(m) and self._journal.is_erased(m.text)))

    def chapters(self) -> Iterator[Chapter]:
        return chapters(map(self._marked, self._with_forewords()), self._first_title)

    def story(self) -> Iterator[str]:
        return story_of(self.together(self._with_forewords()))

    def together(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        party = [page.called[0] for page in self.subjects if page.called]
        return done_in_a_row(done_alike(moments, party), party)

    def sayings(self) -> Iterator[Saying]:
        """All that has been said in the story, oldest first."""
        yield from self.known_from_the_start()
        yield from self.sayings_in(self.together(self._with_forewords()))

    def known_from_the_start(self) -> Iterator[Saying]:
        known = (line for page in self.subjects if not page.called for line in page.lines)
        return self.sayings_in(map(Moment, known))

    def forewords(self) -> Iterator[Saying]:
        lines = (line for page in self.pages if page.foreword for line in page.lines)
        return self.sayings_in(map(Moment, lines))

    def sayings_in(self, moments: Iterable[Moment], chapter: int = 0) -> Iterator[Saying]:
        for moment in moments:
            for line in (line for line in story_of([moment]) if not self._journal.is_erased(line)):
                for text in _NEXT_SENTENCE.split(line):
                    yield Saying(text, self.written_out(text), moment.is_routine, chapter)

    def about(self, names: Iterable[str]) -> list[Saying]:
        """What has the whole of one of these names in it, or failing that, a part."""
        sought = [key for name in names if (key := stems_of_name(self.written_out(name)))]
        whole: list[Saying] = []
        partly: list[Saying] = []
        for saying in self.sayings():
            # A question's rough transcript is like a note's, where both may have a name wrong.
            heard = self.view.words_in(saying.text)
            has = stems(saying.words) | stems(heard)
            pairs = {"".join(pair) for pair in pairwise(heard.lower().split())}
            if any(has.issuperset(key) or "".join(key) in has | pairs for key in sought):
                whole.append(saying)
            if not has.isdisjoint(chain(*sought)):
                partly.append(saying)
        return (partly or whole) if all(saying.is_routine for saying in whole) else whole

    def longer_clips(self, text: str) -> list[Clip]:
        """Its clips that are more than a name. One that has no transcript may well be."""
        lengths = ((clip, len(self.words_of(clip).split())) for clip in clips_in(text))
        return [clip for clip, length in lengths if not 0 < length < SHORTEST_SAYING]

    @cached_property
    def _first_title(self) -> str:
        """A story that was loaded in the course of play has its title where it begins."""
        is_later = self.title and any(m.heading and m.text == self.title for m in self.moments())
        return "" if is_later else self.title

    def _with_forewords(self) -> Iterator[Moment]:
        for page in (page for page in self.pages if page.foreword):
            yield Moment(OPENING if page.title == self.title else page.title, heading=True)
            yield from map(Moment, page.lines)
        yield from self.moments()

    def _marked(self, moment: Moment) -> Moment:
        """Older saved games do not say which heading opens an episode."""
        if moment.heading and moment.text == THE_END:
            return Moment(THE_END)
        if moment.heading and moment.text == self.title:
            return Moment(moment.text, heading=True, part=Part.EPISODE, title=moment.text)
        return moment


def story_of(moments: Iterable[Moment]) -> Iterator[str]:
    """The lines that tell what happened, without the dice."""
    for moment in moments:
        is_only_a_roll = moment.dice and not moment.story
        if moment.part is Part.STORY and not (moment.heading or is_only_a_roll):
            yield sentence(moment.story or moment.text)


def unrepeated(sayings: Iterable[Saying], known: Sequence[str] = ()) -> Iterator[Saying]:
    """Each only once, whatever label is before it, and none that is `known` already."""

    def core(words: str) -> str:
        return words.rpartition(": ")[2].lower().strip(" .!?")

    seen = set(map(core, known))
    for saying in sayings:
        if core(saying.words) not in seen:
            seen.add(core(saying.words))
            yield saying


def stems(text: str) -> set[str]:
    return {stem for word in text.split() for stem in _stems(word)}


def stems_of_name(name: str) -> tuple[str, ...]:
    words = (word for word in telling_words(name_in(name)) if word not in PLAIN_WORDS)
    return () if clips_in(name) else tuple(stem for word in words for stem in _stems(word))


@lru_cache(maxsize=8192)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(part.removesuffix("'s").removesuffix("s") for part in words_of(word))
