"""Keeping the table's own words: those that are held for an offer, or said with a command."""

from dataclasses import replace

from companion.command import WORDS, Command, is_open
from companion.dialogue.box import Box
from companion.events import FreeWords, Heard
from companion.game_api.free_text import Clip, clips_in
from companion.game_api.question import Offer
from companion.prose import plain

# While a recording is on offer, a natural wording needs these chances to be taken for a command.
SECOND_THOUGHTS = ("undo", "never_mind", "withdrawn", "time_out", "correct", "undo_named")
CLEARLY_A_SECOND_THOUGHT, CLEARLY_NO_RECORDING = 0.6, 0.9
STAND_IN = "some words"


def is_command(heard: Heard | None, offer: Offer) -> bool:
    """Rather than the recording. Names and facts can sound like natural wordings of anything."""
    if not heard or heard.chance is None:
        return bool(heard and heard.sure)
    if heard.command.name in SECOND_THOUGHTS:
        return heard.chance >= CLEARLY_A_SECOND_THOUGHT
    return offer.unasked and heard.chance >= CLEARLY_NO_RECORDING


def kept(box: Box, words: FreeWords, stand_in: str) -> str:
    """The note that stands for these words, in the game and its journal."""
    return str(Clip(box.store.clips.keep(words.sound, words.text), stand_in))


def with_free_words(box: Box, heard: Heard) -> Heard:
    if not (heard.free_words and is_open(heard.command, (WORDS,))):
        return heard
    patterns = box.gate.phrasebook.patterns_for(heard.command.name)
    only_asks = all(pattern.phrase.harmless for pattern in patterns)  # so nothing is recorded
    note = plain(heard.free_words.text) if only_asks else kept(box, heard.free_words, STAND_IN)
    slots = {name: note if value == WORDS else value for name, value in heard.command.slots.items()}
    return replace(heard, command=Command(heard.command.name, slots))


def discard(box: Box, refused: Command) -> None:
    """No game has its words, so nothing could erase them later."""
    for clip in clips_in(str(refused.slots.get("note", ""))):
        box.store.clips.erase(clip.id)
