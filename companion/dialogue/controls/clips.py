"""Erasing voice clips, which is the one thing that cannot be undone."""

from typing import Any

from companion.dialogue.box import Box
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.prose import counted


@handler
def erase_clip(box: Box, turn: Turn[Any], everything: bool = False) -> None:
    kept = box.store.clips
    clips = [clip for clip in box.gate.journal.clips() if kept.sound(clip.id)]
    if not clips:
        raise Declined("This game has no clips.")
    clips = clips if everything else clips[-1:]
    what = counted(len(clips), "clip") if everything else f"the clip of {clips[0].stand_in}"
    if not turn.ask(yes_or_no(f"Erase {what} for good?", grave=True)):
        turn.say("Nothing is erased.")
    elif sum(not kept.erase(clip.id) for clip in clips):
        turn.say("I couldn't erase it all, as the disk refused. Try again once it is mended.")
    else:
        turn.say("Erased.")
