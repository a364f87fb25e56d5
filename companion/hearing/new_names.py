"""What to expect when somebody gives a name, which can be any sound at all.

With no word like it to land on, a name is heard as commands' words, and takes its sentence with it.
"""

import re
from functools import lru_cache
from itertools import cycle, product

from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import words_of
from drivers.graphs import COMMON_WORDS
from drivers.recogniser import Recogniser

RAREST = 30_000  # a place among the recogniser's words; more makes the grammar larger and slower
INTRODUCTIONS = ("call me", "you can call me", "my name is", "my name's", "i'm", "i'm")
# Only those that the game has are expected.
OPENINGS = ("add an enemy called", "add a location called", "my character is called", "i'm playing")

# Each with what it takes the place of.
_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("ly", "")]
_ENDINGS += product(("ed", "er", "ing"), ("", "e"))


def namings(book: Phrasebook, recogniser: Recogniser) -> list[str]:
    """Each unusual word once, after one of the ways to give a name."""
    its_own = (said for said in OPENINGS if book.match_opening(words_of(f"{said} somebody")))
    openings = [*INTRODUCTIONS, *its_own]
    return list(map(" ".join, zip(cycle(openings), _unusual_words(recogniser))))


@lru_cache(maxsize=1)
def _unusual_words(recogniser: Recogniser) -> list[str]:
    """Those that are only a form of another word would pass for talk: "I'm joking"."""
    words = recogniser.words(RAREST)
    known = set(words)

    def is_a_form(word: str) -> bool:
        stems = (word.removesuffix(e) + stem for e, stem in _ENDINGS if word.endswith(e))
        return not known.isdisjoint(stems)

    short = (word for word in words[COMMON_WORDS:] if re.fullmatch("[a-z]{3,8}", word))
    return [word for word in short if not is_a_form(word)]
