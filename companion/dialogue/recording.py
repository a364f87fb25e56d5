"""Keeping the table's own words: those that are held for an offer, or said with a command."""

from dataclasses import replace
from typing import Any

from companion.command import WORDS, Command, is_open
from companion.dialogue.box import Box
from companion.events import FreeWords, Heard, HoldEnded
from companion.game_api.free_text import Clip
from companion.game_api.gist import a_players_name, name_and_more
from companion.game_api.question import Offer
from companion.game_api.turn import View
from companion.prose import plain
from companion.understanding.read_back import phrase_for

SECOND_THOUGHTS = (
    "undo",
    "never_mind",
    "withdrawn",
    "time_out",
    "correct",
    "undo_named",
    "hang_on",
    "not_meant",
    "play_back",
    "change_words",
)
# While a recording is on offer, a natural wording needs these chances to be taken for a command.
CLEARLY_A_SECOND_THOUGHT, CLEARLY_NO_RECORDING = 0.75, 0.9
STAND_IN = "some words"
_A_NAME = Offer("the name", Command("take_name"), unasked=True)
# The commands whose words may be the game master's secret, and what is read back instead.
WITH_SECRETS = {
    "make_note": "make a note",
    "change_note": "change that note",
    "change_words": "change those words",
    "replace_words": "replace some words",
}
# Anything shorter is more likely noise. Speech that has no transcript is timed.
SENTENCE_WORDS, SENTENCE_SECONDS = 3, 1.2


def is_command(heard: Heard | None, offer: Offer) -> bool:
    """Rather than the recording. Names and facts can sound like natural wordings of anything."""
    if not heard or heard.chance is None:
        return bool(heard and heard.sure)
    if heard.command.name in SECOND_THOUGHTS:
        return heard.chance >= CLEARLY_A_SECOND_THOUGHT
    if offer.unasked and not offer.to and heard.command.name in WITH_SECRETS:
        return True  # or else the game master's secret could be told to the whole story
    return offer.unasked and heard.chance >= CLEARLY_NO_RECORDING and not heard.unexplained


def may_be_secret(box: Box, hold: HoldEnded) -> bool:
    """A game master who seems to be giving several numbers is not telling the story."""
    slots = hold.heard.command.slots.values() if hold.heard else ()
    return box.view.is_game_master(hold.button) and sum(type(v) is int for v in slots) > 1


def is_a_name(box: Box, hold: HoldEnded) -> bool:
    """While seats are being taken, a word or two from a seat that has none, and any "hi, it's"."""
    table = box.view.table
    is_wanted = any(seat.button == hold.button and not seat.given_name for seat in table.everyone)
    if not (table.seating and is_wanted and hold.words) or box.conversation.asking:
        return False
    said = hold.words.text
    name, more = a_players_name(box.view, said), name_and_more(box.view, said)[1]
    is_only_a_name = not (more or is_a_sentence(replace(hold.words, text=name)))
    return is_only_a_name and not is_command(hold.heard, _A_NAME)


def is_a_sentence(words: FreeWords) -> bool:
    if words.sound and not words.text:
        return words.sound.seconds >= SENTENCE_SECONDS
    return len(words.text.split()) >= SENTENCE_WORDS


def reminder(view: View[Any], offer: Offer) -> str:
    whom = f"{view.name(offer.to)}, hold" if offer.to else "Hold"
    return "" if offer.unasked else f"{whom} and say {offer.what}."


def held(box: Box, words: FreeWords, stand_in: str) -> str:
    """The note that stands for these words. They reach the disk only if an action uses it."""
    return str(Clip(box.store.clips.hold(words.sound, words.text, words.lead_in), stand_in))


def with_free_words(box: Box, heard: Heard) -> Heard:
    runs = filter(None, (heard.free_words, *heard.later_words))

    def filled(given: Command) -> Command:
        if not (is_open(given, (WORDS,)) and (words := next(runs, None))):
            return given
        patterns = box.phrasebook.patterns_for(given.name)
        only_asks = all(pattern.phrase.harmless for pattern in patterns)  # so nothing is recorded
        note = plain(words.text) if only_asks else held(box, words, STAND_IN)
        return Command(given.name, {k: note if v == WORDS else v for k, v in given.slots.items()})

    return replace(heard, command=filled(heard.command), then=tuple(map(filled, heard.then)))


def without_secrets(box: Box, heard: Heard, button: int | None) -> Heard:
    """For reading back, since a question is put to the whole table, and may be put again."""
    book = box.phrasebook
    if any(pattern.phrase.names_a_secret for pattern in book.patterns_for(heard.command.name)):
        heard = replace(heard, text=phrase_for(heard.command, book))
    names = [given.name for given in (heard.command, *heard.then) if given.name in WITH_SECRETS]
    if not (names and box.view.is_game_master(button)):
        return heard
    return replace(
        heard.with_each_run(lambda _: FreeWords(STAND_IN)),
        text=WITH_SECRETS[names[0]],
        unexplained="",
    )
