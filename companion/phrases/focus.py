"""What the companion is listening for at this moment, and which words count as meant for it."""

from dataclasses import dataclass
from typing import Literal

from companion.phrases.phrasebook import Match, Phrasebook
from companion.phrases.words import Words

HandsFree = Literal["all", "roll challenge", "none"]


@dataclass(frozen=True)
class Focus:
    """Equal focuses have equal vocabularies, so a recogniser's grammar can be kept for each."""

    phrasebook: Phrasebook
    wake_word: Words = ("companion",)
    hands_free: HandsFree = "all"
    answers: Phrasebook | None = None  # to the open question or throw; these need no wake word
    woken: bool = False  # the wake word was just said alone, so the next command needs none

    def after_wake_word(self, words: Words) -> Words | None:
        """What follows the wake word, if the words start with it."""
        length = len(self.wake_word)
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
        if answer := self.answers and self.answers.match(words):
            return answer
        match = self.phrasebook.match(words)
        if not match or not match.pattern.hands_free or self.hands_free == "none":
            return None
        return match if self.hands_free == "all" or words[:2] == ("roll", "challenge") else None
