"""`companion card`: a page of phrases and buttons to leave on the table."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from companion.dialogue.lexicon import focus_for
from companion.export.templates import render
from companion.game_api.game import Game
from companion.phrases.phrase_file import Phrase
from companion.phrases.words import words_of
from companion.settings import Settings
from companion.understanding.wordings import glossary_of

EXAMPLE_PLAYERS = ("Abel", "Beth", "Carl")
ANY_GAME_TAPS = {
    "To a question": "One tap is yes and two are no. For a number, tap it.",
    "Hold in silence": "Your count, and what it is waiting for. With no microphone, a menu.",
    "Hold and speak": "Anything, without your name or the wake word.",
}


def card(game: Game[Any], settings: Settings) -> Iterator[str]:
    focus = focus_for(game.key, EXAMPLE_PLAYERS, settings)

    def hands_free(phrase: Phrase) -> bool:
        return focus.overheard(words_of(phrase.example)) is not None

    chosen = (phrase for phrase in focus.phrasebook.phrases if phrase.on_card)
    return render(
        "card.html",
        game=game,
        topics=[(topic, list(group)) for topic, group in groupby(chosen, lambda p: p.topic)],
        taps={**game.tap_guide, **ANY_GAME_TAPS},
        examples=glossary_of(game.phrases).examples,
        hands_free=hands_free,
        wake_word=settings.wake_word,
    )
