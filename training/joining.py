"""Makes a second clause to follow a first, whole or with what they share left out."""

from dataclasses import replace

from companion.phrases.choices import FREE_WORDS
from companion.understanding.tagger import ECHOES, GOES_ON
from training.manners import STATEMENT, framed, has_a_doer, is_a_name, shape_of
from training.material import manners
from training.speaker import Piece, Pieces, Said, Speaker


def shortened(first: Said, said: Said, speaker: Speaker) -> Said | None:
    """Without its doer, if both have one: "and heals two"."""
    if not (has_a_doer(first, speaker) and has_a_doer(said, speaker)):
        return None
    if _is_one_purchase(first, said, speaker):
        return None
    frames = manners()["joints"]["same_doer"]
    return replace(framed(said, frames, speaker, does=said.pieces[1:]), joint=GOES_ON)


def likewise(first: Said, speaker: Speaker) -> Said | None:
    """As in "and so does Alice"."""
    names = [piece for piece in first.pieces if is_a_name(piece, speaker)]
    if len(names) != 1 or not speaker.book.changes_the_game(first.intent.command):
        return None
    who = (_another(names[0], speaker),)
    return replace(framed(first, manners()["joints"]["likewise"], speaker, who=who), joint=ECHOES)


def without_the_verb(first: Said, speaker: Speaker) -> Said | None:
    """As in "and Alice two", or "and three to Omar"."""
    pieces = first.pieces
    filled = [at for at, piece in enumerate(pieces) if _fills_a_slot(piece)]
    if len({pieces[at].part for at in filled}) < max(2, len(filled)):
        return None
    kept: Pieces = ()
    for at in sorted(speaker.chance.sample(filled, 2)):
        link = pieces[at - 1 : at] if kept else ()
        is_linked = link and link[0].words[0] in manners()["prepositions"].split()
        kept += (*(link if is_linked else ()), _another(pieces[at], speaker))
    frames = manners()["joints"]["no_verb"]
    return replace(framed(first.with_pieces(*kept), frames, speaker), joint=ECHOES)


def joined(first: Said, said: Said, speaker: Speaker) -> Said:
    """A name can begin a new clause with no "and", unless free words came before it."""
    joints = manners()["joints"]
    needs_none = first.pieces[-1].choices != FREE_WORDS and shape_of(said, speaker) == STATEMENT
    return framed(said, joints["anything"] + joints["before_a_name"] * needs_none, speaker)


def _fills_a_slot(piece: Piece) -> bool:
    return piece.choices not in ("", FREE_WORDS) and not piece.part.startswith("(")


def _another(piece: Piece, speaker: Speaker) -> Piece:
    return speaker.one_of(piece.choices, piece.part)


def _is_one_purchase(first: Said, said: Said, speaker: Speaker) -> bool:
    """The two halves of "Tom spends a die and adds a fact" are not two actions."""
    one, other = first.intent.command, said.intent.command
    is_akin = speaker.book.topics_of(one) & speaker.book.topics_of(other)
    return one != other and "spend" in (one, other) and bool(is_akin)
