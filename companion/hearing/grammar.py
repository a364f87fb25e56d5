"""Tells the recogniser what to expect: the commands, and ordinary English for talk to land on.

Vosk makes a model of word pairs from a list of sentences, so a thing is made likelier by saying
it more often. Without the ordinary English, all talk would be forced onto the nearest command.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, cycle, islice, pairwise, product
from random import Random

from companion.game_api.seats import COLOURS
from companion.phrases.choices import FACES, FREE_WORDS, NUMBERS
from companion.phrases.dice import DICE
from companion.phrases.focus import Focus
from companion.phrases.phrase_file import Pattern, Phrase, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.vocabulary import ANY_GAME
from companion.phrases.words import Words, words_of
from companion.prose import spell
from companion.understanding import throws
from companion.understanding.examples import Filler
from companion.understanding.wordings import REMARKS, glossary_of, wordings_in, wordings_of
from companion.understanding.wordings import TALK as TALK_HEADING
from drivers.graphs import Usage
from drivers.recogniser import Recogniser
from rules import dice

# How many times each is said. More hears it through more noise, and finds it in more talk.
HANDS_FREE = 200
ON_THE_CARD = 40
OTHER_PHRASE = 10
ANSWERS = 10_000
EACH_THROW, ANY_FACES = 6, 400  # in their place; the second has faces that no die does
WAKE_WORD_ALONE = 40
WAKE_WORD_IN_A_HOLD = 800
# Words of ordinary English. More tells talk from commands better, and makes a grammar slower.
TALK = 30_000
TALK_IN_A_HOLD = 8_000  # fewer would take more recorded names and facts for commands
EACH_CALL, TALK_AFTER_A_CALL = 30, 1_200
DICTATION, NAME_IN_DICTATION, FIRST_NAME_IN_DICTATION = 60_000, 30, 7
ABOUT_A_PLAYER = 60  # the likeliest words after "he", which talk also puts after a name

USUAL_NUMBERS = (*range(1, 11),) * 8 + (*range(13), *range(21), 21, 25, 30, 42, 50, 60)
USUAL_FACES = (*range(1, 7),) * 8 + (*range(10),)
NAME_OVER_COLOUR = 5  # a player who has a name is seldom called by the colour of the seat
LONGEST_LIST = 5
LISTS_WITH_AND = 0.3
RARE_NUMBERS = "seventy eighty ninety hundred"

# What comes between and around commands, which no wording of a single command has.
ASIDES = ("um", "uh", "please", "and", "and then", "no", "no wait", "i mean", "sorry", "never mind")
TIMES_ASIDE = 150

_COLOURS = {words_of(colour) for colour in COLOURS}


def sentences(focus: Focus, recogniser: Recogniser, *, held: bool = False) -> list[str]:
    """In a hold, commands need no wake word and take natural wordings, and there is little talk."""
    knows = cache(recogniser.knows)
    said = Counter(_commands(focus, knows, held))
    said.update(_answers(focus, knows))
    said.update((word,) for word in RARE_NUMBERS.split())
    said.update(_english(recogniser.usage, TALK_IN_A_HOLD if held else TALK))
    if not held:
        said.update(_near_misses(focus.phrasebook, recogniser.usage))
    elif not (focus.answers or focus.recording):
        said.update(_wordings(focus.phrasebook, knows))
    return _known(said, knows)


def only_commands(focus: Focus, recogniser: Recogniser) -> list[str]:
    """What needs no wake word just now, and no talk at all."""
    knows = cache(recogniser.knows)
    speaker = _Speaker(focus.phrasebook, knows)
    said: Counter[Words] = Counter()
    for patterns in speaker.patterns.values():
        if free := [pattern for pattern in patterns if pattern.hands_free]:
            said.update([*speaker.say(free, HANDS_FREE), *speaker.cover(free, ())])
    return _known(said, knows)


def only_calls(focus: Focus, recogniser: Recogniser) -> list[str]:
    """Each phrase after the wake word, and just enough English for the talk that follows it."""
    knows = cache(recogniser.knows)
    speaker = _Speaker(focus.phrasebook, knows)
    said = _english(recogniser.usage, TALK_AFTER_A_CALL)
    for patterns in speaker.patterns.values():
        said.update(focus.wake_word + words for words in speaker.say(patterns, EACH_CALL))
        said.update(speaker.cover(patterns, focus.wake_word))
    return _known(said, knows)


def only_faces(wake_word: Words) -> list[str]:
    """Any face may follow any other."""
    faces = [spell(face) for face in dice.FACES]
    with_and = (f"{first} and {last}" for first, last in product(faces, repeat=2))
    called = (" ".join((*wake_word, face)) for face in faces)
    return [*map(" ".join, product(faces, repeat=4)), *with_and, *called]


def dictation(focus: Focus, recogniser: Recogniser) -> list[str]:
    """Ordinary English, with its rarer words too, and names."""
    said = _english(recogniser.usage, DICTATION)
    lists = focus.phrasebook.lists
    said.update((word,) for word in recogniser.usage.rarer)
    said.update(list(lists.get("first_name", NUMBERS).values) * FIRST_NAME_IN_DICTATION)
    said.update(list(lists["player"].values) * NAME_IN_DICTATION)
    return _known(said, cache(recogniser.knows))


def _known(said: Counter[Words], knows: Callable[[str], bool]) -> list[str]:
    known = {" ".join(words): times for words, times in said.items() if all(map(knows, words))}
    return list(Counter(known).elements())


def _commands(focus: Focus, knows: Callable[[str], bool], held: bool) -> Iterator[Words]:
    yield from [focus.wake_word] * (WAKE_WORD_IN_A_HOLD if held else WAKE_WORD_ALONE)
    speaker = _Speaker(focus.phrasebook, knows, _free_words(focus.phrasebook) if held else ())
    for phrase, patterns in speaker.patterns.items():
        if free := [pattern for pattern in patterns if pattern.hands_free]:
            yield from speaker.say(free, HANDS_FREE)
        for words in speaker.say(patterns, ON_THE_CARD if phrase.on_card else OTHER_PHRASE):
            yield words if held else focus.wake_word + words
        yield from speaker.cover(patterns, () if held else focus.wake_word)


def _answers(focus: Focus, knows: Callable[[str], bool]) -> Iterator[Words]:
    if focus.answers:
        speaker = _Speaker(focus.answers, knows)
        if wants_faces := throws.are_wanted_by(focus.answers):
            yield from [words_of(said) for said in throws.examples()] * EACH_THROW
        for patterns in speaker.patterns.values():
            yield from speaker.say(patterns, ANY_FACES if wants_faces else ANSWERS)
            yield from speaker.cover(patterns, focus.wake_word)


def _wordings(book: Phrasebook, knows: Callable[[str], bool]) -> Iterator[Words]:
    """The natural ones, and those that must not be obeyed, so that they are heard as they are."""
    if book.source:
        filler = Filler(book, Random(0), knows, _free_words(book))
        remarks = ((TALK_HEADING, wording) for _, wording in wordings_in(REMARKS))
        examples = (filler.example(*each) for each in chain(wordings_of(book.source), remarks))
        yield from (example.words for example in examples if example)
        yield from (words_of(said) for said in ASIDES * TIMES_ASIDE)


def _free_words(book: Phrasebook) -> list[Words]:
    """Stand-ins, without which nothing that ends in free words would be expected."""
    samples = glossary_of(book.source).samples.get(FREE_WORDS, ()) if book.source else ()
    names = book.lists["first_name"].values if samples else ()
    return [*map(words_of, samples), *names]


def _english(usage: Usage, length: int) -> Counter[Words]:
    said: Counter[Words] = Counter()
    in_pairs: Counter[str] = Counter()
    for pair, share in usage.pairs.items():
        if not (times := round(share * length)):
            break
        said[pair] = times
        in_pairs[pair[1]] += times
    for word, share in islice(usage.words.items(), length // 2):
        said[word,] = max(1, round(share * length) - in_pairs[word])
    return said


def _near_misses(book: Phrasebook, usage: Usage) -> Iterator[Words]:
    """The rarer English that is one word away from a hands-free command: "next week"."""
    words = {part for pattern in book.patterns if pattern.hands_free for part in pattern.parts}
    words -= set(islice(usage.words, 50))
    yield from (pair for pair in usage.pairs if not words.isdisjoint(pair))
    doings = [second for first, second in usage.pairs if first == "he"][:ABOUT_A_PLAYER]
    yield from ((*name, doing) for name in book.lists["player"].values for doing in doings)


class _Speaker:
    """Says a phrasebook's patterns, filling each slot with the next of its choices in turn."""

    def __init__(
        self, book: Phrasebook, knows: Callable[[str], bool], free_words: Sequence[Words] = ()
    ) -> None:
        self._choices: dict[str, list[Words]] = {}
        for name, choices in book.lists.items():
            spoken = [*choices.values, *(free_words if name == FREE_WORDS else ())]
            if choices is DICE:
                spoken = list(map(words_of, glossary_of(ANY_GAME).samples[name]))
            if choices is NUMBERS or choices is FACES:
                spoken = [spoken[n] for n in (USUAL_FACES if choices is FACES else USUAL_NUMBERS)]
            elif any(words in _COLOURS for words in spoken):
                spoken += [words for words in spoken if words not in _COLOURS] * NAME_OVER_COLOUR
            self._choices[name] = [words for words in spoken if all(map(knows, words))]
        self._turns: dict[object, Iterator[Words]] = {}
        self._covered: set[object] = set()
        self._chance = Random(0)  # seeded, so that the same table is always heard the same way
        self.patterns: dict[Phrase, list[Pattern]] = defaultdict(list)
        for pattern in book.patterns:
            if all(self._choices.get(p.choices) for p in pattern.parts if isinstance(p, Slot)):
                self.patterns[pattern.phrase].append(pattern)

    def say(self, patterns: Sequence[Pattern], times: int) -> list[Words]:
        return [self._once(patterns[turn % len(patterns)]) for turn in range(times)]

    def cover(self, patterns: Sequence[Pattern], before: Words) -> Iterator[Words]:
        """Just enough sentences for every pair of neighbouring words to occur."""
        for pattern in patterns:
            names = [f"{{{p.choices}}}" if isinstance(p, Slot) else p for p in pattern.parts]
            new = set(pairwise(["", *names, ""])) - self._covered
            self._covered |= new
            lists = {name[1:-1] for pair in new for name in pair if name.startswith("{")}
            sizes = (len(self._choices[name]) for name in lists - {FREE_WORDS})
            times = max(sizes, default=min(1, len(new)))
            yield from (before + words for words in self.say([pattern], times))

    def _once(self, pattern: Pattern) -> Words:
        words: Words = ()
        for place, part in enumerate(pattern.parts):
            if isinstance(part, str):
                words += (part,)
                continue
            turn = (pattern.phrase, part, pattern.parts[place - 1])
            if turn not in self._turns:
                self._turns[turn] = cycle(self._choices[part.choices])
            words += next(self._turns[turn])
            if part.repeats:
                words += self._some_more(self._choices[part.choices])
        return words

    def _some_more(self, choices: Sequence[Words]) -> Words:
        """The rest of a list, in which anything may follow anything."""
        more = self._chance.choices(choices, k=self._chance.randrange(LONGEST_LIST))
        if more and self._chance.random() < LISTS_WITH_AND:
            more.insert(-1, ("and",))
        return tuple(word for words in more for word in words)
