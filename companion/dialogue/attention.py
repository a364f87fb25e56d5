"""What the companion is waiting to hear."""

from companion.dialogue.box import Box
from companion.dialogue.conversation import Mode
from companion.phrases.focus import Focus
from companion.phrases.vocabulary import answer_book, example_of
from companion.phrases.words import words_of


class Attention:
    def __init__(self, box: Box) -> None:
        self._box = box

    def focus(self, *, addressed: bool = False) -> Focus:
        """Bare faces lapse hands-free, but are always open to words that are `addressed`."""
        box, conversation = self._box, self._box.conversation
        book, file = box.gate.phrasebook, box.gate.game.phrases
        answers = None
        if conversation.asking:
            question = conversation.asking.question
            if question.answers or question.options:
                answers = answer_book(book, file, question.answers, question.options)
        elif conversation.mode is Mode.TIME_OUT:
            answers = answer_book(book, file, "", ((example_of("carry_on"), True),))
        elif conversation.wanted and (
            conversation.takes_bare_faces or addressed or conversation.woken
        ):
            answers = answer_book(book, file, "faces", ())
        recording = any(not offer.unasked for offer in conversation.offers.values())
        wake_word = words_of(box.manner.wake_word)
        return Focus(
            book, wake_word, box.settings.hands_free, answers, conversation.woken, recording
        )

    # Released names for what the conversation does.

    @property
    def too_late(self) -> str:
        return self._box.conversation.too_late

    def tick(self, now: float, busy: bool) -> None:
        self._box.conversation.tick(now, busy)

    def spoke(self) -> None:
        self._box.conversation.spoke()

    def rolled(self) -> None:
        self._box.conversation.rolled()

    def moved_on(self) -> None:
        self._box.conversation.moved_on()

    def wake(self) -> None:
        self._box.conversation.wake()
