"""What the tagger sees of each word: its spelling, and the lists that it is a choice of.

It never sees a player's name or the size of a number, so neither can sway it.
"""

from collections.abc import Sequence
from functools import lru_cache

from companion.phrases.words import Words
from companion.understanding.mentions import NUMBER, PLAYER, Mention

UNKNOWN_WORD = "(unknown)"
_ALSO_A_WORD = ("one",)  # as in "that one"


def features_of(words: Words, mentions: Sequence[Mention]) -> list[list[str]]:
    """For each word. The first is the word itself, or else what hides it."""
    shown, lists = list(words), [list[str]() for _ in words]
    reached: dict[str, int] = {}  # where each list's last mention ended
    for mention in mentions:
        kind = f"{mention.choices}?" if mention.is_loose else mention.choices
        if mention.start < reached.get(kind, 0):
            continue
        reached[kind] = mention.end
        is_hidden = mention.is_firm and mention.choices in (PLAYER, NUMBER)
        for at in mention.places:
            lists[at].append(f"<{kind}" if at == mention.start else f"{kind}>")
            if is_hidden and words[mention.start : mention.end] != _ALSO_A_WORD:
                shown[at] = "(hidden)'s" if words[at].endswith("'s") else "(hidden)"
    return [[*_spelling(word), *its] for word, its in zip(shown, lists, strict=True)]


@lru_cache(maxsize=20_000)
def _spelling(word: str) -> tuple[str, ...]:
    """Its two ends say something even of a word that was in no lesson."""
    if len(word) < 4 or word.startswith("("):
        return (word,)
    return word, f"{word[:4]}-", f"-{word[-2:]}", f"-{word[-3:]}"
