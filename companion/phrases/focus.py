"""What the companion is listening for at this moment, and which words count as meant for it."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from companion.phrases.phrase_file import Phrase
from companion.phrases.phrasebook import Match, Phrasebook
from companion.phrases.words import Words, words_of

WOKEN_FOR = 5.0  # seconds after the wake word alone in which a command needs none
OKAY = ("okay", "ok")  # before the wake word, this makes it a call even in running talk

HandsFree = str  # "all", "none", or the words that every hands-free command must start with


@dataclass(frozen=True)
class Focus:
    """Equal focuses have equal vocabularies, so a recogniser's grammar can be kept for each."""

    phrasebook: Phrasebook
    wake_word: Words = ("companion",)
    hands_free: HandsFree = "all"
    answers: Phrasebook | None = None  # to the open question or throw; these need no wake word
    woken: bool = False  # the wake word was just said alone, so the next command needs none
    recording: bool = False  # it has asked for a voice clip, so a hold is seldom a command
    bare_answers: bool = True  # False once an answer, too, needs the wake word or a hold
    may_record: bool = False  # a hold may become a clip, and so wants a transcript
    dice_wanted: int = 0  # how many faces would finish the throw
    named: tuple[str, ...] = ()  # the lists that have any of the table's own names in them

    def after_wake_word(self, words: Words) -> Words | None:
        """What follows the wake word, if the words start with it, or with "okay" and it."""
        length = len(self.wake_word)
        if words[:length] != self.wake_word and words[:1] and words[0] in OKAY:
            words = words[1:]
        return words[length:] if words[:length] == self.wake_word else None

    def addressed(self, words: Words, *, typed: bool = False) -> Match | None:
        """The meaning of words known to be for the companion: typed, or said during a hold."""
        words = self.after_wake_word(words) or words
        answer = self.answers and self.answers.match(words, typed=typed)
        return answer or self.phrasebook.match(words, typed=typed)

    def overheard(self, words: Words) -> Match | None:
        """The meaning of one whole utterance from the table, which is usually just talk."""
        if self.woken or self.after_wake_word(words):
            return self.addressed(words)
        if answer := self.bare_answers and self.answers and self.answers.match(words):
            return answer
        match = _unaddressed(self.phrasebook).match(words) if self.hands_free != "none" else None
        if not match or self.hands_free == "all":
            return match
        opening = words_of(self.hands_free)
        return match if words[: len(opening)] == opening else None

    def could_go_on(self, words: Words) -> bool:
        """Whether more words could make an utterance from the table a command, or a longer one."""
        command = self.after_wake_word(words)
        addressed = self.woken or command is not None
        if command is None and words == self.wake_word[: len(words)]:
            return True
        words = words if command is None else command
        if self.answers and (addressed or self.bare_answers) and self.answers.could_go_on(words):
            return True
        if addressed:
            return self.phrasebook.could_go_on(words)
        return self.hands_free != "none" and _unaddressed(self.phrasebook).could_go_on(words)


@lru_cache(maxsize=4)
def _unaddressed(book: Phrasebook) -> Phrasebook:
    """A book of its own, so that no wording that needs the wake word hides a hands-free one."""
    return Phrasebook(map(_only_hands_free, book.phrases), book.lists)


@cache
def _only_hands_free(phrase: Phrase) -> Phrase:
    return replace(phrase, addressed=())
