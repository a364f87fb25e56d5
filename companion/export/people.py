"""A page for each person and place, with all that the story says of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from companion.export.keepsake import Keepsake
from companion.game_api.game import Page
from companion.game_api.names import name_in
from companion.game_api.sentences import PLAIN_WORDS
from companion.journal.memory import Memory, Saying, stems, stems_of_name, unrepeated

_WORD = re.compile(r"[^\W\d_]+")
_RUN_OF_WORDS = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+|['\u2019][^\W\d_]{2,})*")


MOST_CHAPTERS = 8  # somebody who is in more is all through the story

_A = ("a", "an")  # what follows is no name, as in "a Swedish doctor"
# These have capitals, and are nobody.
_NO_NAMES = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december christmas easter halloween god mr mrs ms dr
    english french german spanish italian irish scottish welsh russian chinese japanese american
    latin""".split()
)


@dataclass(frozen=True)
class Entry:
    page: Page
    said: list[str] = field(default_factory=list)
    chapters: list[tuple[int, str]] = field(default_factory=list)  # that name them, if only a few


def people_and_places(memory: Memory, book: Keepsake) -> list[Entry]:
    """Those whom the game knows, then those whom only the story names."""
    known = [*memory.subjects]
    met = dict.fromkeys(name for moment in memory.moments() for name in moment.names)
    told = (s for each in book.sections() for s in memory.sayings_in(each.moments, each.number))
    sayings = list(dict.fromkeys(chain(memory.known_from_the_start(), told)))
    taken = {key for page in known for key in _keys(page, memory)}
    for name in met:
        if (key := stems_of_name(memory.written_out(name))) and key not in taken:
            taken.add(key)
            known.append(Page(name, (), called=[name]))
    parts = {stem for key in taken for stem in key}
    premise = {saying.text for saying in memory.forewords()}  # its names may be only a backdrop
    in_play = (saying for saying in sayings if saying.text not in premise)
    for name in _names_in(_in_their_own_words(in_play, memory)):
        if (key := stems_of_name(name)) and parts.isdisjoint(key):
            parts.update(key)
            known.append(Page(name, (), called=[name]))
    titles = dict(chapter for listing in book.contents for chapter in listing.chapters)
    mentions = zip(known, _mentions(known, sayings, memory), strict=True)
    entries = (_entry(page, said, memory, titles) for page, said in mentions)
    return [*(e for e in entries if e.page.lines or e.said), *map(Entry, memory.counts)]


def _entry(page: Page, sayings: list[Saying], memory: Memory, titles: dict[int, str]) -> Entry:
    """That somebody came or went is worth saying only if nothing else is known of them."""
    on_the_page = [memory.written_out(line) for line in (page.title, *page.lines)]
    telling = [saying for saying in sayings if not saying.is_routine]
    said = unrepeated(telling if telling or page.lines else sayings, on_the_page)
    numbers = dict.fromkeys(saying.chapter for saying in sayings if saying.chapter)
    is_a_player = any(seat.name in page.called for seat in memory.view.table.seats)
    is_everywhere = is_a_player or len(titles) == 1 or len(numbers) > MOST_CHAPTERS
    chapters = [] if is_everywhere else [(number, titles[number]) for number in numbers]
    return Entry(page, [saying.text for saying in said], chapters)


def _in_their_own_words(sayings: Iterable[Saying], memory: Memory) -> Iterator[str]:
    """Not where those are only a title, such as the status "Friend of the Lighthouse"."""
    for saying in unrepeated(sayings):
        words = " ".join(map(memory.words_of, memory.longer_clips(saying.text))).split()
        if any(word.islower() and word not in PLAIN_WORDS for word in words):
            yield saying.words


def _mentions(
    pages: Sequence[Page], sayings: Sequence[Saying], memory: Memory
) -> Iterator[list[Saying]]:
    """For each page, what has a whole name of its, or a capitalised part that no other has."""
    by_stem: defaultdict[str, set[int]] = defaultdict(set)
    by_capital: defaultdict[str, set[int]] = defaultdict(set)
    for place, saying in enumerate(sayings):
        for stem in stems(saying.words):
            by_stem[stem].add(place)
        for stem in _capitalised(saying.words):
            by_capital[stem].add(place)
    owners = Counter(s for page in pages for s in {s for key in _keys(page, memory) for s in key})
    having = {
        frozenset(key): set.intersection(*(by_stem[stem] for stem in key))
        for page in pages
        for key in _keys(page, memory)
    }
    for page in pages:
        places: set[int] = set()
        for key in map(frozenset, _keys(page, memory)):  # the bandit queen is not the bandit
            places |= having[key].difference(*(its for other, its in having.items() if key < other))
        for name in page.called:
            parts = _capitalised(name_in(memory.written_out(f"({name})")[1:-1]))
            places.update(*(by_capital[stem] for stem in parts if owners[stem] == 1))
        yield [sayings[place] for place in sorted(places)]


def _keys(page: Page, memory: Memory) -> list[tuple[str, ...]]:
    return [key for name in page.called if (key := stems_of_name(memory.written_out(name)))]


def _capitalised(text: str) -> set[str]:
    return stems(" ".join(word for word in _WORD.findall(text) if word[0].isupper()))


def _names_in(texts: Iterable[str]) -> list[str]:
    """Runs of capitalised words, longest first.

    Any word has a capital after a stop, so there it must come twice, and never without one.
    """
    within: list[str] = []
    openers: Counter[str] = Counter()
    small: set[str] = set()
    for text in texts:
        for run in _RUN_OF_WORDS.finditer(text):
            words = run[0].split()
            small.update(word for word in words if word.islower())
            if text[: run.start()].rstrip("\"'\u201c( ")[-1:] in ".?!:":
                openers[words.pop(0)] += 1
            marked = (
                w if w[0].isupper() and w.lower() not in PLAIN_WORDS and last not in _A else ","
                for last, w in pairwise(["", *words])
            )
            within += filter(None, map(str.strip, " ".join(marked).split(",")))
    often = (w for w, n in openers.items() if n > 1 and w[0].isupper() and w.lower() not in small)
    names = (n for n in (*within, *often) if not _NO_NAMES.issuperset(map(_singular, n.split())))
    return sorted(dict.fromkeys(names), key=lambda name: -len(name.split()))


def _singular(word: str) -> str:
    return re.sub("days$", "day", word.lower())
