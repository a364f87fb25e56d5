"""What Vosk makes of a grammar, worked out again, as it never says how much of a score that was."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

_END = ""
# Half of what follows any word is by the counts of pairs, and half by those of single words.
_HALF = 0.5


class WordPairs:
    def __init__(self, sentences: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[str] = Counter()
        for sentence, times in Counter(sentences).items():
            words = [*sentence.split(), _END]
            for word in words:
                self._words[word] += times
            for pair in pairwise(words):
                self._pairs[" ".join(pair)] += times
        self._total = self._words.total()

    def score(self, words: Sequence[str]) -> float:
        """The logarithm of the chance that the grammar gives this sentence."""
        first, *rest = *words, _END
        chances = [self._alone(first), *map(self._after, words, rest)]
        return sum(map(math.log, chances))

    def _alone(self, word: str) -> float:
        return _HALF * self._words[word] / self._total

    def _after(self, before: str, word: str) -> float:
        return _HALF * max(self._pairs[f"{before} {word}"] / self._words[before], self._alone(word))
