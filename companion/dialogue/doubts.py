"""What it says when it is unsure of words that were meant for it, or can make nothing of them."""

from companion.dialogue.box import Box
from companion.dialogue.reply import Reply
from companion.events import Heard, NotUnderstood
from companion.phrases.vocabulary import example_of
from companion.understanding.read_back import phrase_for


def did_you_mean(box: Box, heard: Heard) -> str:
    if heard.chance is None or heard.command.name == "answer":
        return f"Did you say: {heard.text}?"
    typed = heard.free_words.text if heard.free_words and not heard.free_words.sound else ""
    book = box.phrasebook
    first = phrase_for(heard.command, book, typed) if typed else phrase_for(heard.command, book)
    return f"Did you mean: {', then '.join([first, *(phrase_for(c, book) for c in heard.then)])}?"


def not_understood(box: Box, unplaced: NotUnderstood) -> Reply:
    """A question that was just asked is put again."""
    if box.conversation.worth_asking_again():
        return Reply("I didn't get that.").followed_by(box.conversation.ask_again())
    if unplaced.is_talk:
        return Reply("I heard no command in that.")
    if unplaced.nearest:
        nearest = phrase_for(unplaced.nearest, box.phrasebook)
        return Reply(f"I didn't get that. The nearest I know is: {nearest}.")
    return Reply(f"I didn't get that. Ask: {example_of('what_can_i_say')}.")
