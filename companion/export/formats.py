"""An evening as Markdown, JSON or one self-contained HTML page, or its party as a table file."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from companion.export.chapters import (
    MACHINE_HEARD,
    Caption,
    Captions,
    byline,
    chapters_of,
    title_of,
)
from companion.export.evening import Evening
from companion.export.free_words import heard_as
from companion.export.templates import render
from companion.game_api.free_text import Clip, clips_in
from companion.game_api.turn import Moment

# The places, on a grid of three by three, of each face's pips.
PIPS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}


def as_markdown(evening: Evening) -> str:
    captions = Captions(evening)

    def text(words: str) -> str:
        shown = "".join(_written(piece, "{}\u2020".format) for piece in captions(words))
        escaped = re.sub(r"[\\`*_\[\]<>#|&~!]", r"\\\g<0>", shown)
        return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)  # or it might begin a list

    def line(moment: Moment) -> str:
        dice = " against ".join(f"`{' '.join(map(str, faces))}`" for faces in moment.dice if faces)
        opening = "> Secret note: " if moment.is_secret else "> Note: " * moment.is_note
        return f"{opening}{text(moment.text)} {dice}".rstrip()

    def listing(title: str, lines: Sequence[str]) -> list[str]:
        return [f"## {text(title)}", "\n".join(f"- {text(item)}" for item in lines)]

    blocks = [f"# {text(title_of(evening))}", text(byline(evening))]
    blocks += listing("Starring", evening.cast) if evening.cast else []
    for chapter in chapters_of(evening):
        blocks.append(f"## {text(chapter.title)}")
        blocks += [" ".join(map(line, paragraph)) for paragraph in chapter.paragraphs]
    blocks += ["---"] * bool(evening.pages)
    for page in evening.pages:
        blocks += listing(page.title, page.lines)
    blocks += [f"\u2020 {MACHINE_HEARD}"] * captions.any_heard
    return "\n\n".join(filter(None, [*blocks, evening.credit])) + "\n"


def as_json(evening: Evening) -> str:
    captions = Captions(evening)

    def text(words: str) -> str:
        return "".join(_written(piece, heard_as) for piece in captions(words))

    def moment(m: Moment) -> dict[str, object]:
        clips = [clip.id for clip in clips_in(m.text) if evening.clip(clip.id)]
        return {"text": text(m.text), "dice": m.dice, "clips": clips, "note": m.is_note}

    story = {
        "title": text(title_of(evening)),
        "started": evening.started or None,
        "cast": list(map(text, evening.cast)),
        "scenes": [
            {"title": text(scene.title), "moments": list(map(moment, scene.moments))}
            for scene in evening.scenes
        ],
        "pages": [
            {"title": text(page.title), "lines": list(map(text, page.lines))}
            for page in evening.pages
        ],
    }
    return json.dumps({**evening.status, **story}, indent=2, ensure_ascii=False) + "\n"


def as_html(evening: Evening) -> Iterator[str]:
    """A piece at a time, with only one clip in memory."""

    def source(clip: Clip) -> str:
        wav = sound.as_wav() if (sound := evening.clip(clip.id)) else b""
        return f"data:audio/wav;base64,{base64.b64encode(wav).decode()}"

    return render(
        "evening.html",
        evening=evening,
        title=title_of(evening),
        bare_title="".join(_written(p, heard_as) for p in Captions(evening)(title_of(evening))),
        byline=byline(evening),
        chapters=chapters_of(evening),
        captions=Captions(evening),
        machine_heard=MACHINE_HEARD,
        source=source,
        pips=PIPS,
    )


def as_table_file(evening: Evening) -> str:
    return evening.table_file()


Format = Callable[[Evening], Iterable[str]]  # it gives a file's text in pieces


def _in_one_piece(write: Callable[[Evening], str]) -> Format:
    return lambda evening: [write(evening)]


FORMATS: dict[str, Format] = {
    **dict.fromkeys(("markdown", "md"), _in_one_piece(as_markdown)),
    "json": _in_one_piece(as_json),
    **dict.fromkeys(("html", "htm"), as_html),
    **dict.fromkeys(("table", "toml"), _in_one_piece(as_table_file)),
}


def _written(piece: str | Caption, marked: Callable[[str], str]) -> str:
    if isinstance(piece, str):
        return piece
    return marked(piece.heard) if piece.heard else piece.absence
