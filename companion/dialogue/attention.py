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
        """Bare answers lapse hands-free, but are always open to words that are `addressed`."""
        box, conversation = self._box, self._box.conversation
        book, file = box.phrasebook, box.game.phrases
        answers = None
        addressed |= conversation.woken
        bare_answers, dice_wanted = True, 0
        if conversation.asking:
            question, bare_answers = conversation.asking.question, conversation.question_is_fresh
            if question.answers or question.options:
                answers = answer_book(book, file, question.answers, question.options)
        elif conversation.mode is Mode.TIME_OUT:
            answers = answer_book(book, file, "", ((example_of("carry_on"), True),))
        elif wanted := conversation.wanted:
            answers = answer_book(book, file, "faces", ())
            bare_answers = conversation.takes_bare_faces
            dice_wanted = wanted.throw.dice - len(wanted.faces)
        wake_word = words_of(box.situation.wake_word)
        hands_free, woken, prompted = (
            box.settings.hands_free,
            conversation.woken,
            conversation.prompted,
        )
        offered = bool(conversation.offers)
        return Focus(
            book,
            wake_word,
            hands_free,
            answers,
            woken,
            prompted,
            bare_answers or addressed,
            offered,
            dice_wanted,
        )
