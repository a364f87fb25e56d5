"""A "never mind" is often said under the breath, so it may be only half heard."""

from collections.abc import Sequence

from companion.events import Heard
from companion.hearing.pauses import texts
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from companion.understanding.verdicts import understood
from drivers.recogniser import Guess

PLAUSIBLE = 3.0  # how far a guess may trail the best, and still be a reason to ask
LAST_WORDS = 3

TAKES_BACK = frozenset(
    "no nah nope don't never mind wait hang hold actually forget scratch cancel".split()
)


def may_be_taken_back(focus: Focus, heard: Heard, guesses: Sequence[Guess]) -> bool:
    """Whether any likely guess has the command, and then ends as a withdrawal would."""
    book = focus.phrasebook
    if heard.free_words or not book.changes_the_game(heard.command.name):
        return False

    def is_the_command(words: Words) -> bool:
        meant = understood(focus, [(words, 1.0)]) if book.source else focus.addressed(words)
        return isinstance(meant, Heard | Match) and meant.command == heard.command

    likely = (texts(each.words) for each in guesses if each.score >= guesses[0].score - PLAUSIBLE)
    return any(
        is_the_command(words[:at]) and not is_the_command(words[at:])  # as "oops, scratch that" is
        for words in likely
        for at in range(1, len(words))[-LAST_WORDS:]
        if words[at] in TAKES_BACK
    )
