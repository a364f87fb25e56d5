"""A call in running talk may have no pause after it. Only an exact phrase shows where it ended."""

from companion.events import Heard
from companion.hearing.calls import wake_word_places
from companion.hearing.phrases import only_tells
from companion.phrases.focus import Focus
from companion.phrases.phrasebook import Match
from companion.phrases.words import Words
from companion.understanding.verdicts import understood

# Words after a phrase. With the fewest they may be somebody's talk; after the most it decides.
FEWEST, MOST = 3, 6

# A phrase that runs into one of these goes on, or is being taken back.
_GOES_ON = frozenset(
    "with for from against plus minus times not except if unless that called named "
    "no know sorry wait actually never".split()
)


def has_run_on(focus: Focus, so_far: Words) -> bool:
    """Whether a call, a phrase and then enough words to judge by have gone by."""
    places = wake_word_places(focus, so_far)
    said = so_far[places[0] + len(focus.wake_word) :] if places else ()
    phrase = opening_phrase(focus, said) if len(said) > MOST else None
    return bool(phrase and phrase.sure and len(said) - len(phrase.text.split()) >= MOST)


def opening_phrase(focus: Focus, said: Words) -> Heard | None:
    """The longest that more words follow. It is sure if they have nothing to do with it."""
    for length in range(len(said), 0, -1):
        phrase, rest = said[:length], said[length:]
        if match := focus.phrasebook.match(phrase):
            sure = not _is_more_of(focus, match, phrase, rest)
            heard = Heard(" ".join(phrase), match.command, sure, addressed=True, spoken=True)
            return heard if rest else None
    return None


def _is_more_of(focus: Focus, match: Match, phrase: Words, rest: Words) -> bool:
    book = focus.phrasebook
    if len(rest) < FEWEST or book.could_go_on((*phrase, *rest[:2])):
        return True
    if only_tells(match) and phrase[1:]:
        return False  # the answer is no longer than the question about it would be
    if rest[0] in _GOES_ON:
        return True
    lists = [book.lists[slot.choices].values for slot in match.pattern.slots]
    has_another = any((word,) in choices for word in rest[:FEWEST] for choices in lists)
    if has_another or (lists and rest[0] in ("and", "to")):
        return True
    longer = ((*phrase, *rest[:more]) for more in range(1, FEWEST + 1) if book.source)
    meanings = (understood(focus, [(words, 1.0)]) for words in longer)
    plain = (m for m in meanings if isinstance(m, Heard) and m.sure and not m.free_words)
    return any(meant.command != match.command for meant in plain)
