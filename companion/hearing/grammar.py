"""Tells the recogniser what to expect: the commands, and ordinary words for talk to land on.

Vosk makes a model of word pairs from a list of sentences, so a thing is made likelier by saying
it more often. Without the ordinary words, all talk would be forced onto the nearest command.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path

from companion.phrases.choices import NUMBERS
from companion.phrases.focus import Focus
from companion.phrases.phrase_file import Pattern, Phrase, Slot
from companion.phrases.phrasebook import Phrasebook
from companion.phrases.words import Words

# How many times each is said. More hears it through more noise, and finds it in more talk.
HANDS_FREE = 120
ON_THE_CARD = 16
OTHER_PHRASE = 4
ANSWERS = 1500
WAKE_WORD_ALONE = 20
COMMONEST_WORD = 200  # the rest follow Zipf's law, down to once each

COMMON_WORDS = 2000  # more makes talk easier to tell from commands, for more memory
USUAL_NUMBERS = (*range(1, 11), *range(13), *range(1, 11), *range(1, 21), 21, 25, 30, 42, 50, 60)
RARE_NUMBERS = "seventy eighty ninety hundred"


def sentences(focus: Focus, knows: Callable[[str], bool]) -> list[str]:
    knows = cache(knows)
    said: list[Words] = [focus.wake_word] * WAKE_WORD_ALONE
    commands = _Speaker(focus.phrasebook, knows)
    for phrase, patterns in commands.patterns.items():
        if free := [pattern for pattern in patterns if pattern.hands_free]:
            said += commands.say(free, HANDS_FREE)
        times = ON_THE_CARD if phrase.on_card else OTHER_PHRASE
        said += [focus.wake_word + words for words in commands.say(patterns, times)]
        said += commands.cover(patterns)
    if focus.answers:
        answers = _Speaker(focus.answers, knows)
        for patterns in answers.patterns.values():
            said += [*answers.say(patterns, ANSWERS), *answers.cover(patterns)]
    said += [(word,) for word in RARE_NUMBERS.split()]
    for rank, word in enumerate(common_words()[:COMMON_WORDS], 1):
        said += [(word,)] * max(1, COMMONEST_WORD // rank)
    return [" ".join(words) for words in said if words and all(map(knows, words))]


@cache
def common_words() -> list[str]:
    lines = Path(__file__).with_name("common_words.txt").read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


class _Speaker:
    """Says a phrasebook's patterns, filling each slot with the next of its choices in turn."""

    def __init__(self, book: Phrasebook, knows: Callable[[str], bool]) -> None:
        self._choices: dict[str, list[Words]] = {}
        for name, choices in book.lists.items():
            spoken = list(choices.values)
            if choices is NUMBERS:
                spoken = [spoken[number] for number in USUAL_NUMBERS]
            self._choices[name] = [words for words in spoken if all(map(knows, words))]
        self._turns: dict[object, Iterator[Words]] = {}
        self._covered: set[object] = set()
        self.patterns: dict[Phrase, list[Pattern]] = defaultdict(list)
        for pattern in book.patterns:
            if all(self._choices.get(p.choices) for p in pattern.parts if isinstance(p, Slot)):
                self.patterns[pattern.phrase].append(pattern)

    def say(self, patterns: Sequence[Pattern], times: int) -> list[Words]:
        return [self._once(patterns[turn % len(patterns)]) for turn in range(times)]

    def cover(self, patterns: Sequence[Pattern]) -> Iterator[Words]:
        """Just enough sentences for every pair of neighbouring words to occur."""
        for pattern in patterns:
            names = [f"{{{p.choices}}}" if isinstance(p, Slot) else p for p in pattern.parts]
            new = set(pairwise(["", *names, ""])) - self._covered
            self._covered |= new
            lists = [name[1:-1] for pair in new for name in pair if name.startswith("{")]
            times = max((len(self._choices[name]) for name in lists), default=min(1, len(new)))
            yield from self.say([pattern], times)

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
        return words
