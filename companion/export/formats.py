"""An evening as Markdown, JSON or one self-contained HTML page."""

import base64
import json
import re
from collections.abc import Callable

from companion.export.evening import Evening
from companion.export.templates import render
from companion.game_api.free_text import Clip, clips_in, pieces
from companion.game_api.turn import Moment
from companion.prose import listed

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
    def text(words: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>#|&~!]", r"\\\g<0>", _written(evening, words))
        return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)  # or it might begin a list

    def line(moment: Moment) -> str:
        dice = " against ".join(f"`{' '.join(map(str, faces))}`" for faces in moment.dice if faces)
        return f"{text(moment.text)} {dice}".rstrip()

    blocks = [f"# {evening.title}", text(_byline(evening))]
    for scene in evening.scenes:
        blocks += [f"## {text(scene.title)}", *map(line, scene.moments)]
    for page in evening.pages:
        blocks += [f"## {text(page.title)}", "\n".join(f"- {text(item)}" for item in page.lines)]
    return "\n\n".join([*blocks, evening.credit]) + "\n"


def as_json(evening: Evening) -> str:
    def moment(m: Moment) -> dict[str, object]:
        clips = [clip.id for clip in clips_in(m.text) if evening.clip(clip.id)]
        return {"text": _written(evening, m.text), "dice": m.dice, "clips": clips}

    scenes = [
        {"title": _written(evening, scene.title), "moments": list(map(moment, scene.moments))}
        for scene in evening.scenes
    ]
    pages = [
        {
            "title": _written(evening, page.title),
            "lines": [_written(evening, x) for x in page.lines],
        }
        for page in evening.pages
    ]
    whole = {**evening.status, "started": evening.started, "scenes": scenes, "pages": pages}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def as_html(evening: Evening) -> str:
    def source(clip: Clip) -> str | None:
        if not (sound := evening.clip(clip.id)):
            return None
        return f"data:audio/wav;base64,{base64.b64encode(sound.as_wav()).decode()}"

    helpers = {"pieces": pieces, "source": source, "pips": PIPS}
    return render("evening.html", evening=evening, byline=_byline(evening), **helpers)


FORMATS: dict[str, Callable[[Evening], str]] = {
    "markdown": as_markdown,
    "md": as_markdown,
    "json": as_json,
    "html": as_html,
    "htm": as_html,
}


def _byline(evening: Evening) -> str:
    players = f" by {listed(evening.players)}" if evening.players else ""
    return f"Played{players}, starting on {evening.started[:10]}."


def _written(evening: Evening, text: str) -> str:
    def shown(clip: Clip) -> str:
        return f"({'clip' if evening.clip(clip.id) else 'erased clip'} of {clip.stand_in})"

    return "".join(shown(piece) if isinstance(piece, Clip) else piece for piece in pieces(text))
