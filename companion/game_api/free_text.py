"""Free text: a name, trait or fact, either written down or recorded as a voice clip.

A note is a plain string either way, so that it drops into any sentence and any saved state.
A clip is marked off by private-use characters, which `prose.plain` keeps out of users' text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.game_api.nouns import plural, singular
from companion.prose import capital

LONGEST_CLIP = 60.0  # seconds; also the longest hold
UNHEARD_WORDS = 12  # what a clip with no transcript counts as

ONE, MANY = "\ue003", "\ue004"  # after a clip that is a noun, for when it is written out
_CLIP = re.compile(f"\ue000(.*?)\ue001(.*?)(?:\ue005([0-9]+):([0-9]+))?\ue002([{ONE}{MANY}]?)")
ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_GOING_ON = re.compile(r"[.,;:?)]|'s\b| [a-z]")  # after a clip: its sentence has more, or a stop
_IN_NUMBER: dict[str, Callable[[str], str]] = {ONE: singular, MANY: plural, "": str}


@dataclass(frozen=True)
class Clip:
    id: str
    stand_in: str  # what is said or printed where the clip cannot be played
    span: tuple[int, int] | None = None  # the part of its words that is meant, if not all

    def __str__(self) -> str:
        span = "\ue005{}:{}".format(*self.span) if self.span else ""
        return f"\ue000{self.id}\ue001{self.stand_in}{span}\ue002"

    def words(self, words_for: Callable[[str], str]) -> str:
        return words_for(self.id)[slice(*self.span or (None,))]


def pieces(text: str) -> list[str | Clip]:
    """The text split into what is spoken and what is played."""
    found: list[str | Clip] = []
    at = 0
    for clip in _CLIP.finditer(text):
        found += [text[at : clip.start()], _clip(clip)]
        at = clip.end()
    return [piece for piece in [*found, text[at:]] if piece]


def clips_in(text: str) -> list[Clip]:
    return [piece for piece in pieces(text) if isinstance(piece, Clip)]


def printed(text: str) -> str:
    return _CLIP.sub(r"[clip: \2]", text)


def written_out(text: str, words_for: Callable[[str], str]) -> str:
    """With its own words in place of each clip that `words_for` has any for, given its id."""
    return written_as(text, lambda clip: clip.words(words_for))


def written_as(text: str, words_of: Callable[[Clip], str]) -> str:

    def fitted(clip: re.Match[str]) -> str:
        """With a capital to start a sentence, no second article, and a stop only to end one."""
        if not (words := words_of(_clip(clip))):
            return clip[0]
        words = _IN_NUMBER[clip[5]](words)
        before, after = text[: clip.start()], text[clip.end() :]
        if _GOING_ON.match(after):
            words = words.rstrip(".!?") or words
        if ARTICLE.fullmatch(before[before.rfind(" ", 0, -1) + 1 :]):
            words = ARTICLE.sub("", words)
        return capital(words) if not before or before.endswith((". ", "? ", "! ")) else words

    return _CLIP.sub(fitted, text)


def length_of(text: str, words_for: Callable[[str], str]) -> int:
    """In words, as it is heard."""
    return len(written_out(text, lambda clip: words_for(clip) or "word " * UNHEARD_WORDS).split())


def in_number(note: str, number: str) -> str:
    """The note as a noun for `ONE` or for `MANY`. A recording is still played as it was said."""
    return _CLIP.sub(lambda clip: f"{_clip(clip)}{number}", note)


def standing_for(note: str, stand_in: str) -> str:
    """The note, with these words in place of its clip wherever that cannot be played."""
    words = _CLIP.sub(r"\2", stand_in)  # it may have a name that is itself a clip
    return _CLIP.sub(lambda clip: str(replace(_clip(clip), stand_in=words)), note)


def part_of(note: str, start: int, end: int) -> str:
    """Some of a note's words, by their place. They stay in its clip, and so are erased with it."""
    if not (whole := _CLIP.fullmatch(note)):
        return note if clips_in(note) else note[start:end]
    offset = int(whole[3] or 0)
    return str(replace(_clip(whole), span=(offset + start, offset + end)))


def _clip(found: re.Match[str]) -> Clip:
    return Clip(found[1], found[2], (int(found[3]), int(found[4])) if found[3] else None)
