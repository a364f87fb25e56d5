"""Erasing clips and typed words, which is the one thing that cannot be undone."""

from typing import Any

from companion.dialogue.box import Box
from companion.dialogue.recording import STAND_IN
from companion.game_api.game import handler
from companion.game_api.question import yes_or_no
from companion.game_api.turn import Declined, Turn
from companion.journal.own_words import OwnWords, own_words, speaker_of, strays
from companion.prose import counted


@handler
def erase_clip(box: Box, turn: Turn[Any], everything: bool = False) -> None:
    journal = box.journal
    chosen = own_words(journal) if everything else own_words(journal)[-1:]
    clips = {words.clip.id for words in chosen} | (strays(box.store) if everything else set())
    if not clips:
        raise Declined("This game has no clips.")
    text = f"Erase {counted(len(clips), 'clip')} for good?" if everything else _ask(box, chosen[0])
    if not turn.ask(yes_or_no(text, grave=True)):
        turn.say("Nothing is erased.")
    elif journal.erase(clips):
        turn.say("Erased.")
    else:
        turn.say("I couldn't erase it all, as the disk refused. Try again once it is mended.")


def _ask(box: Box, words: OwnWords) -> str:
    """Without knowing whose they are, it can only let the table hear them."""
    clip = words.clip
    if not (speaker := speaker_of(box.journal, words)):
        return f"Erase these words for good: {words.in_the_journal or clip}?"
    gave = "typed" if box.store.clips.typed(clip.id) else "recorded"
    purpose = "last" if clip.stand_in == STAND_IN else f"as {clip.stand_in}"
    return f"Erase what {speaker} {gave} {purpose}, for good?"
