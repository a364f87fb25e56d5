import base64
import json
import re
import tracemalloc
from html.parser import HTMLParser

import numpy as np
import pytest

from companion.dialogue.lexicon import focus_for
from companion.events import HoldEnded
from companion.export.card import card
from companion.export.evening import Evening
from companion.export.formats import FORMATS, as_html, as_json, as_markdown
from companion.games.catalogue import GAMES
from companion.settings import Settings
from drivers.sound import Sound
from tests.support.speech import say

FACT = "the lake is frozen over"
AWKWARD = "<script>alert('x')</script> *[a](b)* {{ 1 }}'; DROP TABLE journal; --"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed("".join(html))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def all(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


@pytest.fixture
def table(sit):
    table = sit(players="Abel,Beth,<b>Carl")
    table("skip introductions", "next scene", "Beth spends on a fact")
    table.daemon.dispatcher.hold_ended(HoldEnded(2, speech=say(FACT), transcript=FACT))
    table("Abel spends on a new character", f"/hold 1 {AWKWARD}")
    table("Abel spends on an existing character", "undo")
    table("real dice", "new challenge, three against two", "roll challenge", "5 5 2", "6 1")
    table("next scene")
    return table


def evening(table):
    return Evening.of(table.daemon.store, None)


def test_json_has_the_scenes_and_their_dice_without_what_was_undone(table):
    first, second = json.loads("".join(as_json(evening(table))))["scenes"]
    assert (first["title"], second["title"]) == (
        "Round one: Abel's scene",
        "Round one: Beth's scene",
    )
    assert first["moments"][-1]["dice"] == [[5, 5, 2], [6, 1]]
    assert "existing" not in str(first)


def test_html_draws_the_dice_plays_the_clips_and_needs_nothing_else(table):
    page = Page(as_html(evening(table)))
    assert [use["href"] for use in page.all("use")] == [f"#die-{face}" for face in "55261"]
    sources = {attributes["src"] for _, attributes in page.tags if "src" in attributes}
    (ogg,) = (base64.b64decode(src.removeprefix("data:audio/ogg;base64,")) for src in sources)
    assert (b"OpusHead" in ogg, len(ogg) < len(say(FACT).as_wav()) / 5) == (True, True)
    assert Sound.decode(ogg).seconds == pytest.approx(say(FACT).seconds, abs=0.05)


def test_users_text_stays_text(table):
    page = Page(as_html(evening(table)))
    assert (page.all("script"), page.all("b"), AWKWARD in page.text) == ([], [], True)
    markdown = "".join(as_markdown(evening(table)))
    assert not re.search(r"(?<!\\)[<*\[]", markdown)
    assert AWKWARD in markdown.replace("\\", "")


def test_a_transcript_captions_its_clip_and_is_marked_in_every_format(table):
    for form in (as_markdown, as_json, as_html):
        text = "".join(form(evening(table))).lower()
        assert (FACT in text, "machine-heard" in text, "\ue000" in text) == (
            True,
            True,
            False,
        )


def test_the_consoles_json_captions_the_clips_of_a_reply(table, mocker):
    printing = mocker.spy(table.daemon.printer, "_print")
    table("list the facts")
    data, plain = printing.call_args.args
    assert (data["machine_heard"], FACT in data["said"] + plain) == ([FACT], False)


def test_an_erased_clip_is_in_no_export(table):
    table("erase all clips", "/tap 1")
    assert Page(as_html(evening(table))).all("audio") == []
    assert "(erased clip of a fact)" in "".join(as_markdown(evening(table)))


@pytest.mark.parametrize("game", GAMES)
def test_the_card_has_the_games_phrases_and_the_tables_wake_word(game):
    text = Page(card(GAMES[game], Settings(wake_word="old friend"))).text
    phrases = focus_for(game, []).phrasebook.phrases
    assert all(phrase.example in text for phrase in phrases if phrase.on_card)
    assert ("● roll challenge" in text, "● undo" in text, "old friend" in text) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize("form", ["html", "md", "json"])
def test_an_export_needs_no_more_memory_for_more_clips(sit, form):
    table, ten_seconds = sit(), Sound(np.ones(160_000, np.int16))

    def peak_after(clips):
        for _ in range(clips):
            table("make a note")
            table.daemon.dispatcher.hold_ended(HoldEnded(2, speech=ten_seconds))
        tracemalloc.start()
        try:
            assert sum(piece.count("a note") for piece in FORMATS[form](evening(table))) >= clips
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak_after(3)
    assert peak_after(12) - few < 2 * ten_seconds.samples.nbytes


def test_a_clip_that_was_lost_is_not_passed_over_or_called_erased(table):
    table("make a note, we owe Ida")
    for path in (table.settings.data_dir / "clips").iterdir():
        path.unlink()
    table.restart()
    assert "> (missing clip of a note)" in "".join(as_markdown(evening(table)))
    assert "(missing clip of a fact)" in Page(as_html(evening(table))).text
