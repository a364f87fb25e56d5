"""Tells the recogniser what to expect: the commands, and ordinary English for talk to land on.

Vosk makes a model of word pairs from a list of sentences, so a thing is made likelier by saying
it more often. Without the ordinary English, all talk would be forced onto the nearest command.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from random import Random

from companion.hearing.new_names import namings
from companion.hearing.sayings import Sayings
from companion.phrases.choices import FREE_WORDS
from companion.phrases.dice_samples import usual_dice
from companion.phrases.focus import OKAY, Focus
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import every_answer_book
from companion.phrases.words import Words, words_of
from companion.understanding import throws
from companion.understanding.examples import Filler
from companion.understanding.wordings import (
    REMARKS,
    TALK,
    Blank,
    Wording,
    glossary_of,
    wordings_in,
    wordings_of,
)
from drivers.recogniser import Recogniser

# How many times each is said. More hears it through more noise, and finds it in more talk.
SPOTTED, HANDS_FREE = 600, 200
AS_TAUGHT, ON_THE_CARD, OTHER_PHRASE = 150, 120, 24
SPOTTED_CALL, ADDRESSED_CALL, IN_A_STORY = 300, 600, 60
ANSWERS, EACH_THROW = 10_000, 6
DICE_REQUESTS = 9_000  # in a game that is played by asking for dice
ASIDE, INTERJECTION = 150, 1_000
# Words of ordinary English. More tells talk from commands better, and makes a grammar slower.
OVERHEARD_ENGLISH, ADDRESSED_ENGLISH = 30_000, 8_000
ONE_WORDING_IN = 4  # all of them hear no better, and take three times as long to learn
COMMONEST = 50  # words, which make no phrase distinctive
DOINGS = 60  # the likeliest words after "he", which talk also puts after a name

# What comes between and around commands, which no wording of a single command has.
ASIDES = "um, uh, please, and, and then, no, no wait, i mean, sorry, never mind".split(", ")
# What people say on its own, which would otherwise be taken for the answer that it sounds like.
INTERJECTIONS = "fine now nice oh wow go".split()
# What a story puts before the wake word, and would otherwise be too soft to be heard.
WHOSE = "a the my your his her our their that".split()


def spotting(focus: Focus, recogniser: Recogniser) -> list[str]:
    """For the whole table: the wake word and the hands-free phrases."""
    book = focus.phrasebook
    said = chain(
        _calls(focus, SPOTTED_CALL),
        Sayings(book, recogniser.knows).hands_free(SPOTTED),
        _near_misses(book, recogniser),
    )
    return [*english(recogniser, OVERHEARD_ENGLISH), *written(said, recogniser)]


def answers(focus: Focus, recogniser: Recogniser) -> list[str]:
    """For the whole table while a question is open: those, and its answers."""
    assert focus.answers
    sayings = Sayings(focus.answers, recogniser.knows)
    said = [*map(words_of, INTERJECTIONS)] * INTERJECTION
    if throws.are_wanted_by(focus.answers):
        said += [*map(words_of, throws.examples())] * EACH_THROW
        said += sayings.hands_free(HANDS_FREE)
    elif focus.dice_wanted:  # of another kind than the d6, and most often only one
        faces = [*focus.answers.lists["option"].values]
        said += [*faces * (ANSWERS // len(faces)), *sayings.hands_free(ANSWERS // 2)]
    else:
        said += sayings.hands_free(ANSWERS)
    return [*spotting(focus, recogniser), *written(said, recogniser)]


def wordings(focus: Focus, recogniser: Recogniser) -> list[str]:
    """For whatever is addressed to it: every phrase, its natural wordings, and any answer."""
    book = focus.phrasebook
    commands = enumerate(_commands(book, cache(recogniser.knows)))
    called = (focus.wake_word + words if n % 3 == 0 else words for n, words in commands)
    card = filter(book.match, (words_of(each.example) for each in book.phrases if each.on_card))
    taught = [focus.wake_word + words for words in card] * AS_TAUGHT
    said = chain(called, taught, _calls(focus, ADDRESSED_CALL), [*map(words_of, ASIDES)] * ASIDE)
    new_names = namings(book, recogniser) if book.source else []
    return [*english(recogniser, ADDRESSED_ENGLISH), *written(said, recogniser), *new_names]


def written(said: Iterable[Words], recogniser: Recogniser) -> list[str]:
    """Vosk would drop a word that it does not know, and join its neighbours."""
    knows = cache(recogniser.knows)
    return [" ".join(words) for words in said if all(map(knows, words))]


@lru_cache(maxsize=3)
def english(recogniser: Recogniser, length: int) -> list[str]:
    """About so many words and pairs of words, each as often as it is usually said."""
    said: Counter[str] = Counter()
    in_pairs: Counter[str] = Counter()
    for pair, share in recogniser.usage.pairs():
        if not (times := round(share * length)):
            break
        said[" ".join(pair)] = times
        in_pairs[pair[1]] += times
    for word, share in recogniser.usage.words.items():
        said[word] = max(1, round(share * length) - in_pairs[word])
    return list(said.elements())


def _commands(book: Phrasebook, knows: Callable[[str], bool]) -> Iterator[Words]:
    sayings = Sayings(book, knows, _free_words(book))
    yield from sayings.hands_free(HANDS_FREE)
    yield from sayings.addressed(ON_THE_CARD, OTHER_PHRASE)
    if not book.source:
        return
    filler = Filler(book, Random(0), knows, _free_words(book))
    examples = (filler.example(*each) for each in _natural_wordings(book.source))
    yield from (example.words for example in examples if example)
    yield from map(words_of, throws.examples())
    if any(pattern.phrase.on_card for pattern in book.patterns_for("roll_dice")):
        yield from _dice_requests(book.source)
    for each in every_answer_book(book, book.source):
        yield from Sayings(each, knows).hands_free(HANDS_FREE)


def _calls(focus: Focus, times: int) -> Iterator[Words]:
    """Both ways of calling, and the story's uses of the wake word, to be heard as they are."""
    wake_word = *opening, last = focus.wake_word
    yield from [wake_word, (OKAY[0], *wake_word)] * times
    # Not its plural, which could not be told from the start of "companion, stop".
    in_stories = [*((word, *wake_word) for word in WHOSE), (*opening, f"{last}ship")]
    yield from in_stories * IN_A_STORY


@lru_cache(maxsize=1)
def _natural_wordings(phrase_file: Path) -> list[tuple[str, Wording]]:
    """Enough of them to have every word. They are kept for the next new name."""
    remarks = ((TALK, wording) for _, wording in wordings_in(REMARKS))
    parts: dict[str | Blank, str | Blank] = {}  # one of each, to save memory
    return [
        (heading, tuple(parts.setdefault(part, part) for part in wording))
        for n, (heading, wording) in enumerate(chain(wordings_of(phrase_file), remarks))
        if n % ONE_WORDING_IN == 0 or not all(part in parts for part in wording)
    ]


@cache
def _dice_requests(phrase_file: Path) -> list[Words]:
    """The wordings have too few dice for "eight d four" to be as likely as "a d four"."""
    dice, chance = Blank("dice"), Random(0)
    wordings = (said for heading, said in wordings_of(phrase_file) if heading == "roll_dice")
    frames = [said for said in wordings if [p for p in said if isinstance(p, Blank)] == [dice]]
    frames += [("roll", dice), ("roll", dice), (dice,)] * (len(frames) // 3)

    def words(part: str | Blank) -> Words:
        return (part,) if isinstance(part, str) else usual_dice(chance)

    return [sum(map(words, frame), ()) for frame in chance.choices(frames, k=DICE_REQUESTS)]


def _free_words(book: Phrasebook) -> list[Words]:
    """Stand-ins, without which nothing that has free words would be expected."""
    samples = glossary_of(book.source).samples.get(FREE_WORDS, ()) if book.source else ()
    return list(map(words_of, samples))


def _near_misses(book: Phrasebook, recogniser: Recogniser) -> Iterator[Words]:
    """The rarer English that is one word away from a hands-free command: "next week"."""
    words = frozenset(part for way in book.patterns if way.hands_free for part in way.parts)
    yield from _pairs_with(words.difference(islice(recogniser.usage.words, COMMONEST)), recogniser)
    after_he = (pair[1] for pair in _pairs_with(frozenset(["he"]), recogniser) if pair[0] == "he")
    doings = list(islice(after_he, DOINGS))
    yield from ((*name, doing) for name in book.lists["player"].values for doing in doings)


@lru_cache(maxsize=2)
def _pairs_with(words: frozenset[object], recogniser: Recogniser) -> list[Words]:
    return [pair for pair, _ in recogniser.usage.pairs() if not words.isdisjoint(pair)]
