"""Whether a sentence answers the open question, whatever else it might be taken for."""

from dataclasses import replace

from companion.command import ME, OPEN, UNSAID, Command, Value, is_open, parts_of
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.reply import Reply
from companion.events import Heard, NotUnderstood
from companion.game_api.question import Offer, Question
from companion.game_api.sentences import is_a_question
from companion.phrases.words import Words, words_of

PLAINLY = 0.6  # the chance at which another command, with every word explained, is no answer


def answer_in(box: Box, said: Heard | NotUnderstood) -> Value | None:
    """As the question itself reads it. Talk never comes here, as it is not addressed."""
    asking, words = box.conversation.asking, words_of(said.text)
    if not (asking and (read := asking.question.read)) or is_a_question(words):
        return None
    is_left_behind = asking.question.is_a_step and not box.conversation.question_is_fresh
    if is_left_behind and not asking.question.of:  # the table is playing on, and it holds up nobody
        return None
    if isinstance(said, Heard):
        is_meant = said.addressed or (said.sure and said.command.name == "answer")
        if not is_meant or (
            _is_plainly_a_command(said) and not _is_outranked(said, asking.question)
        ):
            return None
    return read(words)


def only_asks(box: Box, heard: Heard) -> bool:
    """As "what does proud do for the first side" does, though it has all the words of an answer."""
    question = box.conversation.asking and box.conversation.asking.question
    if not (question and (question.read or question.stand_in) and _is_outranked(heard, question)):
        return False
    is_about_another = heard.command.slots.get("player", ME) not in (*OPEN, question.of)
    return is_a_question(words_of(heard.text)) and not (question.stand_in and is_about_another)


def is_worth_asking_about(heard: Heard) -> bool:
    """At a step, anything else was more likely an attempt at an answer."""
    return _is_plainly_a_command(heard) or is_a_second_thought(heard)


def _is_plainly_a_command(heard: Heard) -> bool:
    is_likely = heard.chance is None or heard.chance >= PLAINLY
    return heard.sure or (is_likely and not heard.unexplained)


def is_a_second_thought(heard: Heard) -> bool:
    """Of any kind, as "change that to…" may be as likely about a note as about other words."""
    meanings = (((heard.command,), heard.chance or 0.0), *heard.rivals)
    chance = sum(its for (first, *_), its in meanings if first.name in recording.SECOND_THOUGHTS)
    return chance >= recording.CLEARLY_A_SECOND_THOUGHT


def can_advise(question: Question) -> bool:
    return question.is_a_step or bool(question.advice)


def advice(box: Box, question: Question, unplaced: NotUnderstood) -> Reply:
    """With the question again. Somebody who misses twice is told the way past it."""
    is_stuck = box.conversation.missed_again()
    was_asked = question.advice and is_a_question(words_of(unplaced.text))
    sorry = "" if was_asked else "I didn't get that."
    way_past = "You can say skip." if is_stuck and question.is_a_step else ""
    said = " ".join(filter(None, (sorry, question.advice, way_past)))
    return Reply(said).followed_by(box.conversation.ask_again())


def with_any_part_found(box: Box, heard: Heard) -> Heard:
    """The game may know the words for a part that seemed to be missing."""
    if not (heard.unexplained or is_open(heard.command, (UNSAID,))):
        return heard

    def read(words: str) -> Command:
        return box.game.with_parts_from(box.view, heard.command, words_of(words))

    if (whole := read(heard.text)) == heard.command:
        return heard
    unexplained = "" if read(heard.unexplained) == whole else heard.unexplained
    return replace(heard, command=whole, unexplained=unexplained)


def is_own_words(box: Box, question: Question, said: str, heard: Heard | None) -> bool:
    """Whether they are the table's own, for this question, whatever they were `heard` as.

    "A scout" would add an enemy and "wise" is a bonus, so a command must be more plainly one.
    """
    if not question.stand_in or is_a_question(words_of(said)):
        return False
    if question.takes_a_name and _opens_with_a_second_thought(box, words_of(said)):
        return False
    if not heard:
        return True
    given, words = heard.command, words_of(heard.text)
    if given.name == "answer":
        return "skip" not in words and all(words != words_of(o) for o, _ in question.options)
    if given.name == "take_name" and "player" not in given.slots:  # "call me Thorin"
        return True
    if is_a_second_thought(heard) or (given.name == "skip" and heard.sure):
        return False
    named = {part for value in given.slots.values() for part in parts_of(value)}
    players = named.intersection(box.view.table.present)
    if _is_outranked(heard, question) and players <= {question.of} and heard.free_words:
        return True
    if given.name in box.game.handlers and not (players or box.current.only_tells(given)):
        match = box.phrasebook.match(words) or (box.phrasebook.match_opening(words) or [None])[0]
        if not (match and any(isinstance(part, str) for part in match.pattern.parts)):
            return True
    return not recording.is_command(heard, Offer(question.stand_in, given, unasked=True))


def _opens_with_a_second_thought(box: Box, words: Words) -> bool:
    """As "never mind, we'll use paper" does, whatever is made of the rest."""
    opening = box.phrasebook.match(words[:2])
    return bool(opening and opening.command.name in recording.SECOND_THOUGHTS)


def _is_outranked(heard: Heard, question: Question) -> bool:
    """If it is unsure, one such command among several is enough."""
    names = ("answer", *question.outranks)
    each = [given.name in names for given in (heard.command, *heard.then)]
    return all(each) if heard.sure else any(each)
