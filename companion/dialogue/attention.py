"""What the companion is waiting to hear."""

from functools import cache

from companion.dialogue.box import Box
from companion.dialogue.conversation import Mode
from companion.dialogue.throws import FATE_FACES
from companion.phrases.focus import Focus
from companion.phrases.vocabulary import Spoken, answer_book, example_of
from companion.phrases.words import words_of
from companion.prose import spell
from rules.dice import FACES
from rules.dice.expressions import Sides

# The faces of any other die than the d6.
_SHOWN = "[the dice show|faces|i got|i rolled] {option:shown+}"
_HEARD_UP_TO = 20  # even for a smaller die, so that a slip is refused and not taken for a face


class Attention:
    def __init__(self, box: Box) -> None:
        self._box = box

    def focus(self, *, addressed: bool = False) -> Focus:
        """Bare answers lapse hands-free, but are always open to words that are `addressed`."""
        box, conversation = self._box, self._box.conversation
        book, file = box.phrasebook, box.game.phrases
        answers = None
        addressed |= conversation.woken
        bare_answers, dice_wanted, wants_words = True, 0, False
        if conversation.asking:
            question, bare_answers = conversation.asking.question, conversation.question_is_fresh
            wants_words = bool(question.stand_in)
            bare_answers &= not wants_words
            if question.answers or question.options:
                answers = answer_book(book, file, question.answers, question.options)
        elif conversation.mode is Mode.TIME_OUT:
            answers = answer_book(book, file, "", ((example_of("carry_on"), True),))
        elif wanted := conversation.wanted:
            bare_answers = conversation.takes_bare_faces
            dice_wanted = wanted.throw.dice - len(wanted.faces)
            if wanted.throw.sides in (None, len(FACES)):
                answers = answer_book(book, file, "faces", ())
            else:
                answers = answer_book(book, file, _SHOWN, _faces_of(wanted.throw.sides))
        wake_word = words_of(box.situation.wake_word)
        hands_free, woken, prompted = (
            box.settings.hands_free,
            conversation.woken,
            conversation.prompted or wants_words,
        )
        offered = bool(conversation.offers) or wants_words or box.journal.table.seating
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
            box.current.names.named,
        )


@cache
def _faces_of(sides: Sides) -> Spoken:
    numbers = range(max(sides, _HEARD_UP_TO) + 1) if isinstance(sides, int) else FACES
    faces = [(spell(number), number) for number in numbers]
    faces += () if isinstance(sides, int) else FATE_FACES
    return (*faces, *((f"{'an' if said[0] == 'e' else 'a'} {said}", n) for said, n in faces))
