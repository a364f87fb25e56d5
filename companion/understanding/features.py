"""What the model sees of a sentence: runs of words, with each mention also seen as its kind."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from companion.command import WORDS
from companion.phrases.choices import FREE_WORDS
from companion.phrases.words import Words
from companion.understanding.mentions import PLAYER, Mention

_START, _END = "^", "$"
_LONGEST_OPENING = 16  # words before any free words
_ENDINGS = ("'s", "ing", "ed", "es", "s", "e")
_SMALL = frozenset("a an the to of and is it that for on in um uh er so just please okay".split())
_SLIGHT = _SMALL | {"ok", "oh", "well", "right", "hey", "wait", "actually"}
_NO_BEGINNING = frozenset("and but then or please with".split())  # of free words
# No free words begin at or after one of these.
_A_REASON = re.compile(r"\b(because|cause|since|seeing as|as (i|he|she|it|we|they))\b")
_SUBJECTS = frozenset("i i'll i'm he she".split())
# Words that turn a command into talk, above all when they come early. They must be able to
# outweigh all the command's own words.
CUE_STRENGTH = 3.0
_CUES = {
    word: cue
    for cue, words in {
        "not": "not don't doesn't didn't won't isn't can't shouldn't wouldn't never nobody",
        "if": "if suppose imagine hypothetically whether unless wish hope wonder",
        "might": "might maybe perhaps nearly almost probably later",
        "should": "should",
        "did": "did earlier yesterday ago remember",
        "what": "what what's how who who's which where why when",
    }.items()
    for word in words.split()
}


class Sentence:
    def __init__(self, words: Words, mentions: Sequence[Mention]) -> None:
        self.words, self.mentions = words, mentions
        # The tokens that begin at each place, with the place after each.
        self._from: list[list[tuple[str, int]]] = [[(stem(w), n)] for n, w in enumerate(words, 1)]
        self._from.append([(_END, len(words) + 1)])
        self._plain = list(map(stem, words))  # one token a word; none for the rest of a firm name
        self._own = list(words)  # without firm mentions
        for mention in mentions:
            start, end = mention.start, mention.end
            tokens = [(f"<{kind}>", end) for kind in mention.kinds]
            if mention.firm:
                self._from[start:end] = [[] for _ in range(start, end)]
                self._plain[start:end] = [tokens[0][0]] + [""] * (end - start - 1)
                self._own[start:end] = [""] * (end - start)
                self._own[start] = "'s" if words[end - 1].endswith("'s") else ""
            if words[start] in _SUBJECTS:
                tokens.append((f"<{PLAYER}>", end))
            self._from[start] += tokens

    def features(self) -> dict[str, float]:
        found = dict.fromkeys((f"{_START} {token}" for token, _ in self._from[0]), 1.0)
        for tokens in self._from:
            for first, after in tokens:
                found[first] = 1.5
                for second, later in self._at(after):
                    found[f"{first} {second}"] = 1.0
                    found |= {f"{first} {second} {third}": 0.5 for third, _ in self._at(later)}
        telling = [token for token in self._plain if token and token not in _SMALL]
        found |= {f"{first}..{second}": 0.5 for first, second in combinations(telling, 2)}
        found |= {f"^..{token}": 0.7 for token in telling[:3]}
        for word in filter(None, self._own):
            found |= _spelling(word)
        for place, word in enumerate(w for w in self.words if w not in _SLIGHT):
            if cue := _CUES.get(word):
                found[f"!{cue} {min(place // 3, 2)}"] = CUE_STRENGTH if place < 6 else 1.0
        found[f"#{min(len(telling), 8)}"] = 1.0
        return found

    @cached_property
    def endings(self) -> list[Mention]:
        """Each run of words that might be free words. They always end the sentence."""
        starts = (at for at in range(1, min(len(self.words), _LONGEST_OPENING)) if self._plain[at])
        starts = (at for at in starts if self.words[at] not in _NO_BEGINNING)
        starts = (at for at in starts if not _A_REASON.search(" ".join(self.words[: at + 1])))
        return [Mention(at, len(self.words), {FREE_WORDS: WORDS}, (FREE_WORDS,)) for at in starts]

    @cached_property
    def in_outline(self) -> str:
        """Its stems, with each name or number as its kind."""
        return " ".join(filter(None, self._plain))

    @cached_property
    def gaps(self) -> list[int]:
        """Each place between two words, but for those within a name."""
        return [at for at in range(1, len(self.words)) if self._plain[at]]

    def either_side(self, at: int) -> list[str]:
        """What shows whether one thing ends here, and another begins."""
        before, after = [*filter(None, self._plain[:at])], [*filter(None, self._plain[at:])]
        back, on = [*reversed(before), _START, _START], [*after, _END, _END]
        return [
            "",
            *(f"< {' '.join(back[:length])}" for length in (1, 2, 3)),
            *(f"> {' '.join(on[:length])}" for length in (1, 2, 3)),
            f"<< {back[1]}",
            f">> {on[1]}",
            f"{back[0]} _ {on[0]}",
            *(f"^ {' '.join(before[:length])}" for length in (1, 2)),
            f"$ {after[-1]}",
            f"{min(len(before), 8)} before",
            f"{min(len(after), 8)} after",
            *(f"after {token}" for token in dict.fromkeys(before)),
            *(f"before {token}" for token in dict.fromkeys(after)),
        ]

    def around(self, mention: Mention) -> list[str]:
        """What shows the part that a mention plays."""
        before = [_START, _START, *filter(None, self._plain[: mention.start])]
        after = [*filter(None, self._plain[mention.end :]), _END, _END]
        if FREE_WORDS in mention.values:
            return self._before_free_words(before, mention.start)
        alike = [m for m in self.mentions if not m.values.keys().isdisjoint(mention.values)]
        firm = [m for m in alike if m.firm or m is mention]
        longer = (m for m in self.mentions if m.start < mention.start < m.end)  # "side one"
        own = "" if mention.firm else " ".join(self.words[mention.start : mention.end])
        return [
            "",
            f"is {own}",
            f"owns {self.words[mention.end - 1].endswith(chr(39) + 's')}",
            f"place {firm.index(mention)} of {len(firm)}",
            f"alike {len(alike)}",
            *(f"within {other.kinds[0]}" for other in longer),
            f"< {before[-1]}",
            f"< {before[-2]} {before[-1]}",
            f"<< {before[-2]}",
            f"> {after[0]}",
            f"> {after[0]} {after[1]}",
            f">> {after[1]}",
            f"{before[-1]} _ {after[0]}",
            f"{own} > {after[0]}",
            f"{own} < {before[-1]}",
            *(f"after {token}" for token in before[2:][-6:] if token not in _SMALL),
            *(f"before {token}" for token in after[:-2][:6] if token not in _SMALL),
        ]

    def _before_free_words(self, before: list[str], start: int) -> list[str]:
        first, second, *_ = *filter(None, self._plain[start:]), _END
        return [
            "",
            f"< {before[-1]}",
            f"< {before[-2]} {before[-1]}",
            f"< {' '.join(before[-3:])}",
            f"<< {before[-2]}",
            f"> {first}",
            f"> {first} {second}",
            f">> {second}",
            f"{before[-1]} _ {first}",
            f"at {start}",
            f"long {min(len(self.words) - start, 4)}",
            *(f"after {token}" for token in before[2:]),
        ]

    def _at(self, place: int) -> list[tuple[str, int]]:
        return self._from[place] if place < len(self._from) else []


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Crude, but "rolls", "rolled" and "rolling" need only come out the same."""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            return word.removesuffix(ending)
    return word


@lru_cache(maxsize=4096)
def _spelling(word: str) -> dict[str, float]:
    """The word as it was said, for its tense, and its pieces, for words that are new."""
    padded = f" {word} "
    pieces = {f"~{padded[at : at + 4]}": 0.3 for at in range(len(padded) - 3)}
    return {f"={word}": 0.7, **pieces}
