"""A game as Markdown, JSON or one self-contained HTML page, or its party as a table file.

Each is written a piece at a time, with one chapter and one clip in memory.
"""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from companion.export.captions import MACHINE_HEARD, Caption, Captions
from companion.export.evening import Evening
from companion.export.free_words import heard_as
from companion.export.keepsake import Keepsake
from companion.export.people import people_and_places
from companion.export.templates import render
from companion.game_api.free_text import Clip, clips_in
from companion.game_api.turn import Moment, Part
from companion.journal.chapters import scenes
from companion.prose import capital

# The places, on a grid of three by three, of each face's pips.
PIPS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}


def as_markdown(evening: Evening) -> Iterator[str]:
    blocks = filter(None, _markdown_blocks(evening))
    yield next(blocks) + "\n"
    yield from (f"\n{block}\n" for block in blocks)


def _markdown_blocks(evening: Evening) -> Iterator[str]:
    captions, book = Captions(evening), Keepsake(evening)
    people, name = people_and_places(evening.memory, book), _namer(evening)

    def escaped(words: str) -> str:
        words = re.sub(r"[\\`*_\[\]<>#|&~!]", r"\\\g<0>", words)
        return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", words)  # or it might begin a list

    def text(words: str, is_a_title: bool = False) -> str:
        parts = captions(words, is_a_title)
        return escaped("".join(_written(piece, "{}\u2020".format) for piece in parts))

    def heading(level: int, title: str) -> str:
        return f"{'#' * level} {capital(text(title, is_a_title=True))}"

    def line(moment: Moment) -> str:
        dice = " against ".join(f"`{' '.join(map(str, faces))}`" for faces in moment.dice if faces)
        opening = "> Secret note: " if moment.is_secret else "> " * moment.is_note
        told = f"_{text(moment.text)}_" if moment.part is Part.ASIDE else text(moment.text)
        secret = moment.secret and f"_{text(moment.secret)}_"
        return " ".join(filter(None, [opening + told, dice, secret]))

    def listing(lines: Iterable[str]) -> str:
        return "\n".join(f"- {text(item)}" for item in lines)

    def contents() -> Iterator[str]:
        for episode in book.contents:
            if book.is_a_campaign:
                yield f"- {escaped(name(episode.title))}"
            indent = "  " * book.is_a_campaign
            yield from (f"{indent}- {escaped(name(title))}" for _, title in episode.chapters)
        yield from ["- People and places"] * bool(people)

    yield from (heading(1, book.title), text(book.byline))
    yield from ("## Starring", listing(evening.cast)) if evening.cast else ()
    yield from ("## Contents", "\n".join(contents())) if book.contents else ()
    for section in book.sections():
        if book.is_a_campaign and (episode := book.openings.get(section.number)):
            yield f"## {episode.label}" + f": {text(episode.title)}" * bool(episode.episode.title)
        yield heading(3 if book.is_a_campaign else 2, section.title)
        yield section.occasion and f"_{text(section.occasion)}_"
        yield section.secret and f"_Secret title: {text(section.secret)}_"
        yield from (" ".join(map(line, paragraph)) for paragraph in book.paragraphs(section))
    yield "## People and places" * bool(people)
    for entry in people:
        yield heading(3, entry.page.title)
        yield listing(entry.page.lines)
        yield "\n>\n".join(f"> {text(said)}" for said in entry.said)
        if entry.chapters:
            yield f"_In: {escaped('; '.join(name(title) for _, title in entry.chapters))}_"
    yield "---"
    yield f"\u2020 {MACHINE_HEARD}" * captions.any_heard
    yield evening.credit


def as_json(evening: Evening) -> Iterator[str]:
    """The whole record, for programs: every blow, and the housekeeping too."""
    captions, memory, book = Captions(evening), evening.memory, Keepsake(evening)

    def text(words: str) -> str:
        return "".join(_written(piece, heard_as) for piece in captions(words))

    def moment(m: Moment) -> dict[str, object]:
        clips = [clip.id for clip in clips_in(m.text) if evening.is_playable(clip.id)]
        told = {"text": text(m.text), "dice": m.dice, "clips": clips, "note": m.is_note}
        secret = {"secret": text(m.secret)} if m.secret and evening.has_secrets else {}
        return {**told, "part": m.part, **secret}

    def dumped(value: object, indent: int | None = None) -> str:
        return json.dumps(value, indent=indent, ensure_ascii=False)

    story = {
        "title": text(memory.title or evening.title),
        "started": evening.started or None,
        "cast": list(map(text, evening.cast)),
        "episodes": [
            {"title": text(e.title), "chapters": [text(title) for _, title in e.chapters]}
            for e in book.contents
        ],
        "pages": [
            {"title": text(page.title), "lines": list(map(text, page.lines))}
            for page in memory.pages
            if not page.foreword
        ],
        "people_and_places": [
            {"title": text(e.page.title), "lines": list(map(text, [*e.page.lines, *e.said]))}
            for e in people_and_places(memory, book)
        ],
    }
    yield dumped({**evening.status, **story}, 2).removesuffix("\n}") + ',\n  "scenes": ['
    forewords = (
        (Moment(page.title), map(Moment, page.lines)) for page in memory.pages if page.foreword
    )
    for place, (heading, moments) in enumerate(chain(forewords, scenes(memory.moments()))):
        secret = heading.secret * evening.has_secrets
        scene = {"title": text(heading.text)} | ({"secret": text(secret)} if secret else {})
        yield f'{"," * bool(place)}\n    {dumped(scene).removesuffix("}")}, "moments": ['
        yield from (f"{',' * bool(n)}\n      {dumped(moment(m))}" for n, m in enumerate(moments))
        yield "\n    ]}"
    yield "\n  ]\n}\n"


def as_html(evening: Evening) -> Iterator[str]:
    def source(clip: Clip) -> str:
        return f"data:audio/ogg;base64,{base64.b64encode(evening.opus(clip.id)).decode()}"

    book = Keepsake(evening)
    return render(
        "evening.html",
        evening=evening,
        book=book,
        people=people_and_places(evening.memory, book),
        name=_namer(evening),
        captions=Captions(evening),
        machine_heard=MACHINE_HEARD,
        source=source,
        pips=PIPS,
    )


def as_table_file(evening: Evening) -> Iterator[str]:
    return iter([evening.table_file()])


Format = Callable[[Evening], Iterable[str]]  # it gives a file's text in pieces

FORMATS: dict[str, Format] = {
    **dict.fromkeys(("markdown", "md"), as_markdown),
    "json": as_json,
    **dict.fromkeys(("html", "htm"), as_html),
    **dict.fromkeys(("table", "toml"), as_table_file),
}


def _namer(evening: Evening) -> Callable[[str], str]:
    """For a title as a list has it, with no recording and no mark."""
    captions = Captions(evening)
    return lambda title: capital(
        "".join(_written(p, str) for p in captions(title, is_a_title=True))
    )


def _written(piece: str | Caption, marked: Callable[[str], str]) -> str:
    if isinstance(piece, str):
        return piece
    return marked(piece.heard) if piece.heard else piece.absence
