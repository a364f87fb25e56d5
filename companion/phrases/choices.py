"""The lists that fill a phrase's slots: players, numbers, skills and the like."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.command import Value
from companion.phrases.words import Words, words_of
from companion.prose import LARGEST_SPOKEN, spell


@dataclass(frozen=True, eq=False)
class Choices:
    values: Mapping[Words, Value]
    # For typed lines only: the value of a word that is not listed, such as an unusual name.
    unlisted: Callable[[str], Value | None] | None = None

    @classmethod
    def of(cls, spoken: Mapping[str, Value]) -> "Choices":
        return cls({words: value for text, value in spoken.items() if (words := words_of(text))})

    def starting(self, words: Words, typed: bool) -> Iterator[tuple[Value, Words]]:
        """Each choice that the words start with, longest first, and the words after it."""
        for length in range(min(self._longest, len(words)), 0, -1):
            *head, last = words[:length]
            owner = (*head, last.removesuffix("'s"))  # "Beth's health" names Beth
            if (value := self.values.get(words[:length], self.values.get(owner))) is not None:
                yield value, words[length:]
        if typed and words and self.unlisted and (value := self.unlisted(words[0])) is not None:
            yield value, words[1:]

    def could_go_on(self, words: Words) -> bool:
        """Whether the words, which may be none, are the unfinished start of a choice."""
        return words in self._beginnings

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.values), default=0)

    @cached_property
    def _beginnings(self) -> set[Words]:
        # Waiting after every "three" in case it is "three hundred" would slow most commands.
        return {w[:n] for w in self.values for n in range(len(w)) if w[n] != "hundred"}


# The slot of any words at all, which must end its phrase. Only the understanding fills it.
FREE_WORDS = "words"
NAMING = ("called", "named")  # a name follows these, and never has them in it

_SPELT = {tuple(spell(n).replace("-", " ").split()): n for n in range(LARGEST_SPOKEN + 1)}
NUMBERS = Choices(
    _SPELT | {("a", *words[1:]): n for words, n in _SPELT.items() if 100 <= n < 200},
    unlisted=lambda word: int(word) if word.isdecimal() else None,
)
# Seven to nine are heard too, so that a slip is refused aloud and not taken for another face.
FACES = Choices(Choices.of({spell(n): n for n in range(10)}).values, NUMBERS.unlisted)
