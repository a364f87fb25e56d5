"""The table's own notes on the evening, and how long it has lasted."""

from dataclasses import replace
from typing import Any

from companion.command import command
from companion.dialogue.box import Box
from companion.game_api.free_text import standing_for
from companion.game_api.game import handler
from companion.game_api.question import GAME_MASTER, yes_or_no
from companion.game_api.turn import Declined, Moment, Turn
from companion.prose import counted, listed, sentence, spell

NOTE, SHARING = "the note", "sharing the note"  # their entries' labels
STAND_IN = "a note"
MOST_NOTES_READ = 5


@handler
def make_note(box: Box, turn: Turn[Any], note: str = "", secret: bool = False) -> None:
    if secret and not turn.is_game_master(turn.button):
        raise Declined("Only a note made on the game master's button is secret. Nothing is kept.")
    if note:
        text, is_secret = standing_for(note, STAND_IN), turn.is_game_master(turn.button)
        about = text if is_secret else ""  # so that sharing it can amend it
        turn.moments.append(Moment(text, about=about, is_note=True, is_secret=is_secret))
        turn.did(NOTE)
        turn.say("Noted, as a secret." if is_secret else "Noted.")
        if is_secret:
            turn.tip("To make it public, hold your button and say: share that note.")
    elif turn.can_hear or not box.situation.buttons_only:
        again = command("make_note", secret=True) if secret else command("make_note")
        turn.offer("Hold your button and say the note.", STAND_IN, again)
    else:
        raise Declined("A note needs a microphone.")


@handler
def read_notes(box: Box, turn: Turn[Any]) -> None:
    notes = _notes(box, secrets=turn.is_game_master(turn.button))
    whole = [note for note in notes if box.journal.is_whole(note.text)]
    if not notes:
        turn.say("There are no notes. Say: make a note.")
    elif len(whole) > MOST_NOTES_READ:
        turn.say(f"The last {spell(MOST_NOTES_READ)} of {counted(len(whole), 'note')}.")
    for note in whole[-MOST_NOTES_READ:]:
        if note.is_secret:
            turn.confide(f"Secret: {sentence(note.text)}")
        else:
            turn.say(sentence(note.text))
    if lost := len(notes) - len(whole):
        turn.say(sentence(f"{counted(lost, 'note is', 'notes are')} missing, or cut short"))


@handler
def share_note(box: Box, turn: Turn[Any]) -> None:
    """Saying it twice must not give away an older note, so that one is asked about."""
    if not turn.has_game_master:
        raise Declined("This game has no game master, so every note is shared already.")
    if not turn.is_game_master(turn.button):
        raise Declined("Only the game master can share a note, by holding their button.")
    notes = _notes(box, secrets=True)
    if not (secret := next((note for note in reversed(notes) if note.is_secret), None)):
        raise Declined("There is no secret note to share.")
    question = yes_or_no("The last note is public. Share the secret one before it?", of=GAME_MASTER)
    if secret is notes[-1] or turn.ask(replace(question, fleeting=True)):
        turn.then(command("publish_note", note=secret.text))
    else:
        turn.say("It stays secret.")


@handler
def publish_note(box: Box, turn: Turn[Any], note: str) -> None:
    """It names its note, so that a correction which plays it again shares the same one."""
    turn.moments.append(Moment(note, about=note, is_note=True))
    turn.did(SHARING)
    turn.say("The note is shared.")


@handler
def how_long(box: Box, turn: Turn[Any]) -> None:
    played = box.conversation.time_played
    sitting, in_all = played.this_sitting, played.in_all
    longer = f" this sitting, and {_duration(in_all)} in all" if in_all > sitting else ""
    turn.say(sentence(_duration(sitting) + longer))


def _notes(box: Box, *, secrets: bool) -> list[Moment]:
    notes = box.journal.moments(NOTE, SHARING, secrets=secrets)
    return [note for note in notes if not box.journal.is_erased(note.text)]


def _duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return listed(counted(number, unit) for number, unit in parts if number) or "under a minute"
