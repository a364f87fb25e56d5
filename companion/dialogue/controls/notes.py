"""The table's own notes on the evening, and how long it has lasted."""

from typing import Any

from companion.command import command
from companion.dialogue.box import Box
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.turn import Declined, Moment, Turn
from companion.prose import counted, listed, sentence, spell

NOTE = "the note"  # its entry's label
MOST_NOTES_READ = 5


@handler
def make_note(box: Box, turn: Turn[Any], note: str = "") -> None:
    if note:
        turn.moments.append(Moment(standing_for(note, "a note"), is_note=True))
        turn.did(NOTE)
        turn.say("Noted.")
    elif turn.can_hear or not box.situation.buttons_only:
        turn.offer("Hold your button and say the note.", "a note", command("make_note"))
    else:
        raise Declined("A note needs a microphone.")


@handler
def read_notes(box: Box, turn: Turn[Any]) -> None:
    journal = box.journal
    notes = [m.text for m in journal.moments(labelled=NOTE) if not journal.is_erased(m.text)]
    if not notes:
        turn.say("There are no notes. Say: make a note.")
    elif len(notes) > MOST_NOTES_READ:
        turn.say(f"The last {spell(MOST_NOTES_READ)} of {counted(len(notes), 'note')}.")
    for note in notes[-MOST_NOTES_READ:]:
        turn.say(sentence(note) if journal.is_whole(note) else "One note is missing, or cut short.")


@handler
def how_long(box: Box, turn: Turn[Any]) -> None:
    played = box.conversation.time_played
    sitting, in_all = played.this_sitting, played.in_all
    longer = f" this sitting, and {_duration(in_all)} in all" if in_all > sitting else ""
    turn.say(sentence(_duration(sitting) + longer))


def _duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return listed(counted(number, unit) for number, unit in parts if number) or "under a minute"
