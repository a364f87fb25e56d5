"""A made-up sentence as the tagger would see it, with what it ought to say of each word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.features import features_of
from companion.understanding.mentions import DICE, NUMBER, Mention, mentions_in
from companion.understanding.tagger import PLAIN, UNEXPLAINED, WITHIN
from companion.understanding.wordings import (
    ANSWER,
    game_of,
)
from training import material
from training.speaker import REMARK, Piece, Said, Speaker, with_parts

ASKED_SOMETHING = 0.08  # how often a question is open, though the sentence does not answer it


@dataclass(frozen=True)
class Lesson:
    game: str
    words: Words
    features: list[list[str]]
    joints: list[int]
    parts: list[str]
    headings: list[str]  # one for each clause


def labelled(clauses: list[Said], book: Phrasebook, speaker: Speaker) -> Lesson:
    said = [list(with_parts(clause.pieces)) for clause in clauses]
    words = tuple(word for clause in said for word, _ in clause)
    pieces = [piece for clause in said for _, piece in clause]
    joints = [
        WITHIN if at else clause.joint
        for clause, its in zip(clauses, said, strict=True)
        for at in range(len(its))
    ]
    mentions = mentions_in(words, book)
    seen = [*mentions, *_answers(pieces, mentions, speaker)]
    headings = [material.label_of(clause.intent) for clause in clauses]
    parts = list(_parts(words, pieces, mentions))
    return Lesson(game_of(book.source), words, features_of(words, seen), joints, parts, headings)


def _parts(words: Words, pieces: list[Piece], mentions: list[Mention]) -> Iterator[str]:
    for at, piece in enumerate(pieces):
        here = [mention for mention in mentions if mention.start <= at < mention.end]
        if piece.part == REMARK:
            is_a_number = (
                any(m.is_firm and m.choices == NUMBER for m in here) and words[at] != "one"
            )
            yield UNEXPLAINED if is_a_number else PLAIN
        elif piece.part == UNEXPLAINED and any(
            m.choices == DICE and pieces[m.start].part == DICE for m in here
        ):
            yield DICE  # it turned out to be more of the dice
        else:
            yield piece.part


def _answers(pieces: list[Piece], mentions: list[Mention], speaker: Speaker) -> list[Mention]:
    """Whatever could answer the open question is marked, whether or not it does."""
    if places := [at for at, piece in enumerate(pieces) if piece.part == ANSWER]:
        own = Mention(places[0], places[-1] + 1, ANSWER, True)
        name = pieces[places[0]].choices
        others = (
            m for m in mentions if m.choices == name and m.end <= own.start and not m.is_loose
        )
        return [*(replace(m, choices=ANSWER) for m in others), own]
    listed = [mention for mention in mentions if not mention.is_loose]
    if not (listed and speaker.happens(ASKED_SOMETHING)):
        return []
    name = speaker.chance.choice(listed).choices
    return [replace(mention, choices=ANSWER) for mention in listed if mention.choices == name]
