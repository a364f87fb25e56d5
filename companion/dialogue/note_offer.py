"""A hold with a sentence in it that is no command may have been meant as a note."""

from dataclasses import replace

from companion.command import Value, command
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.doubts import not_understood
from companion.dialogue.reply import Reply
from companion.events import FreeWords, NotUnderstood
from companion.game_api.question import yes_or_no

QUESTION = replace(yes_or_no("Keep that as a note?"), fleeting=True, id="keep_as_a_note")


def is_worth_making(box: Box, words: FreeWords) -> bool:
    """It never takes the place of another question, which the words may have tried to answer."""
    asking = box.conversation.asking
    is_free = not asking or asking.question.id == QUESTION.id
    return is_free and recording.is_a_sentence(words)


def make(box: Box, words: FreeWords, button: int, unplaced: NotUnderstood) -> Reply:
    def resume(yes: Value) -> Reply:
        if not yes:
            return Reply("All right.")
        note = recording.held(box, words, recording.STAND_IN)
        return box.runner.perform(command("make_note", note=note), button)

    box.conversation.close_question()
    why = not_understood(box, unplaced if unplaced.unexplained else NotUnderstood(is_talk=True))
    return why.followed_by(box.runner.ask(replace(QUESTION, of=button), resume))
