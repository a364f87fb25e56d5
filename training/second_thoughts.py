"""Says a clause as somebody does who changes their mind on the way."""

from collections.abc import Iterator
from dataclasses import replace

from companion.phrases.choices import FREE_WORDS
from companion.understanding.tagger import PLAIN, REPLACED
from companion.understanding.wordings import Blank
from training.manners import framed, has_free_words
from training.material import manners
from training.speaker import Piece, Pieces, Said, Speaker, plain


def with_a_second_thought(said: Said, speaker: Speaker) -> Said:
    """As in "three, no wait, four damage", or "three damage, sorry, four"."""
    pieces, places = said.pieces, _places_to_change(said)
    if not places:
        return said
    at = speaker.chance.choice([*places, places[-1]])
    new, end = pieces[at], speaker.chance.choice((at + 1, len(pieces), len(pieces)))
    again = (
        tuple(_plain_words(pieces[:at][::-1]))[: speaker.chance.choice((0, 0, 1, 2))][::-1],
        tuple(_plain_words(pieces[at + 1 : end]))[: speaker.chance.choice((0, 1, 3))],
    )
    if len(places) > 1 and at == places[-1] and speaker.happens(0.4):
        again = pieces[places[-2] : at], again[1]  # the last two are said again
    old = speaker.one_of(new.choices, REPLACED)
    mark = plain(speaker.chance.choice(manners()["second_thoughts"]))
    first = (*pieces[:at], old, *pieces[at + 1 : end])
    return said.with_pieces(*first, *mark, *again[0], new, *again[1], *pieces[end:])


def with_another_name(said: Said, speaker: Speaker) -> Said:
    """As in "Tom finds a sword, no, a shield"."""
    *before, name = said.pieces
    if name.choices != FREE_WORDS or not before or speaker.tells_a_story(said.intent):
        return said
    (old,) = speaker.say(said.intent, (Blank(name.part),)).pieces
    article = before[-1:] if before[-1].words[0] in ("a", "an", "the") else []
    mark = plain(speaker.chance.choice(manners()["second_names"]))
    return said.with_pieces(*before, replace(old, part=REPLACED), *mark, *article, name)


def with_a_contrast(said: Said, speaker: Speaker) -> Said:
    """As in "three dice, not five"."""
    places, negatives = _places_to_change(said), manners()["negatives"].split()
    is_a_correction = "Mistakes" in speaker.book.topics_of(said.intent.command)
    if not places or is_a_correction or any(p.words[0] in negatives for p in said.pieces):
        return said
    old = speaker.one_of(said.pieces[speaker.chance.choice(places)].choices, REPLACED)
    return framed(said, manners()["frames"]["contrast"], speaker, old=(old,))


def with_another_kind(said: Said, speaker: Speaker) -> Said:
    """As in "Tom buys a fact, no sorry, a new character", which changes a fixed slot."""
    slots = speaker.book.slots_of(said.intent.command)
    listed = [(name, slots[name][0].choices) for name, _ in said.intent.fixed if name in slots]
    if len(listed) != 1 or said.intent.fixed[1:] or has_free_words(said):
        return said
    ((name, choices),) = listed
    words, value = speaker.chance.choice(list(speaker.book.lists[choices].values.items()))
    intent = replace(said.intent, fixed=((name, value),))
    if isinstance(value, int) or not speaker.has_wordings_for(intent):
        return said
    mark = plain(speaker.chance.choice(manners()["second_thoughts"]))
    return Said(intent, (*said.pieces, *mark, Piece(words, PLAIN, choices)))


def _places_to_change(said: Said) -> list[int]:
    """Of the slots that somebody could have second thoughts about."""
    if said.pieces[-1].choices == FREE_WORDS:
        return []
    return [
        at
        for at, piece in enumerate(said.pieces)
        if piece.choices not in ("", FREE_WORDS)
        and not piece.part.startswith("(")
        and piece.words[0] not in ("a", "an", "i", "my", "me")
    ]


def _plain_words(pieces: Pieces) -> Iterator[Piece]:
    for piece in pieces:
        if piece.part != PLAIN or piece.choices or piece.words[0].startswith("'"):
            return
        yield piece


def said_afresh(first: Said, said: Said, speaker: Speaker) -> Said:
    """After a false start, as in "Tom spends one, no wait, he counters"."""
    start = first.pieces[: speaker.chance.choice((2, 3, 4, 20, 20, 20))]
    dropped = (replace(piece, part=REPLACED if piece.choices else PLAIN) for piece in start)
    mark = plain(speaker.chance.choice(manners()["fresh_starts"]))
    return said.with_pieces(*dropped, *mark, *said.pieces)


def stumbling(said: Said, speaker: Speaker) -> Said:
    """As in "Tom takes, Tom takes two"."""
    start = said.pieces[: speaker.chance.randint(1, 3)]
    if any(piece.choices and piece.choices not in speaker.people for piece in start):
        return said
    return said.with_pieces(*start, *said.pieces)
