"""The greeting after a restart, which is short enough to be listened to."""

from collections.abc import Sequence
from typing import Any

from companion.command import command
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.controls.games import begin
from companion.dialogue.controls.notes import NOTE, SHARING
from companion.dialogue.handlers import BoxTurn
from companion.game_api.descriptions import DESCRIPTION
from companion.game_api.free_text import length_of
from companion.game_api.game import handler
from companion.game_api.question import Question
from companion.game_api.turn import Line, Weight
from companion.prose import sentence

MOST_WORDS = 40
LATELY = 40  # actions; older words are no longer where the story stands
_OWN_WORDS = (NOTE, SHARING, DESCRIPTION)  # the labels of the actions that keep them
_LOST = "The words that I was asking about were not kept. Please say them again."
_CARRY_ON = "Carry on from there, or ask for a new game."


class _Room:
    """The words that are left, for whatever asks first."""

    def __init__(self, box: Box, spoken_for: Sequence[str]) -> None:
        self._words_for = box.journal.words_for
        self._left = MOST_WORDS - length_of(" ".join(spoken_for), self._words_for)

    def takes(self, text: str) -> bool:
        length = length_of(text, self._words_for)
        if fits := length <= self._left:
            self._left -= length
        return fits


@handler
def welcome_back(box: Box, turn: BoxTurn[Any]) -> None:
    journal = box.journal
    if turn.table.seating and not journal.last_said:
        return begin(box, turn)
    if turn.table.seating:
        turn.say(f"Welcome back. The last thing was: {journal.last_said}")
        return turn.then(command("seating_so_far"))
    box.game.handlers["where_are_we"](turn)
    bearings = turn.lines
    turn.lines = _greeting(box, turn, [b for b in bearings if b.text not in journal.last_said])
    if not any(journal.last_said in line.text for line in turn.lines):  # it had no room for that
        turn.lines = _greeting(box, turn, bearings)
    if box.conversation.wanted:
        turn.end_with(box.conversation.ask_for_throw())
    elif box.conversation.prompted or box.conversation.unanswered:
        turn.then(command("pick_up"))
    return None


def _greeting(box: Box, turn: BoxTurn[Any], bearings: list[Line]) -> list[Line]:
    """Room goes first to what it waits for, then to the table's words, and then to its own."""
    journal, awaited = box.journal, _awaited(box, turn)
    hello, lost = f"Welcome back to {box.game.title}.", _LOST * box.current.lost_words
    room = _Room(box, [hello, lost, *awaited])
    where = [line for line in bearings[:1] if room.takes(line.text)]
    own = [words for words in _own_words(box) if room.takes(f"Previously: {words}")]
    where += [line for line in bearings[1:2] if room.takes(line.text)]
    is_told = bool(own) and journal.last_label in _OWN_WORDS
    lately = () if is_told else _ways_to_tell_the_last_thing(box)
    last = next(filter(room.takes, lately), "")
    where += [line for line in bearings[2:] if room.takes(line.text)]
    events: list[str] = []
    for event in () if box.situation.brief or own else reversed(box.game.recap_lines(turn)):
        if event in journal.last_said:
            continue
        if not room.takes(event if events else f"Previously: {event}"):
            break
        events.insert(0, event)
    previously = f"Previously: {' '.join(own or events)}" * bool(own or events)
    lines = [Line(hello), Line(previously), Line(last), *where, Line(lost)]
    if not any(awaited) and room.takes(_CARRY_ON):
        lines.append(Line(_CARRY_ON, Weight.GUIDANCE))
    return lines


def _own_words(box: Box) -> list[str]:
    """The latest public note or description, if there is one."""
    journal = box.journal
    is_recent = any(entry.label in _OWN_WORDS for entry in journal.standing()[-LATELY:])
    if box.situation.brief or not is_recent:
        return []
    texts = [moment.text for moment in journal.moments(*_OWN_WORDS)][-1:]
    return [sentence(text) for text in texts if journal.is_whole(text)]


def _ways_to_tell_the_last_thing(box: Box) -> list[str]:
    """In full, and by its name alone. An undo or a redo has no name of its own."""
    journal = box.journal
    ways = [journal.last_said, journal.last_label * (journal.entries[-1].kind == "do")]
    return [sentence(f"The last thing was: {way}") for way in ways if way and journal.last_said]


def _awaited(box: Box, turn: BoxTurn[Any]) -> list[str]:
    """The prompts that will follow the greeting."""
    conversation = box.conversation
    if conversation.wanted:
        return [conversation.wanted.prompt]
    prompts = [recording.reminder(turn, offer) for offer in conversation.offers.values()]
    errand = conversation.unanswered
    asks_again = errand.command if errand else turn.next_command
    outcome = asks_again and box.handlers.rehearse(asks_again, errand.button if errand else None)
    if outcome and isinstance(outcome.asks, Question):
        prompts.append(outcome.asks.text)
    return prompts
