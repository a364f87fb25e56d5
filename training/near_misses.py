"""Adds to a good clause some words that its command has no place for, and must not pass over."""

from dataclasses import replace

from companion.understanding.mentions import DICE, NUMBER, PLAYER, mentions_in
from companion.understanding.tagger import EXCEPTED, PLAIN, UNEXPLAINED
from companion.understanding.wordings import TALK, UNKNOWN, Intent
from training.manners import (
    ROLLED,
    STATEMENT,
    framed,
    has_free_words,
    is_a_name,
    shape_of,
)
from training.material import manners
from training.speaker import Pieces, Said, Speaker, flat, plain, unexplained
from training.verbs import base_form


def near_miss(said: Said, speaker: Speaker) -> Said:
    if has_free_words(said):
        return said
    numbers = [at for at, p in enumerate(said.pieces) if p.choices == NUMBER and p.part != PLAIN]
    if numbers and speaker.happens(0.5):
        change = speaker.chance.choice((*[_with_a_unit] * 4, _with_two_numbers, _with_dice))
        return change(said, speaker.chance.choice(numbers), speaker)
    additions = (*[_a_condition] * 4, *[_a_deed] * 3, _a_number, _a_number, _a_name, _a_name)
    ways = (*additions, _an_exception, _strange_words, *[_by_a_stranger] * 3, _with_a_strange_verb)
    if any(piece.choices == DICE for piece in said.pieces):
        ways += (_more_dice,) * 10
    return speaker.chance.choice(ways)(said, speaker)


def about_something_else(question: Said, speaker: Speaker) -> Said | None:
    """As "when did the war start" is to "when did we start"."""
    opening = question.pieces[: speaker.chance.randint(2, 4)]
    if opening == question.pieces or any(piece.choices for piece in opening):
        return None
    subject = speaker.estranged(speaker.from_pool(UNKNOWN)[-speaker.chance.randint(1, 3) :])
    is_a_question = opening[0].words[0] in manners()["question_words"].split()
    return Said(Intent(UNKNOWN), (*opening, *subject)) if is_a_question else None


def _ending(said: Said, ending: Pieces) -> Said:
    return said.with_pieces(*said.pieces, *ending)


def _with_a_unit(said: Said, at: int, speaker: Speaker) -> Said:
    """As in "takes two stress"."""
    is_new = speaker.happens(0.4)
    unit = plain(speaker.strange_word()) if is_new else speaker.from_pool("unit")
    is_known = any(m.choices != "topic" for m in mentions_in(flat(unit), speaker.book))
    after, measures = list(said.pieces[at + 1 :]), manners()["measures"].split()
    if is_known or (after and after[0].choices and after[0].choices not in speaker.people):
        return said
    while after and after[0].part == PLAIN and after[0].words[0] in measures:
        del after[0]
    unit = framed(said, manners()["near_misses"]["a_unit"], speaker, unit=unexplained(unit)).pieces
    return said.with_pieces(*said.pieces[: at + 1], *unit, *after)


def _with_two_numbers(said: Said, at: int, speaker: Speaker) -> Said:
    """As in "two or three"."""
    if sum(piece.choices == NUMBER for piece in said.pieces) > 1:
        return said
    extra = framed(said, manners()["near_misses"]["beside_a_number"], speaker).pieces
    return said.with_pieces(*said.pieces[: at + 1], *unexplained(extra), *said.pieces[at + 1 :])


def _with_dice(said: Said, at: int, speaker: Speaker) -> Said:
    """Where only a number will do."""
    dice = speaker.one_of(DICE, UNEXPLAINED)
    if "d" not in dice.words or ROLLED in speaker.book.slots_of(said.intent.command):
        return said
    return said.with_pieces(*said.pieces[:at], dice, *said.pieces[at + 1 :])


def _more_dice(said: Said, speaker: Speaker) -> Said:
    """Whatever follows dice, and is no part of them, may be a way of rolling that it lacks."""
    at = next(at for at, piece in enumerate(said.pieces, 1) if piece.choices == DICE)
    strange = plain(speaker.strange_word())
    extra = framed(said, manners()["near_misses"]["after_dice"], speaker, word=strange).pieces
    return said.with_pieces(*said.pieces[:at], *unexplained(extra), *said.pieces[at:])


def _a_condition(said: Said, speaker: Speaker) -> Said:
    if speaker.happens(0.6):
        condition = speaker.from_pool("condition", UNEXPLAINED)
        after_slots = [at for at, piece in enumerate(said.pieces, 1) if piece.choices and at > 1]
        at = speaker.chance.choice([*after_slots[:2], len(said.pieces), len(said.pieces)])
        return said.with_pieces(*said.pieces[:at], *condition, *said.pieces[at:])
    opening = plain(speaker.chance.choice(manners()["conditions"]))
    who = plain(speaker.chance.choice(("he", "she", "it", "somebody")))
    clause = (
        (*who, *speaker.from_pool("mishap other_deed"))
        if speaker.happens(0.6)
        else speaker.from_pool("statement")[:6]
    )
    return _ending(said, unexplained((*opening, *speaker.estranged(clause))))


def _a_deed(said: Said, speaker: Speaker) -> Said:
    """As in "takes two damage and drops her sword"."""
    verb, *rest = speaker.from_pool("other_deed", UNEXPLAINED)
    doer = speaker.chance.choice(("", "", "", "she", "he", "you", "base", "name"))
    if doer in ("you", "base"):
        verb = replace(verb, words=(base_form(verb.words[0]),))
    subject = (speaker.one_of(PLAYER),) if doer == "name" else plain(doer.replace("base", ""))
    return _ending(said, (*plain("and"), *unexplained(subject), verb, *rest))


def _a_number(said: Said, speaker: Speaker) -> Said:
    extra = framed(said, manners()["near_misses"]["a_number"], speaker).pieces
    takes_many = any(
        s.repeats for f in speaker.book.slots_of(said.intent.command).values() for s in f
    )
    has_one = any(piece.choices == NUMBER for piece in said.pieces)
    takes_one = any(
        s.choices == NUMBER for f in speaker.book.slots_of(said.intent.command).values() for s in f
    )
    return said if takes_many or (takes_one and not has_one) else _ending(said, unexplained(extra))


def _a_name(said: Said, speaker: Speaker) -> Said:
    slots = speaker.slots_for_people(said.intent.command)
    has_room = len(slots) > len({piece.part for piece in said.pieces}.intersection(slots))
    extra = framed(said, manners()["near_misses"]["a_name"], speaker).pieces
    return said if has_room else _ending(said, unexplained(extra))


def _an_exception(said: Said, speaker: Speaker) -> Said:
    but = plain(speaker.chance.choice(manners()["several"]["but"]))
    return _ending(said, (*but, speaker.one_of(PLAYER, EXCEPTED)))


def _strange_words(said: Said, speaker: Speaker) -> Said:
    return _ending(said, plain(speaker.strange_word(), UNEXPLAINED))


def _by_a_stranger(said: Said, speaker: Speaker) -> Said:
    """A name that is nobody's still stands where a name should, so it is not the speaker's."""
    if not (names := [piece for piece in said.pieces if is_a_name(piece, speaker)]):
        return said
    name = speaker.chance.choice(names)
    kind = speaker.chance.choice(("first_name", "creature", "person", "", ""))
    words = flat(speaker.from_pool(kind)) if kind else (speaker.strange_word(),)
    has_an_article = kind == "creature" or (not kind and speaker.happens(0.4))
    stranger = replace(name, words=("the",) * has_an_article + words)
    if any(m.choices in speaker.people for m in mentions_in(stranger.words, speaker.book)):
        return said
    return said.with_pieces(*(stranger if piece is name else piece for piece in said.pieces))


def _with_a_strange_verb(said: Said, speaker: Speaker) -> Said:
    """For all that it knows, "Tom resists three damage" is the opposite."""
    if shape_of(said, speaker) != STATEMENT:
        return said
    who, verb, *rest = said.pieces
    strange = plain(speaker.strange_word(verb.words[0]))
    return Said(Intent(speaker.chance.choice((TALK, UNKNOWN))), (who, *strange, *rest))
