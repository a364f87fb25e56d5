"""Names that the table gives in its own words, typed or aloud."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.game_api.free_text import ARTICLE, clips_in, standing_for
from companion.game_api.gist import cut
from companion.game_api.names import sound_alike
from companion.game_api.seats import NOBODY_SEATED
from companion.game_api.turn import Declined, View
from companion.prose import capital, listed, sentence, spell
from rules.players import Player

WORDS_IN_A_NAME = 5  # at most; a longer recording is a description, and nobody is called by it


def spelling(view: View[Any], own: str) -> str:
    """A name's words, for matching. Nothing, if it is erased, untranscribed or too long."""
    clips = [clip.words(view.words_for).split() for clip in clips_in(own)]
    return view.words_in(own) if all(0 < len(words) <= WORDS_IN_A_NAME for words in clips) else ""


def own_name(view: View[Any], note: str, what: str) -> str:
    """The note as a name, with `what` to be said in its place if it is ever erased."""
    if len(view.words_in(note).split()) > WORDS_IN_A_NAME:
        raise Declined(f"A name has at most {spell(WORDS_IN_A_NAME)} words. Say a shorter one.")
    words = view.words_in(note)
    return standing_for(cut(view, note, 0, len(words.rstrip(".,;!?") or words)), what)


def without_article(view: View[Any], name: str) -> str:
    """For the name of a kind of thing, which a reply gives an article or a number of its own."""
    article = ARTICLE.match(words := view.words_in(name))
    return cut(view, name, article.end(), len(words)) if article else name


def likeness(name: str, said: str, others: Mapping[str, str]) -> str:
    """A warning, if one is due. `others` has each name, and how it is said."""
    alike = next((other for other, its in others.items() if sound_alike(said, its)), "")
    return alike and capital(f"{name} sounds like {alike}, so I may mix them up.")


def who_plays_whom(view: View[Any], character: Callable[[Player], str]) -> str:
    """`character` gives the name of a player's, or nothing."""
    named = {seat.name: character(seat.player) for seat in view.table.seats}
    said = [sentence(f"{player} plays {own}") for player, own in named.items() if own]
    if unnamed := [player for player, own in named.items() if not own]:
        said.append(f"I have no character's name for {listed(unnamed, 'or')}.")
    return " ".join(said) or NOBODY_SEATED
