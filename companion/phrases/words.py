"""Text as the recogniser would have heard it: plain lower-case words, with numbers spelt out."""

import re
import unicodedata

from companion.prose import spell

Words = tuple[str, ...]

_WRITTEN = {"1st": "first", "2nd": "second", "3rd": "third", "vs": "versus"}
_DICE = re.compile(r"\b([0-9]*)d([0-9]+\b|%)(\s*[-\u2212]\s*(?=[0-9]))?")  # as in 2d6-1


def words_of(text: str) -> Words:
    """Case, accents and punctuation are dropped: `Zoë, +2!` is `zoe plus two`."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    text = _DICE.sub(_dice_in_words, text)
    text = re.sub(r"\+\s*(?=\d)", " plus ", text)
    text = re.sub(r"(?<!\w)[-\u2212](?=\d)", " minus ", text)
    text = re.sub(r"(?<=\d)\.(?=\d)", " point ", text)
    text = re.sub(r"\b[0-9]{1,3}\b", lambda digits: spell(int(digits[0])), text)
    return tuple(_WRITTEN.get(word, word) for word in re.findall(r"[^\W_]+(?:'[^\W_]+)*", text))


def ending_of(text: str, words: Words) -> str:
    """The end of the text as it was written, from the first of these closing words."""
    starts = [found.start() for found in re.finditer(r"[^\s,:;]+", text)]
    fitting = (at for at in reversed(starts) if len(words_of(text[at:])) >= len(words))
    return text[next((at for at in fitting if words_of(text[at:])[0] == words[0]), 0) :].strip()


def without_the(name: str) -> str:
    return re.sub(r"(?i)^the\s+", "", name)


def with_and_without_the(*names: str) -> list[str]:
    """A thing that is written `The Diner` or `Diner` answers to both."""
    return [article + without_the(name) for name in names for article in ("", "the ")]


def _dice_in_words(dice: re.Match[str]) -> str:
    count, sides, minus = dice.groups()
    return f"{count} d {sides.replace('%', '100')} {'minus ' if minus else ''}"
