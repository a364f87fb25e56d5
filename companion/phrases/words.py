"""Text as the recogniser would have heard it: plain lower-case words, with numbers spelt out."""

import re
import unicodedata
from functools import lru_cache

from companion.phrases.dice_notation import read_out
from companion.prose import spell

Words = tuple[str, ...]

_WRITTEN = {"1st": "first", "2nd": "second", "3rd": "third", "vs": "versus"}


@lru_cache(maxsize=4096)  # the names in play are read again after every change
def words_of(text: str) -> Words:
    """Case, accents and punctuation are dropped: `Zoë, +2!` is `zoe plus two`."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    text = read_out(text)
    text = re.sub(r"\+\s*(?=\d)", " plus ", text)
    text = re.sub(r"(?<!\w)[-\u2212](?=\d)", " minus ", text)
    text = re.sub(r"(?<=\d)\.(?=\d)", " point ", text)
    text = re.sub(r"\b[0-9]{1,3}\b", lambda digits: spell(int(digits[0])), text)
    return tuple(_WRITTEN.get(word, word) for word in re.findall(r"[^\W_]+(?:'[^\W_]+)*", text))


def as_written(text: str, words: Words) -> str:
    """The last stretch of the text that has these words. A hesitation may be among them."""
    tokens = list(re.finditer(r"[^\s,:;]+", text))
    for first in (token.start() for token in reversed(tokens)):
        rest = words_of(text[first:])
        if len(rest) >= len(words) and rest[0] == words[0] and _has_in_order(rest, words):
            ends = (t.end() for t in tokens if t.end() > first and words_of(text[t.end() :]))
            last = next((at for at in ends if _has_in_order(words_of(text[first:at]), words)), None)
            return text[first:last].strip(" ,;")
    return text.strip()


def _has_in_order(among: Words, words: Words) -> bool:
    remaining = iter(among)
    return all(word in remaining for word in words)


def without_the(name: str) -> str:
    return re.sub(r"(?i)^the\s+", "", name)


def with_and_without_the(*names: str) -> list[str]:
    """A thing that is written `The Diner` or `Diner` answers to both."""
    return [article + without_the(name) for name in names for article in ("", "the ")]
