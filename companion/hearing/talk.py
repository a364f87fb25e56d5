"""How well some words would pass for table talk.

The grammar expects the commands' words far more often than people say them, so in noise it strings
them into nonsense: "Beth takes damage dice". That should not outweigh a command, though a sentence
that somebody might really say, such as "Beth takes cover", should.
"""

import math
from functools import lru_cache

from companion.hearing.pauses import texts
from companion.phrases.phrase_file import Slot
from companion.phrases.phrasebook import Phrasebook
from drivers.graphs import Usage
from drivers.recogniser import Guess

ENGLISH = 0.6  # how far its odds replace the grammar's, as it knows nothing of games
GAME_WORD = 1e-3  # the least chance of any word of a command, as the table does talk of the game
HANDICAP = 1.0  # off every such score. More hears more commands, and takes more talk for them.
A_NAME = "he"  # stands in for one, as the same words follow it


def as_talk(guess: Guess, book: Phrasebook, usage: Usage) -> float:
    """Its score, had the grammar expected only ordinary English."""
    if guess.expected is None:
        return guess.score
    names = book.lists["player"].values
    words = [A_NAME if (word,) in names else word for word in texts(guess.words)]
    chances = (
        max(usage.chance(word, after=before), GAME_WORD * (word in _game_words(book)))
        for before, word in zip(["", *words], words, strict=False)
    )
    return guess.score + ENGLISH * (sum(map(math.log, chances)) - guess.expected) - HANDICAP


@lru_cache(maxsize=2)
def _game_words(book: Phrasebook) -> set[str]:
    parts = {part for pattern in book.patterns if pattern.hands_free for part in pattern.parts}
    choices = (book.lists[part.choices].values for part in parts if isinstance(part, Slot))
    in_slots = {word for each in choices for words in each for word in words}
    return in_slots | {part for part in parts if isinstance(part, str)}
