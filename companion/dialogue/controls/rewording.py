"""Hearing the table's latest words again, and putting them right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from companion.command import Command, command
from companion.dialogue import recording
from companion.dialogue.box import Box
from companion.dialogue.errands import Errand
from companion.dialogue.handlers import BoxTurn
from companion.dialogue.rewriting import Action, latest_actions, rewrite
from companion.events import FreeWords
from companion.game_api.free_text import Clip, clips_in, standing_for
from companion.game_api.game import handler
from companion.game_api.turn import Declined
from companion.journal.transcripts import Transcripts
from companion.phrases.words import words_of
from companion.prose import sentence

NOTHING_LATELY = "I have no words of yours among the latest actions."
_ONE_FOR_ANOTHER = re.compile(r"(?:the words? )?(.+?),? (?:with|by|for|to) (.+?)[.!]?", re.I)


@dataclass(frozen=True)
class _Given:
    """Some words, and the latest actions from the one that they were given for."""

    note: str
    errand: Errand
    actions: list[Action]

    @property
    def clip(self) -> Clip:
        return clips_in(self.note)[0]


@handler
def hang_on(box: Box, turn: BoxTurn[Any]) -> None:
    turn.say("Take your time.")


@handler
def play_back(box: Box, turn: BoxTurn[Any]) -> None:
    given = _latest(box, turn)
    _read_out(turn, given, sentence(given.note))


@handler
def not_meant(box: Box, turn: BoxTurn[Any]) -> None:
    """Undoing a recording asks for it again. If play has moved on, it can only be said again."""
    is_last = len(_latest(box, turn).actions) == 1
    turn.then(command("undo" if is_last else "change_words"))


@handler
def change_note(box: Box, turn: BoxTurn[Any], note: str = "") -> None:
    notes = (given for given in _lately(box, turn) if given.errand.command.name == "make_note")
    if not (given := next(notes, None)):
        raise Declined("I have no note among the latest actions. Say: make a note.")
    _change(box, turn, given, note)


@handler
def change_words(box: Box, turn: BoxTurn[Any], note: str = "", clip: str = "") -> None:
    """`clip` has the words to be changed, if they are not the latest."""
    _change(box, turn, _latest(box, turn, clip), note)


@handler
def replace_words(box: Box, turn: BoxTurn[Any], note: str = "") -> None:
    """A recording cannot be spliced, so unless it is all typed it must be said again."""
    if not (said := _ONE_FOR_ANOTHER.fullmatch(turn.words_in(note))):
        raise Declined("Say both, as in: replace reckless with cautious.")
    wrong, right = (words.strip("\"'") for words in said.groups())
    mistake, clips = re.compile(rf"(?<!\w){re.escape(wrong)}(?!\w)", re.I), box.store.clips
    for given in _lately(box, turn):
        typed = given.clip.words(clips.typed)
        if mistake.search(typed) and not any(clips.sound(c.id) for c in clips_in(note)):
            mended = FreeWords(right.join(mistake.split(typed)))
            return _change(box, turn, given, recording.held(box, mended, given.clip.stand_in))
        if mistake.search(f"{turn.words_in(given.note)}\n{Transcripts(box.journal)(given.clip)}"):
            _read_out(turn, given, sentence(f"I have: {given.note}"))
            return _change(box, turn, given, "")
    if other := box.phrasebook.match(words_of(f"that was {right} not {wrong}")):
        return turn.then(other.command)  # a number or a player
    raise Declined("I can't find that among the latest words. Nothing has changed.")


def _read_out(turn: BoxTurn[Any], given: _Given, text: str) -> None:
    (turn.confide if turn.is_game_master(given.errand.button) else turn.say)(text)


def _lately(box: Box, turn: BoxTurn[Any]) -> Iterator[_Given]:
    """Newest first. What was said on the game master's button is for that button alone."""
    actions, found = latest_actions(box.journal), dict[str, _Given]()
    for place, action in enumerate(actions):
        for errand in action.errands:
            note = str(errand.command.slots.get("note", ""))
            if clips_in(note) and not box.journal.is_erased(note):
                found.setdefault(clips_in(note)[0].id, _Given(note, errand, actions[place:]))
    for given in reversed(found.values()):
        if turn.is_game_master(turn.button) or not turn.is_game_master(given.errand.button):
            yield given


def _latest(box: Box, turn: BoxTurn[Any], clip: str = "") -> _Given:
    """Players who are recording side by side each mean their own."""
    lately = [given for given in _lately(box, turn) if clip in ("", given.clip.id)]
    if turn.speaker and turn.speaker in box.conversation.offers:
        lately.sort(key=lambda given: given.errand.button != turn.button)
    if not lately:
        raise Declined(NOTHING_LATELY)
    return lately[0]


def _change(box: Box, turn: BoxTurn[Any], given: _Given, note: str) -> None:
    if not note:
        again = command("change_words", clip=given.clip.id)
        return turn.offer("Hold your button and say it all again.", "it again", again, turn.speaker)

    def reworded(errand: Errand) -> Errand:
        old = clips_in(str(errand.command.slots.get("note", "")))
        if not old or old[0].id != given.clip.id:
            return errand
        slots = {**errand.command.slots, "note": standing_for(note, old[0].stand_in)}
        return replace(errand, command=Command(errand.command.name, slots))

    actions = [replace(a, errands=tuple(map(reworded, a.errands))) for a in given.actions]
    plays = rewrite(box, turn, actions, actions[0].errands, renumbers=False)
    # Whatever this player was being asked for gave way to these words, and is asked for again.
    own = [play for play in plays if play.button == turn.button] or plays
    turn.offered = offer = plays[-1].offered and own[-1].offered
    turn.did(f"the change to {actions[0].label}")
    turn.say("Changed.")
    return turn.say(recording.reminder(turn, offer) if offer else "")
