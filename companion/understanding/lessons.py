"""The sentences that a game's model is trained on: its wordings and phrases, said in many ways."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from companion.command import WORDS
from companion.phrases.choices import FREE_WORDS, Choices
from companion.phrases.phrase_file import Pattern, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words
from companion.understanding.cuts import AFTER, BEFORE, REMARKS, WITHDRAWN, Cut
from companion.understanding.examples import Example, Filler
from companion.understanding.manners import Manners
from companion.understanding.mentions import PLAYER
from companion.understanding.wordings import (
    NO_COMMAND,
    TALK,
    Blank,
    Intent,
    Wording,
    glossary_of,
    wordings_in,
    wordings_of,
)

PLAYERS = ("Xavi", "Yusra", "Zoltan")  # the model never sees their names
STRANGER = Blank("first_name")
VARIATIONS, TURNED_TO_TALK = 2, 2  # of each wording
LONGEST_NOTE = 7  # words
PATTERNS_SAID = 12  # of each phrase
WITH_REMARKS = 30_000  # sentences
REMARK_BEFORE = 0.3  # how often
SPLICED = 0.5  # likewise, one remark runs into another, so that none is learnt by heart


def lessons(book: Phrasebook, seed: int = 0) -> Iterator[tuple[str, Example]]:
    """Each with the heading that it should be taken for."""
    chance, book = Random(seed), with_samples(book)
    assert book.source
    filler, manners = Filler(book, chance), Manners(chance)
    wordings = [found for found in wordings_of(book.source) if _is_known(book, found[0])]
    headings = list(dict.fromkeys(heading for heading, _ in wordings))
    for heading, wording in [*wordings, *_phrases(book, headings, chance)]:
        command = Intent.headed(heading).command
        people, is_command = _people_in(book, command), command not in NO_COMMAND
        varied = (manners.varied(wording, people, is_command=is_command) for _ in range(VARIATIONS))
        ways = [(heading, way) for way in (wording, *varied)]
        if command == TALK and Blank(PLAYER) in wording:  # about somebody who is not playing
            ways.append((heading, tuple(STRANGER if p == Blank(PLAYER) else p for p in wording)))
        if book.changes_the_game(command):
            talk = filter(None, (manners.as_talk(wording, people) for _ in range(TURNED_TO_TALK)))
            ways += [(f"{TALK} {kind}", way) for kind, way in talk]
        for lesson, way in ways:
            if example := filler.example(heading, way):
                yield lesson, example


def with_remarks(
    book: Phrasebook, said: Sequence[tuple[str, Example]], seed: int = 0
) -> Iterator[tuple[Words, list[Cut]]]:
    """Some of those sentences, most with a remark added, and where to cut it off again."""
    chance, remarks = Random(seed), defaultdict(list)
    filler = Filler(book, chance)
    for kind, wording in wordings_in(REMARKS):
        remarks[kind].append(wording)

    def remark(kind: str) -> Words:
        wording, other = chance.choices(remarks[kind], k=2)
        if chance.random() < SPLICED:
            wording = wording[:2] + other[2:]
        example = filler.example(TALK, wording)
        return example.words if example else ()

    for heading, example in chance.sample(said, min(len(said), WITH_REMARKS)):
        words, cuts = example.words, list[Cut]()
        if Intent.headed(heading).command in NO_COMMAND:
            yield words, cuts
            continue
        if chance.random() < REMARK_BEFORE:
            words = (before := remark(BEFORE)) + words
            cuts.append(Cut(BEFORE, len(before)))
        if kind := chance.choice(("", "", AFTER, AFTER, WITHDRAWN)):
            cuts.append(Cut(kind, len(words)))
            words += remark(kind)
        yield words, cuts


def with_samples(book: Phrasebook) -> Phrasebook:
    """As it might be in the middle of a game, with places and enemies that have names."""
    assert book.source
    samples = glossary_of(book.source).samples
    lists: dict[str, Choices] = {}
    for names, choices in samples.items():
        for name in names.split():
            lists[name] = Choices(
                {**Choices.of({said: said for said in choices}).values, **book.lists[name].values}
            )
    talk = (wording for heading, wording in wordings_of(book.source) if heading == TALK)
    story = [
        " ".join(map(str, w[:LONGEST_NOTE]))
        for w in talk
        if not any(isinstance(p, Blank) for p in w)
    ]
    lists[FREE_WORDS] = Choices.of(
        dict.fromkeys((*samples.get(FREE_WORDS, ()), *story[::4]), WORDS)
    )
    return Phrasebook(book.phrases, {**book.lists, **lists}, book.source)


def _phrases(
    book: Phrasebook, headings: list[str], chance: Random
) -> Iterator[tuple[str, Wording]]:
    """The exact phrases, so that a command with no wordings is still known in other manners."""
    for phrase in book.phrases:
        patterns = [p for p in book.patterns_for(phrase.command) if p.phrase is phrase]
        for pattern in chance.sample(patterns, min(len(patterns), PATTERNS_SAID)):
            if found := _under_heading(book, pattern, headings, chance):
                yield found


def _under_heading(
    book: Phrasebook, pattern: Pattern, headings: list[str], chance: Random
) -> tuple[str, Wording] | None:
    """A slot that a heading fixes is said in words, and is no blank."""
    phrase, said = pattern.phrase, {}
    slots = dict(phrase.slots)
    for slot in pattern.slots:
        if not (choices := list(book.lists[slot.choices].values.items())):
            return None
        said[slot.name], slots[slot.name] = chance.choice(choices)
    ours = [h for h in headings if Intent.headed(h).command == phrase.command]
    fitting = [
        h
        for h in ours
        if set(phrase.slots.items()) <= set(Intent.headed(h).fixed) <= set(slots.items())
    ]
    own = " ".join([phrase.command, *(f"{k}={str(v).lower()}" for k, v in phrase.slots.items())])
    heading = max(
        fitting,
        key=lambda h: len(Intent.headed(h).fixed) + len(slots.keys() & h.split()),
        default=own,
    )
    fixed = dict(Intent.headed(heading).fixed)

    def parts(part: str | Slot) -> Wording:
        if isinstance(part, str):
            return (part,)
        return said[part.name] if part.name in fixed else (Blank(part.name),)

    return heading, tuple(piece for part in pattern.parts for piece in parts(part))


def _people_in(book: Phrasebook, command: str) -> set[str]:
    """The slots that a player can fill."""
    anybody = next(iter(book.lists[PLAYER].values))
    slots = (slot for found in book.slots_of(command).values() for slot in found)
    return {PLAYER, *(slot.name for slot in slots if anybody in book.lists[slot.choices].values)}


def _is_known(book: Phrasebook, heading: str) -> bool:
    command = Intent.headed(heading).command
    return command in NO_COMMAND or bool(book.patterns_for(command))
